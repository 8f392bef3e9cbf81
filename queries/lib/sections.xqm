(:~
 : What stands under a heading, in reading order.
 :
 : An h:section ends at a rule or with its parent element. Hand-made pages and page builders put both between a heading
 : and its matter, so a chapter goes by the order of lines alone.
 :)
module namespace sections = "urn:webgenre:lib:sections";

import module namespace h = "urn:webgenre:analysis";
import module namespace nodes = "urn:webgenre:lib:nodes" at "nodes.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The short headings and labels that mention a phrase of the word list and lead to no other page. :)
declare function sections:titles($headings as element()*, $labelled as element()*, $list as xs:string) as element()* {
  ($headings | $labelled[self::h:pair][@h:Words][not(@h:Line)]/*[@h:Words][1])
    [@h:Words <= 7][h:mentions(., $list)][not(ancestor::nav)][not(@h:TotalLinkCount > 2)]
    [not(@h:LinkDensity > 0.8 and .//@h:LinkType and not(.//a[contains(@href, '#')])) or parent::h:section/@h:Words > 40]
};

(:~
 : For each title an array: the title, and the lines up to the next heading of its rank. A year or a long heading opens
 : an entry and ends no chapter; a heading that names another topic ends it at any rank.
 :)
declare function sections:under($titles as element()*, $lines as element()*, $headings as element()*) as array(*)* {
  if (empty($titles)) then ()
  else
    let $is-title := nodes:among($titles)
    for tumbling window $window in $lines | $headings | $titles
      start $title when $is-title($title)
      end next $next when exists($next) and ($is-title($next) or sections:ends($next, $title))
    return [$title, tail($window)[@h:Line][not(ancestor::* intersect $title)]]
};

(:~ One target from the first node to the last: their section if they fill it, else a run below their common ancestor. :)
declare function sections:spanning($first as element(), $last as element()) as item() {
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
declare function sections:holding(
  $entries as element()*, $titles as element()*, $lines as element()*, $headings as element()*
) as item()* {
  let $is-entry := nodes:among($entries)
  for $chapter in sections:under($titles[exists($entries)], $lines, $headings)
  let $held := $chapter?2/ancestor-or-self::*[$is-entry(.)]
  where $held
  return sections:with-title($chapter?1, $held)
};

(:~ One target for the entries, with their title unless other text would come with that. :)
declare function sections:with-title($title as element(), $entries as element()+) as item() {
  sections:spanning(if (sections:leads($title, $entries[1])) then $title else $entries[1], $entries[last()])
};

(:~ Whether a block is or holds a heading of this level or a higher one. :)
declare function sections:has-heading($block as element(), $level as xs:double) as xs:boolean {
  exists($block/descendant-or-self::*[@h:TagGroup = 'heading'][@h:Level <= $level])
};

(:~ A line with the siblings that follow it, up to one that $ends the passage. Nothing if no text follows. :)
declare function sections:passage($opening as element(), $ends as function(element()) as xs:boolean) as item()? {
  let $first := nodes:wrapper($opening)
  let $last := sections:last-sibling($first, $ends)
  let $whole := $first/parent::*[not(self::body)][not($first/preceding-sibling::*[@h:Words > 0][1] or $last/following-sibling::*[@h:Words > 0][1])]
  where not($last is $first)
  return ($whole[self::h:* or self::details or self::section], h:run($first, $last))[1]
};

(:~ Whether the title can be enclosed with the entry without the text before it. :)
declare %private function sections:leads($title as element(), $entry as element()) as xs:boolean {
  let $branch := ($title/ancestor-or-self::* except $entry/ancestor::*)[1]
  return exists(h:lines($branch)[1]/ancestor-or-self::* intersect $title)
};

declare %private function sections:ends($line as element(), $title as element()) as xs:boolean {
  if ($line/@h:TagGroup = 'heading') then
    $line/@h:Words <= 5 and (
      h:is($line, 'ChapterTitle')
      or ($line/@h:Level <= number(($title/@h:Level, 7)[1]) and not(matches($line, '(19|20)\d\d'))
        and not($line/ancestor::*[self::li or self::dd or self::tr[@h:Item]][not(. intersect $title/ancestor::*)]))
    )
  else if ($title/@h:Level) then exists($line/ancestor::footer)
  else empty($line/ancestor::* intersect $title/..)
};

declare %private function sections:last-sibling($block as element(), $ends as function(element()) as xs:boolean) as element() {
  let $next := $block/following-sibling::*[@h:Words > 0][1]
  return if (empty($next) or $ends($next)) then $block else sections:last-sibling($next, $ends)
};
