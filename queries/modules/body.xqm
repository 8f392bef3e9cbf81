(:~ The block that holds the prose. :)
module namespace body = "urn:webgenre:modules:body";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The smallest block that holds most of the prose in these lines. :)
declare function body:block($lines as element()*) as element()? {
  let $prose := $lines[@h:Words >= 12][@h:LinkDensity < 0.5]
  let $most := 0.9 * sum($prose/@h:Words)
  let $holders :=
    for $line in $prose, $holder in $line/ancestor-or-self::*
    group by $place := db:node-pre($holder)
    where sum($line/@h:Words) >= $most
    order by $place descending
    return head($holder)
  return head($holders)
};
