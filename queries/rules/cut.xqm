(:~
 : Cuts a line into stretches, from left to right. Patterns are Java regular expressions without groups.
 :)
module namespace cut = "urn:webgenre:rules:cut";

import module namespace h = "urn:webgenre:analysis";

(:~ What $keep matches after $skip, at the opening of a node or stretch. It must not begin with a space. :)
declare function cut:take($target as item()?, $skip as xs:string, $keep as xs:string) as map(*)? {
  (: BaseX 9 knows no $1 for a Java pattern, and fn:analyze-string is slow. So measure what fn:replace removes. :)
  let $text := cut:text($target)
  let $end := cut:removed($text, '(?U)^(?:' || $skip || ')(?:' || $keep || ')')
  where $end > 0
  let $start := if ($skip) then cut:removed($text, '(?U)^(?:' || $skip || ')(?=' || $keep || ')') else 0
  return h:stretch($target, $start + 1, $end - $start)
};

(:~ The first match of a pattern. :)
declare function cut:first($target as item()?, $pattern as xs:string) as map(*)? {
  cut:take($target, '.*?', $pattern)
};

(:~ The text up to the first match of a pattern, or all of it, without the punctuation at its end. :)
declare function cut:until($target as item()?, $pattern as xs:string) as map(*)? {
  cut:trim(cut:take($target, '', '.+?(?=' || $pattern || '|$)'))
};

(:~ The text without the punctuation and the quotation marks around it. :)
declare function cut:trim($target as item()?) as map(*)? {
  cut:take($target, '[\s,;:.|·•–—-]*+', '.*[^\s,;:.|·•(\[–—-]')
};

(:~ The rest of the line after a stretch. :)
declare function cut:after($stretch as map(*)?) as map(*)? {
  for $each in $stretch
  let $text := normalize-space($each?node)
  let $start := $each?end + (if (substring($text, $each?end + 1, 1) = ' ') then 2 else 1)
  return h:stretch($each?node, $start, string-length($text) - $start + 1)
};

(:~ A line as a stretch. :)
declare function cut:whole($line as node()) as map(*)? {
  h:stretch($line, 1, string-length(normalize-space($line)))
};

(:~ An element in a line, as a stretch of that line. :)
declare function cut:place($node as node(), $line as node()) as map(*)? {
  h:stretch($line, h:start($node, $line), string-length(normalize-space($node)))
};

(:~ A stretch up to where another of the same line begins. :)
declare function cut:before($stretch as map(*)?, $next as map(*)?) as map(*)? {
  if ($next?start > $stretch?start and $next?start < $stretch?end) then map:put($stretch, 'end', $next?start) else $stretch
};

declare function cut:matches($target as item()?, $pattern as xs:string) as xs:boolean {
  matches(cut:text($target), '(?U)' || $pattern, 'j')
};

(:~ Patterns need not tell kinds of spaces apart. :)
declare %private function cut:text($target as item()?) as xs:string {
  let $text := h:text($target)
  return if (contains($text, '&#160;')) then translate($text, '&#160;', ' ') else $text
};

declare %private function cut:removed($text as xs:string, $pattern as xs:string) as xs:integer {
  string-length($text) - string-length(replace($text, $pattern, '', 'j'))
};
