(:~ What surrounds the main text of a page, by the scores in h:Main and by what a reader would miss. :)
module namespace furniture = "urn:webgenre:rules:furniture";

import module namespace h = "urn:webgenre:analysis";
import module namespace essential = "urn:webgenre:rules:essential" at "essential.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The largest blocks that hold neither main text nor one of the spared lines. :)
declare function furniture:surroundings($body as element(), $spared as element()*) as element()* {
  furniture:outside($body, map:merge($spared/ancestor-or-self::* ! map:entry(db:node-pre(.), true())))
};

(:~ The blocks, but for those that hold the page's best line. So some main text is always left. :)
declare function furniture:leaving-main-text($blocks as element()*, $lines as element()*) as element()* {
  if (empty($blocks)) then ()
  else
    let $highest := string(head($lines)/ancestor-or-self::body/@h:Main)
    let $best := $lines[@h:Main = $highest]
    let $most := max($best/@h:Words)
    return $blocks except head($best[@h:Words = $most])/ancestor-or-self::*
};

(:~ Whether the element's class or id holds a word of the list. :)
declare function furniture:is-named($element as element(), $list as xs:string) as xs:boolean {
  some $name in $element/(@id, @class) satisfies h:mentions($name, $list)
};

(:~ Whether the line claims a copyright, credits the site's software or links to its legal pages. :)
declare function furniture:is-legal-notice($line as element()) as xs:boolean {
  (
    starts-with(h:text($line), '©') or
    (h:opens($line, 'LegalNoticeOpening') and not($line/@h:Item or $line/@h:Level)) or
    ($line/@h:LinkDensity >= 0.6 and h:opens($line, 'LegalPageTitle'))
  ) and not(essential:gives-contact($line))
};

(:~ Whether a footer is the page's, and not a post's or a quotation's, and holds no contact. :)
declare function furniture:is-page-footer($footer as element()) as xs:boolean {
  not($footer/(ancestor::article, ancestor::blockquote, ancestor::figure)) and not(essential:gives-contact($footer))
};

declare %private function furniture:outside($block as element(), $spared as map(*)) as element()* {
  let $parts := $block/*[@h:Main]
  let $is-main := array { $parts ! (@h:Main >= 0.5) }
  for $part at $place in $parts
  return
    if ($is-main($place) or $spared(db:node-pre($part))) then
      $part[not(furniture:is-indivisible(.))] ! furniture:outside(., $spared)
    else
      let $follows := $place > 1 and $is-main($place - 1)
      let $precedes := $place < array:size($is-main) and $is-main($place + 1)
      return $part[not(
        ($precedes and furniture:heads-entry(., $place)) or furniture:is-in-doubt(., $follows, $precedes)
      )]
};

(:~ Whether the part is the title of the short entry that it opens. Such a title is often a link, and so scores low. :)
declare %private function furniture:heads-entry($part as element(), $place as xs:integer) as xs:boolean {
  $place = 1 and $part/@h:Words < 25 and $part/@h:TotalLinkCount <= 2 and $part/../@h:Words < 200 and
  $part/../@h:WordShare < 0.5 and not($part/@h:Hidden)
};

(:~ Whether a short part with a middling score is an item, a gap or a heading amid main text. :)
declare %private function furniture:is-in-doubt(
  $part as element(), $follows as xs:boolean, $precedes as xs:boolean
) as xs:boolean {
  $part/@h:Main >= 0.1 and $part/@h:Words < 30 and (
    ($part/@h:Item and $part/../@h:Main >= 0.5) or
    ($precedes and $follows and $part/@h:Main >= 0.25) or
    ($precedes and $part/@h:Words < 15 and $part/descendant-or-self::*/@h:Level)
  )
};

(:~ A line, preformatted text and a table of data are main text as a whole or not at all. :)
declare %private function furniture:is-indivisible($block as element()) as xs:boolean {
  $block/@h:Line or $block/self::pre or $block/self::table[@h:NumberOfListItems][not(@h:Layout)][.//th][not(.//table)]
};
