(:~ What belongs to a heading or a question: the siblings that follow it, however it is wrapped. :)
module namespace outline = "urn:webgenre:rules:outline";

import module namespace h = "urn:webgenre:analysis";
import module namespace template = "urn:webgenre:rules:template" at "template.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A heading's section, with the note "title": the heading without the sign that links to it. :)
declare function outline:section($heading as element()) as item()? {
  let $level := number($heading/@h:Level)
  let $title := ($heading[matches(., '[¶#§]\s*$')] ! h:stretches(., '^([^¶#§]*[^¶#§ ]) ?[¶#§]$'), $heading)[1]
  return outline:passage($heading, outline:has-heading(?, $level)) ! h:noted(., map { 'title': $title })
};

(:~ Whether a block is or holds a heading of this level or a higher one. :)
declare function outline:has-heading($block as element(), $level as xs:double) as xs:boolean {
  exists($block/descendant-or-self::*[@h:TagGroup = 'heading'][@h:Level <= $level])
};

(:~ A line with the siblings that follow it, up to one that $ends the passage. Nothing if no text follows. :)
declare function outline:passage($opening as element(), $ends as function(element()) as xs:boolean) as item()? {
  let $first := template:wrapper($opening)
  let $last := outline:last($first, $ends)
  let $whole := $first/parent::*[not(self::body)][not($first/preceding-sibling::*[@h:Words > 0][1] or $last/following-sibling::*[@h:Words > 0][1])]
  where not($last is $first)
  return ($whole[self::h:* or self::details or self::section], h:run($first, $last))[1]
};

(:~ The smallest block that holds most of the prose in these lines. :)
declare function outline:body($lines as element()*) as element()? {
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

declare %private function outline:last($block as element(), $ends as function(element()) as xs:boolean) as element() {
  let $next := $block/following-sibling::*[@h:Words > 0][1]
  return if (empty($next) or $ends($next)) then $block else outline:last($next, $ends)
};
