(:~ What surrounds the main text of a page, by the scores in h:Main and by what a reader would miss. :)
module namespace furniture = "urn:webgenre:rules:furniture";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The largest blocks that hold no main text. The headline and the owner's profile count as main text. :)
declare function furniture:surroundings($body as element(), $headings as element()*, $names as element()*) as element()* {
  let $title := lower-case(h:text(head($body/../head/title)))
  let $kept := (furniture:headline($headings, $title), furniture:profile($names, $title))
  return furniture:outside($body, $kept/ancestor-or-self::*)
};

(:~ Whether the element's class or id holds a word of the list. :)
declare function furniture:is-named($element as element(), $list as xs:string) as xs:boolean {
  some $name in $element/(@id, @class) satisfies h:mentions($name, $list)
};

(:~ Whether the block tells how to reach somebody. :)
declare function furniture:gives-contact($block as element()) as xs:boolean {
  exists($block/descendant-or-self::*[@h:Kind = ('email', 'phone') or @h:Email or @h:Phone])
};

(:~ Whether the line claims a copyright, credits the site's software or links to its legal pages. :)
declare function furniture:is-legal-notice($line as element()) as xs:boolean {
  starts-with(h:text($line), '©') or
  (h:opens($line, 'LegalNoticeOpening') and not($line/@h:Item or $line/@h:Level)) or
  ($line/@h:LinkDensity >= 0.6 and h:opens($line, 'LegalPageTitle'))
};

declare %private function furniture:outside($block as element(), $kept as element()*) as element()* {
  for $part in $block/*[@h:Main]
  return
    if ($part/@h:Main < 0.5 and empty($part intersect $kept)) then $part[not(furniture:belongs-to-neighbours(.))]
    else if ($part/@h:Line or furniture:is-table-of-data($part)) then ()
    else furniture:outside($part, $kept)
};

(:~ A doubtful part goes with the main text around it: an item with its list, a heading with its section. :)
declare %private function furniture:belongs-to-neighbours($part as element()) as xs:boolean {
  $part/../@h:Main >= 0.5 and $part/@h:Main >= 0.1 and (
    ($part/@h:Item and $part/@h:Words < 30) or
    ($part/@h:Words < 15 and $part/descendant-or-self::*/@h:Level and $part/following-sibling::*[@h:Main][1]/@h:Main >= 0.5)
  )
};

declare %private function furniture:is-table-of-data($block as element()) as xs:boolean {
  exists($block/self::table[@h:NumberOfListItems][not(@h:Layout)][.//th][not(.//table)])
};

(:~ The lines of the first prominent heading that the page's title repeats. :)
declare %private function furniture:headline($headings as element()*, $title as xs:string) as element()* {
  let $shown := $headings[@h:Level = 1][not(@h:Hidden)][@h:Words <= 30][not(ancestor::footer or ancestor::nav)]
  let $unlinked := $shown[@h:LinkDensity < 0.5][not(ancestor::a)]
  return h:lines(head(($shown[@h:Main >= 0.5], $unlinked[contains($title, lower-case(h:text(.)))], $unlinked[self::h1])))
};

(:~ The card of the person whom the title names: a small block with that name, and an organisation or a contact. :)
declare %private function furniture:profile($names as element()*, $title as xs:string) as element()* {
  for $name in subsequence(subsequence($names, 1, 30)[contains($title, lower-case(h:text(.)))], 1, 4)
  let $line := $name/ancestor::*[@h:Line][1][@h:Words <= 7][not(contains(., '©'))]
  let $card := $line/ancestor::*[@h:Words <= 90][not(self::body)][last()]
  where $card[furniture:gives-contact(.) or .//@h:Kind = 'organisation']
  return ($line[@h:LinkDensity < 0.5], h:lines($card)[furniture:describes-owner(.)])
};

declare %private function furniture:describes-owner($line as element()) as xs:boolean {
  furniture:gives-contact($line) or $line//@h:Kind = 'organisation' or
  ($line/@h:LinkDensity < 0.5 and not($line/ancestor-or-self::*[self::button or self::label or self::a or @h:Hidden]))
};
