(:~
 : The entries of a staff list.
 :
 : Names that open their lines are grouped by how they are marked up. Where most of a group look like names, all of it
 : is taken; elsewhere only the sure ones. Each name then gets the largest part of the page that holds no other.
 :)
module namespace person = "urn:webgenre:modules:person";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $person:sure := 0.5;
declare %private variable $person:longest-entry := 300;

(:~ One target for each person. :)
declare function person:entries($names as element()*, $within as function(*)) as item()* {
  let $split := person:split-names($names)
  let $unsplit := $names except $split/..//h:span
  let $heads := person:first-in-item(person:listed($unsplit, $within)) | $split
  let $holders := map:merge(
    for $holder in $heads ! ancestor-or-self::* group by $id := generate-id($holder) return map:entry($id, count($holder))
  )
  return $heads ! person:entry(., $holders)
};

(:~ The name in an entry. :)
declare function person:name($entry as item()) as item()? {
  let $names := h:nodes($entry)/descendant-or-self::h:span[@h:Kind = 'name']
  let $is-split := $entry instance of element(tr) and not(head($names)[not(@h:Partial)][@h:Score >= 0.9])
  let $halves := if ($is-split) then person:halves($entry) else ()
  return
    if ($halves and not($names[not(@h:Partial)][@h:Score >= $person:sure][. << $halves[1]]))
    then h:run($halves[1], $halves[2])
    else if (count($names) < 2) then $names
    else head(($names[not(@h:Partial)][@h:Score >= $person:sure or position() = 1][person:opens-line(.)], $names))
};

(:~ The titles in the line or the cell of an entry's name. :)
declare function person:honorifics($entry as item()) as element()* {
  let $line := head(h:lines($entry)[.//h:span/@h:Kind = ('name', 'honorific')])
  return $line//h:span[@h:Kind = 'honorific'][$line/@h:Words <= 16 or not(preceding-sibling::node())]
};

(:~ The post that an entry names: in the name's line after it, or else in a short line of its own. :)
declare function person:position($entry as item()) as item()? {
  let $name := head(h:nodes($entry)/descendant-or-self::h:span[@h:Kind = 'name'])
  let $own-line := $name ! lines:of(.)[h:nodes($entry)/descendant-or-self::* intersect .]
  let $after-name :=
    for $line in $own-line[@h:Words <= 30][string-length(.) > string-length($name) + 4]
    let $end := h:start($name, $line) - 1 + string-length(h:text($name))
    return h:stretches($line, '(?<=^.{' || $end || '}|[,;:(|–]| -) ?+(\p{L}[^,;:()|@\d]{2,80}?)(?=\.? ?(?:[,;()|]|$))')
      [?start >= $end][person:is-position(.)]
  return
    if (exists($after-name)) then head($after-name)
    else head(
      (h:lines($entry) except $own-line)[position() <= 6][@h:Words <= 16]
        ! (h:pair ! h:content(.), .)[1][person:is-position(.)]
    )
};

declare %private function person:is-position($target as item()) as xs:boolean {
  h:mentions($target, 'StaffPosition')
  and not(h:opens($target, 'StaffProse') or matches(h:text($target), '@|://|\w\.\w+\.\w|\d{3}'))
};

declare %private function person:listed($names as element()*, $within as function(*)) as element()* {
  let $whole := $names[not(@h:Partial)][not(person:is-aside(.))]
  return person:enumerated($whole) | (
    for $name in $whole[person:opens-line(.)][not(person:is-author(.))]
    group by $markup := person:markup($name)
    let $sure := $name[@h:Score >= $person:sure]
    let $is-furniture := $within(head($name), ('navigation', 'boilerplate'))
    return
      if (count($sure) >= max((3, 0.75 * count($name)))) then $name
      else if ($is-furniture) then $sure[person:is-vouched-for(.)][count($sure) > 1]
      else $sure[(count($sure) > 1 and @h:Score >= 0.9) or person:is-vouched-for(.)]
  )
};

(:~ Names in a line that is little but names. :)
declare %private function person:enumerated($names as element()*) as element()* {
  for $name in $names[@h:Score >= $person:sure]
  group by $id := generate-id(lines:of($name))
  where count($name) > 2 and 2 * sum($name ! string-length(.)) > string-length(lines:of(head($name)))
  return $name
};

(:~ A name unlike all others in its markup counts if a title, a post or a way of contact stands with it. :)
declare %private function person:is-vouched-for($name as element()) as xs:boolean {
  let $line := lines:of($name)
  let $near := ($line, lines:next($line), lines:previous($line))[@h:Words <= 16]
  return $line[@h:Words <= 16] and ($line//h:span/@h:Kind = ('honorific', 'email') or $line//@h:Email
    or ($name/@h:Score >= 0.8 and $near[h:mentions(., 'StaffPosition')]))
};

(:~ Whether nothing but marks, titles, a post or a label stands before the name. :)
declare %private function person:opens-line($name as element()) as xs:boolean {
  let $before := lines:text-before($name)
  return
    if (not(matches($before, '\p{L}{2}'))) then not(person:names-a-chair($name))
    else string-length($before) < 50 and not(h:mentions($before, 'StaffProse')) and (
      exists(lines:of($name)//h:span[@h:Kind = 'honorific'][. << $name])
      or matches($before, '^\W*(?:\p{L}{1,6}\.\W*){1,5}$')
      or h:is($before, 'StaffLead')
      or h:mentions($before, 'StaffPosition')
    )
};

(:~ "Ada Roe Professor of Physics" is a chair called after its founder. :)
declare %private function person:names-a-chair($name as element()) as xs:boolean {
  some $text in $name/following-sibling::node()[1]/self::text() satisfies
    matches($text, '^ \p{Lu}') and h:opens($text, 'NamedChair')
};

(:~ In a long line with a year and without titles, a name before a comma opens a reference. :)
declare %private function person:is-author($name as element()) as xs:boolean {
  some $line in lines:of($name)[@h:Words > 14] satisfies
    $line//h:span/@h:Kind = 'year' and matches(lines:text-after($name), '^(?:\.?,|and|&amp;) ')
    and not($line//h:span/@h:Kind = 'honorific')
};

(:~ A name in a declared menu or footer, unless that is most of the page. :)
declare %private function person:is-aside($name as element()) as xs:boolean {
  exists($name/ancestor::*[self::nav or self::footer or self::select or @role = ('navigation', 'contentinfo')]
    [@h:WordShare < 0.5])
};

(:~ The page's own elements around a name, up to the fifth. :)
declare %private function person:markup($name as element()) as xs:string {
  let $own := $name/ancestor::*[not(self::h:* or self::font or self::span[not(@class)])]
  return string-join((subsequence(reverse($own), 1, 5), $name/a) ! local-name(.), '/')
};

(:~ A row or card belongs to its first name, and to those marked up alike. Others are supervisors, buildings and the like. :)
declare %private function person:first-in-item($names as element()*) as element()* {
  for $name in $names
  group by $item := generate-id(($name/ancestor::*[@h:Item][not(@h:Line)][1][@h:Words <= $person:longest-entry], $name)[1])
  let $markup := person:markup(head($name))
  return if (count($name) > 4) then $name else $name[person:markup(.) = $markup]
};

(:~ The first of the two cells in each row of a table that gives family and given names a column each. :)
declare %private function person:split-names($names as element()*) as element()* {
  for $table in $names[@h:Partial]/ancestor::td[1]/../../..
  let $rows := $table/*/tr[td]
  let $firsts := $rows/head(person:halves(.))
  let $sure := $firsts[(., following-sibling::*[1])//h:span/@h:Score >= 0.3]
  where count($sure) >= max((2, 0.6 * count($rows)))
  return $firsts
};

(:~ The first two neighbouring cells that hold nothing but a part of a name each. :)
declare %private function person:halves($row as element()) as element()* {
  head(
    for $first in $row/td[position() <= 4][person:is-half(.)]
    for $second in $first/following-sibling::td[1][person:is-half(.)]
    let $is-whole := $first//h:span[not(@h:Partial)]/@h:Score >= $person:sure
    where if ($is-whole) then $second//h:span/@h:Score >= 0.35 else ($first, $second)//h:span/@h:Score
    return [$first, $second]
  )?*
};

declare %private function person:is-half($cell as element()) as xs:boolean {
  $cell/@h:Words <= 4 and matches(h:text($cell), '^\p{L}[\p{L}\p{M} .,''’\-]*$')
  and not($cell//h:span/@h:Kind = ('honorific', 'organisation') or h:mentions($cell, 'StaffPosition'))
};

(:~ The largest element that holds this name alone. In flat markup, the lines after it belong to it too. :)
declare %private function person:entry($name as element(), $holders as map(*)) as item() {
  let $own := head(
    $name/ancestor-or-self::*[$holders(generate-id(.)) = 1][not(@h:Words > $person:longest-entry)][not(self::body)]
      [not(person:is-titled(., $name))]
  )
  return
    if (not($own/@h:Words) or $own[self::li or self::tr or self::td] or count(h:lines($own)) > 2) then $own
    else h:run($own, person:last-detail($own, $holders, 10))
};

(:~ Whether a block has a heading above the name, such as "Secretaries", which is no part of the entry. :)
declare %private function person:is-titled($block as element(), $name as element()) as xs:boolean {
  exists($block[not(@h:Item)]/descendant::*[@h:Level <= 6][@h:Line][1][. << $name][not(. intersect $name/ancestor::*)])
};

declare %private function person:last-detail($block as element(), $holders as map(*), $steps as xs:integer) as element() {
  let $next := $block/following-sibling::*[@h:Words > 0 or self::hr][1]
  let $belongs := $steps > 0 and $next[@h:Words <= 120][not(@h:Level <= 6)]
    [not(self::h:section or self::footer or self::nav)][not(map:contains($holders, generate-id(.)))]
  return if ($belongs) then person:last-detail($next, $holders, $steps - 1) else $block
};
