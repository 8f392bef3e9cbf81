(:~ Lists of links that lead away from the site. :)
module namespace interestingLinks = "urn:webgenre:modules:interestingLinks";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether an item is an external link, perhaps with a few words about it, and no dated entry or profile of the owner. :)
declare function interestingLinks:is-item($item as element()) as xs:boolean {
  let $links := $item/descendant-or-self::*[@h:LinkType]
  return $item/@h:Words > 0 and exists($links) and not($links/@h:LinkType != 'external') and
    ($item/@h:LinkDensity >= 0.3 or ($item/@h:Words <= 40 and h:start(head($links), $item) <= 5)) and
    ($item/@h:LinkDensity >= 0.8 or not($item//h:span/@h:Kind = ('year', 'date'))) and
    not(h:is($item, 'ProfileService'))
};

(:~ Whether a list only names an institute and its university, as a letterhead does. :)
declare function interestingLinks:is-letterhead($list as element()) as xs:boolean {
  $list/@h:NumberOfListItems <= 3 and $list/@h:Position < 0.5 and
  count(h:items($list)[.//h:span/@h:Kind = 'organisation']) >= $list/@h:NumberOfListItems - 1
};

(:~ In a list that also holds other things, each run of such items that is long enough. :)
declare function interestingLinks:runs($list as element(), $fewest as xs:integer) as item()* {
  for tumbling window $run in $list/*[@h:Words > 0]
    start $first when interestingLinks:is-item($first)
    end next $next when not($next ! interestingLinks:is-item(.))
  where count($run) >= $fewest
  return h:run($first, $run[last()])
};
