(:~
 : What stands under a heading, in reading order.
 :
 : An h:section ends at a rule or with its parent element. Hand-made pages and page builders put both between a heading
 : and its matter, so a chapter goes by the order of lines alone.
 :)
module namespace chapter = "urn:webgenre:rules:chapters";

import module namespace h = "urn:webgenre:analysis";
import module namespace beside = "urn:webgenre:rules:beside" at "beside.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The short headings and labels that mention a phrase of the word list and lead to no other page. :)
declare function chapter:titles($headings as element()*, $labelled as element()*, $list as xs:string) as element()* {
  ($headings | $labelled[self::h:pair][@h:Words][not(@h:Line)]/*[@h:Words][1])
    [@h:Words <= 7][h:mentions(., $list)][not(ancestor::nav)][not(@h:TotalLinkCount > 2)]
    [not(@h:LinkDensity > 0.8 and .//@h:LinkType and not(.//a[contains(@href, '#')])) or parent::h:section/@h:Words > 40]
};

(:~
 : For each title an array: the title, and the lines up to the next heading of its rank. A year or a long heading opens
 : an entry and ends no chapter; a heading that names another topic ends it at any rank.
 :)
declare function chapter:under($titles as element()*, $lines as element()*, $headings as element()*) as array(*)* {
  if (empty($titles)) then ()
  else
    let $is-title := chapter:set($titles)
    for tumbling window $window in $lines | $headings | $titles
      start $title when $is-title(db:node-pre($title))
      end next $next when exists($next) and ($is-title(db:node-pre($next)) or chapter:ends($next, $title))
    return [$title, tail($window)[@h:Line][not(ancestor::* intersect $title)]]
};

(:~ One target from the first node to the last: their section if they fill it, else a run below their common ancestor. :)
declare function chapter:spanning($first as element(), $last as element()) as item() {
  let $common := ($first/ancestor-or-self::* intersect $last/ancestor-or-self::*)[last()]
  return
    if ($common is $first or $common is $last) then $common
    else
      let $from := $first/ancestor-or-self::*[.. is $common], $to := $last/ancestor-or-self::*[.. is $common]
      return
        if (empty($from/preceding-sibling::*[@h:Words][1]) and empty($to/following-sibling::*[@h:Words][1]) and not($common/self::body))
        then $common
        else h:run($from, $to)
};

(:~ For each chapter that holds some of the entries, one target from its title to the last of them. :)
declare function chapter:holding(
  $entries as element()*, $titles as element()*, $lines as element()*, $headings as element()*
) as item()* {
  let $is-entry := chapter:set($entries)
  for $chapter in chapter:under($titles[exists($entries)], $lines, $headings)
  let $held := $chapter?2/ancestor-or-self::*[$is-entry(db:node-pre(.))]
  where $held
  return chapter:with-title($chapter?1, $held)
};

(:~ One target for the entries, with their title unless other text would come with that. :)
declare function chapter:with-title($title as element(), $entries as element()+) as item() {
  chapter:spanning(if (chapter:leads($title, $entries[1])) then $title else $entries[1], $entries[last()])
};

(:~ Each series of two or more entries with little text between them, as one target. :)
declare function chapter:series($entries as element()*) as item()* {
  chapter:grouped($entries) ! chapter:spanning(?1, array:reverse(.)?1)
};

(:~ The entries that stand in such a series. :)
declare function chapter:in-series($entries as element()*) as element()* {
  chapter:grouped($entries)?*
};

(:~
 : The entries of a list, from one line of each: the row or item around the line, or else the largest block that holds
 : neither the title nor another such line. A few words that nothing groups take the siblings after them.
 :)
declare function chapter:entries($lines as element()*, $title as element()?) as item()* {
  let $anchors := ($lines ! (chapter:item(.)[not(. intersect $title/ancestor::*)], .)[1])/.
  for $anchor at $i in $anchors
  let $shared := ($title, $anchors[$i - 1], $anchors[$i + 1])/ancestor::*
  let $block := ($anchor[self::li or self::tr], ($anchor/ancestor::* except $shared)[@h:Words < 150][not(self::body or self::ul or self::ol)][1], $anchor)[1]
  let $rest := $block[@h:Words < 7][not(self::li or self::tr)] ! beside:next-blocks(., 4)
  let $stop := ($rest[@h:Level or @h:Words > 100 or . intersect $shared or . is $anchors[$i + 1]])[1]
  return h:run($block, ($block, $rest[not(. >> $stop or . is $stop)])[last()])
};

declare %private function chapter:item($line as element()) as element()? {
  $line/ancestor-or-self::*[self::tr or self::li or self::h:pair[dt] or self::h:item[@h:Words > 6]][1][@h:Words < 150][count(h:lines(.)) < 9]
};

declare %private function chapter:grouped($entries as element()*) as array(*)* {
  for tumbling window $series in $entries
    start when true()
    end $last next $next when exists($next) and not(chapter:are-neighbours($last, $next))
  where count($series) > 1
  return array { $series }
};

(:~ Whether the title can be enclosed with the entry without the text before it. :)
declare %private function chapter:leads($title as element(), $entry as element()) as xs:boolean {
  let $branch := ($title/ancestor-or-self::* except $entry/ancestor::*)[1]
  return exists(h:lines($branch)[1]/ancestor-or-self::* intersect $title)
};

declare %private function chapter:are-neighbours($entry as element(), $next as element()) as xs:boolean {
  let $words := number(root($entry)/html/*[last()]/@h:Words)
  return ($next/@h:Position - $entry/@h:Position) * $words - $entry/@h:Words < 12 + $words div 500
    or $entry/ancestor-or-self::*[@h:Item][1]/.. is $next/ancestor-or-self::*[@h:Item][1]/parent::*[self::ul or self::ol or self::dl]
};

(:~ The nodes that a module has consumed. $found gives only the first of a run. :)
declare function chapter:consumed($body as element(), $element as xs:string, $found as function(*), $within as function(*)) as element()* {
  $found($body, $element)/(., beside:next-blocks(., 4)[$within(., $element)])
};

(:~ As fn:outermost, which takes quadratic time in BaseX 9. :)
declare function chapter:outermost($nodes as element()*) as element()* {
  let $is-given := chapter:set($nodes)
  return $nodes[not(ancestor::*[$is-given(db:node-pre(.))])]
};

(:~ Nodes as a map from their db:node-pre. :)
declare function chapter:set($nodes as node()*) as map(*) {
  map:merge($nodes ! map:entry(db:node-pre(.), true()))
};

declare %private function chapter:ends($line as element(), $title as element()) as xs:boolean {
  if ($line/@h:TagGroup = 'heading') then
    $line/@h:Words <= 5 and (
      h:is($line, 'ChapterTitle')
      or ($line/@h:Level <= number(($title/@h:Level, 7)[1]) and not(matches($line, '(19|20)\d\d'))
        and not($line/ancestor::*[self::li or self::dd or self::tr[@h:Item]][not(. intersect $title/ancestor::*)]))
    )
  else if ($title/@h:Level) then exists($line/ancestor::footer)
  else empty($line/ancestor::* intersect $title/..)
};
