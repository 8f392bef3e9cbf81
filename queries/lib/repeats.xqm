(:~ Repeated blocks: the entries of a list, the posts of a thread, the cards of a shop. :)
module namespace repeats = "urn:webgenre:lib:repeats";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "lines.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "sections.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Each series of two or more entries with little text between them, as one target. :)
declare function repeats:series($entries as element()*) as item()* {
  repeats:grouped($entries) ! sections:spanning(?1, array:reverse(.)?1)
};

(:~
 : The entries of a list, from one line of each: the row or item around the line, or else the largest block that holds
 : neither the title nor another such line. A few words that nothing groups take the siblings after them.
 :)
declare function repeats:entries($lines as element()*, $title as element()?) as item()* {
  let $anchors := ($lines ! (repeats:item(.)[not(. intersect $title/ancestor::*)], .)[1])/.
  for $anchor at $i in $anchors
  let $shared := ($title, $anchors[$i - 1], $anchors[$i + 1])/ancestor::*
  let $block := ($anchor[self::li or self::tr], ($anchor/ancestor::* except $shared)[@h:Words < 150][not(self::body or self::ul or self::ol)][1], $anchor)[1]
  let $rest := $block[@h:Words < 7][not(self::li or self::tr)] ! lines:next-blocks(., 4)
  let $stop := ($rest[@h:Level or @h:Words > 100 or . intersect $shared or . is $anchors[$i + 1]])[1]
  return h:run($block, ($block, $rest[not(. >> $stop or . is $stop)])[last()])
};

(:~ The nodes that a module has consumed. $found gives only the first of a run. :)
declare function repeats:consumed($body as element(), $element as xs:string, $found as function(*), $within as function(*)) as element()* {
  $found($body, $element)/(., lines:next-blocks(., 4)[$within(., $element)])
};

(:~ What the elements made by one template have in common: the tag and the first class, without its numbers. :)
declare function repeats:shape($element as element()) as xs:string {
  local-name($element) || '.' || translate(head(tokenize($element/@class)), '0123456789', '')
};

(:~ The elements in groups of one shape, as told by a function. Each group is in document order. :)
declare function repeats:groups($elements as element()*, $shape as function(element()) as xs:string) as array(*)* {
  for $element in $elements/.
  group by $key := $shape($element)
  return array { $element }
};

declare %private function repeats:item($line as element()) as element()? {
  $line/ancestor-or-self::*[self::tr or self::li or self::h:pair[dt] or self::h:item[@h:Words > 6]][1][@h:Words < 150][count(h:lines(.)) < 9]
};

declare %private function repeats:grouped($entries as element()*) as array(*)* {
  for tumbling window $series in $entries
    start when true()
    end $last next $next when exists($next) and not(repeats:are-neighbours($last, $next))
  where count($series) > 1
  return array { $series }
};

declare %private function repeats:are-neighbours($entry as element(), $next as element()) as xs:boolean {
  let $words := number(root($entry)/html/*[last()]/@h:Words)
  return ($next/@h:Position - $entry/@h:Position) * $words - $entry/@h:Words < 12 + $words div 500
    or $entry/ancestor-or-self::*[@h:Item][1]/.. is $next/ancestor-or-self::*[@h:Item][1]/parent::*[self::ul or self::ol or self::dl]
};
