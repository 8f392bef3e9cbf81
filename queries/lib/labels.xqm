(:~ The values that a label gives: after it, below it, or in its column. :)
module namespace labels = "urn:webgenre:lib:labels";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "lines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $labels:surname := '\p{Lu}\p{Ll}++(?: \(\w++\))?';
declare %private variable $labels:surnames :=
  '^' || $labels:surname || '(?:(?: ?[/,&amp;] ?| ' || h:phrases('AndWord') || ' )' || $labels:surname || '){0,3}$';

(:~ The cells of the columns whose head is a phrase of the word list. :)
declare function labels:column($lists as element()*, $list as xs:string) as element()* {
  for $table in $lists[self::table]
  for $head at $column in $table/descendant::tr[1]/*
  where $head/@h:Words <= 3 and h:is($head, $list)
  return tail($table/*/tr)[count(*) = count($head/../*)]/*[$column][@h:Words > 0]
};

(:~ The head of the column that the node stands in. :)
declare function labels:column-head($node as node()) as element()? {
  for $cell in $node/ancestor-or-self::td[1]
  let $first-row := $cell/../../../descendant::tr[1]
  return $first-row[not(. is $cell/..)]/*[count($cell/preceding-sibling::*) + 1]
};

(:~ The values of the labels of a word list, a stretch for each line: after the label, below it, or in its column. :)
declare function labels:values($lines as element()*, $list as xs:string) as map(*)* {
  let $label := '(?:^\W*+|.{0,120}?[.;,|] )' || h:phrases($list) || '\)?\s*+:\s*+'
  for $line in $lines[@h:Words < 60][h:mentions(., $list)]
  return
    if ($line/@h:Words <= 4 and h:is($line, $list) and not(matches($line, '\p{L}.*\d'))) then labels:below($line) ! stretches:whole(.)
    else stretches:until(stretches:take($line, $label, '\S.*'), '[.;,|]? \p{Lu}\p{Ll}++: ')
};

(:~ The persons with whom a value opens, up to their organisation. Bare surnames are not known as names, so a short value is split. :)
declare function labels:persons($value as map(*)) as item()* {
  let $names := stretches:spans($value, 'name')[@h:Score > 0.6 or preceding-sibling::*[1]/@h:Kind = 'honorific' or h:start(., $value?node) = $value?start + 1]
    [not(preceding-sibling::*/@h:Kind = 'organisation' and $value?start = 0)]
    [not(ancestor::h:pair[h:start(., $value?node) > $value?start + 1])]
  return
    if (exists($names)) then $names[h:start($names[1], $value?node) < $value?start + 45]
    else if (stretches:matches($value, $labels:surnames))
    then h:stretches($value, '(?<!\()\p{Lu}\p{Ll}++')[not(h:is(., 'MembersTitle'))]
    else ()
};

(:~ The lines that a label alone on its line stands for. :)
declare %private function labels:below($label as element()) as element()* {
  let $head := $label/ancestor-or-self::*[self::th or self::td][1][@h:Words = $label/@h:Words]
  let $owner := $label/ancestor::*[@h:Label][1][h:lines(.)[1] is $label]
  return
    if ($head/../*[3] and not($head/../preceding-sibling::tr)) then
      tail($head/ancestor::table[1]/*/tr)[count(*) = count($head/../*)]/*[count($head/preceding-sibling::*) + 1] => h:lines()
    else if ($label/@h:LinkDensity > 0.5 and not($label/@h:Level)) then ()
    else if ($owner) then tail(h:lines($owner))[position() <= 8][@h:Words < 40]
    else if ($label/@h:Level or $label/@h:Emphasis or ends-with(h:text($label), ':') or $head) then lines:next($label)[@h:Words < 40]
    else ()
};
