(:~ Whose page this is. :)
module namespace owner = "urn:webgenre:rules:owner";

import module namespace h = "urn:webgenre:analysis";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";
import module namespace proclaimed = "urn:webgenre:rules:proclaimed" at "proclaimed.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $owner:candidates := 40;
declare %private variable $owner:convincing := 3;

(:~ Of a page's name-like phrases, the one that the page is most likely about, as a stretch of its line. :)
declare function owner:name($names as element()*, $lines as element()*, $within as function(*)) as map(*)? {
  for $root in head($names)/root()
  let $clues := proclaimed:clues($root, $lines)
  let $likely := $names[@h:Score >= 0.2][not(@h:Partial)]
  let $texts := subsequence($likely, 1, 200) ! normalize-space()
  return head(
    for $name at $place in (subsequence($likely, 1, $owner:candidates), reverse(subsequence($likely, $owner:candidates + 1))[position() <= 3])
    let $repeated := min((count(index-of($texts, normalize-space($name))) - 1, 3))
    let $weight := owner:weight($name, $clues, $within) + 1.5 div $place + $repeated div 3
    where $weight >= $owner:convincing
    order by $weight descending
    return $name
  ) ! owner:bounded(., $clues)
};

(:~ The first of these phrases that is surely a person's name, and the one in the page's title. :)
declare function owner:titled($names as element()*) as map(*)? {
  for $name in head($names[@h:Score > 0.7][normalize-space() = root()/html/head/title/@h:Name])
  return cut:place($name, owner:line($name))
};

(:~ A name, as the note "name", with the titles around it: its whole line, if that holds nothing else. :)
declare function owner:with-titles($name as map(*)) as map(*) {
  let $line := $name?node
  let $text := h:text($line)
  let $titles := $line//h:span[@h:Kind = 'honorific'] ! cut:place(., $line)
  let $start := min(($name?start, $titles[$name?start - ?end = (0, 1)]?start))
  let $end := max(($name?end, $titles[?start - $name?end = (0, 1, 2)]?end))
  let $rest := substring($text, 1, $start) || substring($text, $end + 1)
  return h:noted(if (matches($rest, '[\p{L}\d]')) then h:stretch($line, $start + 1, $end - $start) else $line, map { 'name': $name })
};

(:~ The name that the page gives as its own, for want of a convincing phrase in its text. :)
declare function owner:proclaimed($root as node(), $lines as element()*) as xs:string? {
  proclaimed:clues($root, $lines) ! head((?full, ?familiar, ?possible))
};

(:~ Where the text shows a name, although it does not look like one there or is set in two lines. :)
declare function owner:shown($name as xs:string, $blocks as element()*) as map(*)? {
  let $holders := subsequence($blocks, 1, 400)[@h:Words <= 60][contains(lower-case(h:text(.)), lower-case($name))]
  return head(innermost($holders) ! h:stretches(., '(?iu)(?<![\p{L}@/~])(\Q' || $name || '\E)(?![\p{L}@])'))
};

declare %private function owner:weight($name as element(), $clues as map(*), $within as function(*)) as xs:double {
  let $words := proclaimed:words($name)
  let $line := owner:line($name)
  let $before := substring(h:text($line), 1, h:start($name, $line) - 1)
  let $share := function($clue) { count($words[. = $clue]) div max((count($words), 2)) }
  let $is-alone := $line/@h:Words - count($words) <= 3
  let $names-self := $before and matches($before, '(?:©|' || h:phrases('NamesOneself') || ')[\W\d]*+(?:(?:by|Prof|Dr)\W*+)*+$', 'j')
  let $has-account := some $word in $words satisfies proclaimed:is-in($word, $clues?accounts)
  let $link := $name/ancestor::a[@h:LinkType][1]
  return sum((
    3 * $name/@h:Score,
    5 * $share($clues?title),
    2 * $share($clues?declared),
    2.5[$has-account],
    owner:heading($name) ! (if (@h:Level <= 2) then 2.5 else 1.5),
    1[$is-alone],
    2[$names-self],
    2[matches($link/@href, '^(\.*/|#|(\.*/)*index\.html?)$')],
    -1.5[$link/@h:LinkType = 'external'],
    -2[$before and not($is-alone or $names-self or $has-account or $share($clues?title) > 0)],
    -3[$before and matches($before, h:phrases('SomeoneElse') || '.{0,20}$', 'j')],
    -2[exists(($clues?full, $clues?familiar)) and not($words = proclaimed:words(($clues?full, $clues?familiar)))],
    -2[count($words) < 2],
    -3[h:mentions($name, 'NoPersonsName')],
    -1[$within($name, ('navigation', 'publication'))],
    -1[$line/@h:Hidden]
  ))
};

(:~
 : A phrase, held against the whole name that the page proclaims. That name completes a phrase which is part of it, and
 : cuts off a degree or a subtitle. It overrules any other, unless that one heads the page or has an account.
 :)
declare %private function owner:bounded($name as element(), $clues as map(*)) as map(*)? {
  let $line := owner:line($name)
  let $phrase := cut:trim(cut:place($name, $line)) ! (if (cut:matches($name, '[ .]\p{Lu}\.$')) then cut:place($name, $line) else .)
  let $own := proclaimed:words($name), $full := proclaimed:words($clues?full)
  let $added := $own[not(. = $full)], $lacking := $full[not(. = $own)]
  let $has-account := some $word in $added satisfies proclaimed:is-in($word, $clues?accounts)
  let $shown := $clues?full ! owner:shown(., $line)
  return
    if (empty($full) or empty(($added, $lacking))) then $phrase
    else if (empty($lacking)) then ($shown[not($has-account)][owner:is-cut-off(., $name)], $phrase)[1]
    else if (empty($added)) then ($shown, $phrase[count($own) > 1])[1]
    else $phrase[$has-account or owner:heading($name)/@h:Level <= 2 or owner:opens-page($name)]
};

(:~ Whether markup or a degree's capitals set the rest of a phrase apart from the name with which it opens. :)
declare %private function owner:is-cut-off($opening as map(*), $phrase as element()) as xs:boolean {
  starts-with(h:text($phrase), h:text($opening)) and (
    $phrase//text()[normalize-space()] ! h:start(., $opening?node) = $opening?end + 2
    or cut:matches($opening, '\p{Ll}$') and cut:matches(cut:after($opening), '^\W*\p{Lu}\.?\p{Lu}')
  )
};

declare %private function owner:opens-page($name as element()) as xs:boolean {
  let $line := owner:line($name)
  return h:start($name, $line) <= 12 and $line/@h:Position * $line/ancestor::body/@h:Words < 0.5
};

declare %private function owner:heading($name as element()) as element()? {
  $name/ancestor::*[@h:TagGroup = 'heading'][1]
};

declare %private function owner:line($node as element()) as element()? {
  $node/ancestor-or-self::*[@h:Line][1]
};
