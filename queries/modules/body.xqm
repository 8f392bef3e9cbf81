(:~ Where an article's prose begins and ends. :)
module namespace body = "urn:webgenre:modules:body";

import module namespace h = "urn:webgenre:analysis";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The siblings from the first with prose to the last, at the deepest level that holds them all. Lists and tables stay whole. :)
declare function body:prose($block as element(), $front-matter as node()*) as item() {
  let $parts := body:after($front-matter, $block/*[@h:Main])[@h:Prose >= 0.5]
  return
    if (empty($parts) or margins:is-indivisible($block)) then $block
    else if (count($parts) = 1) then body:prose($parts, $front-matter)
    else if ($parts/(self::li | self::dt | self::dd | self::tbody | self::tr | self::td)) then $block
    else h:run(head($parts), $parts[last()])
};

(:~ The parts after the headline, byline and date, where no more prose than a lead comes before these. :)
declare %private function body:after($front-matter as node()*, $parts as element()*) as element()* {
  let $header := (
    for $holder in $parts intersect $front-matter/ancestor-or-self::*
    let $lead := body:length($parts[not(. >> $holder)])
    where $lead <= 450 and 2 * $lead < body:length($parts[. >> $holder])
    return $holder
  )[last()]
  return if ($header) then $parts[. >> $header] else $parts
};

declare %private function body:length($blocks as element()*) as xs:integer {
  sum(h:lines($blocks[@h:Prose >= 0.5])[@h:Prose >= 0.5] ! string-length())
};
