(:~ What a menu looks like where the markup does not call it one. :)
module namespace navigation = "urn:webgenre:modules:navigation";

import module namespace h = "urn:webgenre:analysis";
import module namespace contacts = "urn:webgenre:lib:contacts" at "../lib/contacts.xqm";
import module namespace markup = "urn:webgenre:lib:markup" at "../lib/markup.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The largest menus in a block that holds no main text. :)
declare function navigation:largest-menus($block as element()) as element()* {
  if (navigation:is-menu($block)) then $block else $block/*[@h:Main][@h:TotalLinkCount > 0] ! navigation:largest-menus(.)
};

(:~ The lines with links among the first and the last few, where hand-made pages have their menus. :)
declare function navigation:at-edges($lines as element()*) as element()* {
  let $count := count($lines)
  where $count > 1
  return (subsequence($lines, 1, 3) | subsequence($lines, $count - 5))[@h:TotalLinkCount > 0]
};

(:~ Whether the line is little more than a link back or up. :)
declare function navigation:leads-back($line as element()) as xs:boolean {
  $line/@h:Words <= 9 and (h:is($line, 'WayBackLabel') or h:opens($line, 'WayBackOpening')) and
  not(contacts:gives-any($line))
};

(:~ Whether the block shows the way from the home page to this one. :)
declare function navigation:is-trail($block as element()) as xs:boolean {
  $block/@h:TotalLinkCount > 0 and $block/@h:Words < 25 and not($block/descendant-or-self::h1) and (
    h:opens($block, 'TrailOpening') or
    (matches($block, '[>»›→]') and h:opens($block, 'WayBackLabel')) or
    markup:is-named($block, 'TrailName')
  )
};

declare %private function navigation:is-menu($block as element()) as xs:boolean {
  if ($block/@h:TotalLinkCount = 0 or $block/descendant-or-self::footer) then false()
  else if ($block/@h:LinkDensity < 0.6) then $block/@h:Words < 25 and navigation:is-trail($block)
  else
    (navigation:has-several-links($block) and navigation:has-short-labels($block) and navigation:stays-on-site($block)) or
    $block/self::nav or markup:is-named($block, 'MenuName') or navigation:leads-back($block) or navigation:is-trail($block)
};

(:~ A single link counts with those beside it, since a menu's block may hold the page's headline too. :)
declare %private function navigation:has-several-links($block as element()) as xs:boolean {
  $block/@h:TotalLinkCount > 1 or $block/parent::*[@h:TotalLinkCount > 2][navigation:has-short-labels(.)]
};

declare function navigation:has-short-labels($block as element()) as xs:boolean {
  $block/@h:Words <= 4 * $block/@h:TotalLinkCount
};

declare function navigation:stays-on-site($block as element()) as xs:boolean {
  2 * count($block/descendant-or-self::a[@h:LinkType = ('internal', 'samedomain', 'script')]) > $block/@h:TotalLinkCount
};
