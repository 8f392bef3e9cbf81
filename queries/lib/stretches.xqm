(:~
 : Cuts a line into stretches, from left to right. Patterns are Java regular expressions without groups.
 :)
module namespace stretches = "urn:webgenre:lib:stretches";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ From the start of one node to the end of another, both in one line. :)
declare function stretches:through($first as node(), $last as node()) as item()? {
  if ($first is $last) then $first
  else
    let $shared := ($first/ancestor::* intersect $last/ancestor::*)[last()]
    let $start := h:start($first, $shared)
    return h:stretch($shared, $start, h:start($last, $shared) + string-length(h:text($last)) - $start)
};

(:~ What $keep matches after $skip, at the opening of a node or stretch. It must not begin with a space. :)
declare function stretches:take($target as item()?, $skip as xs:string, $keep as xs:string) as map(*)? {
  (: BaseX 9 knows no $1 for a Java pattern, and fn:analyze-string is slow. So measure what fn:replace removes. :)
  let $text := stretches:text($target)
  let $end := stretches:removed($text, '(?U)^(?:' || $skip || ')(?:' || $keep || ')')
  where $end > 0
  let $start := if ($skip) then stretches:removed($text, '(?U)^(?:' || $skip || ')(?=' || $keep || ')') else 0
  return h:stretch($target, $start + 1, $end - $start)
};

(:~ The first match of a pattern. :)
declare function stretches:first($target as item()?, $pattern as xs:string) as map(*)? {
  stretches:take($target, '.*?', $pattern)
};

(:~ The text up to the first match of a pattern, or all of it, without the punctuation at its end. :)
declare function stretches:until($target as item()?, $pattern as xs:string) as map(*)? {
  stretches:trim(stretches:take($target, '', '.+?(?=' || $pattern || '|$)'))
};

(:~ The text without the punctuation and the quotation marks around it. :)
declare function stretches:trim($target as item()?) as map(*)? {
  stretches:take($target, '[\s,;:.|·•–—-]*+', '.*[^\s,;:.|·•(\[–—-]')
};

(:~ The rest of the line after a stretch. :)
declare function stretches:after($stretch as map(*)?) as map(*)? {
  for $each in $stretch
  let $text := normalize-space($each?node)
  let $start := $each?end + (if (substring($text, $each?end + 1, 1) = ' ') then 2 else 1)
  return h:stretch($each?node, $start, string-length($text) - $start + 1)
};

(:~ A line as a stretch. :)
declare function stretches:whole($line as node()) as map(*)? {
  h:stretch($line, 1, string-length(normalize-space($line)))
};

(:~ An element in a line, as a stretch of that line. :)
declare function stretches:place($node as node(), $line as node()) as map(*)? {
  h:stretch($line, h:start($node, $line), string-length(normalize-space($node)))
};

declare function stretches:matches($target as item()?, $pattern as xs:string) as xs:boolean {
  matches(stretches:text($target), '(?U)' || $pattern, 'j')
};

(:~ The spans of some kinds in a stretch of a line. :)
declare function stretches:spans($stretch as map(*)?, $kinds as xs:string+) as element()* {
  for $span in $stretch?node//h:span[@h:Kind = $kinds]
  let $start := h:start($span, $stretch?node)
  where $start > $stretch?start and $start <= $stretch?end
  return $span
};

(:~ Patterns need not tell kinds of spaces apart. :)
declare %private function stretches:text($target as item()?) as xs:string {
  let $text := h:text($target)
  return if (contains($text, '&#160;')) then translate($text, '&#160;', ' ') else $text
};

declare %private function stretches:removed($text as xs:string, $pattern as xs:string) as xs:integer {
  string-length($text) - string-length(replace($text, $pattern, '', 'j'))
};
