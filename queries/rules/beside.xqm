(:~ What a reader sees beside a node: the rest of its line, the lines around it, the head of its column. :)
module namespace beside = "urn:webgenre:rules:beside";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare function beside:line($node as node()) as element()? {
  $node/ancestor-or-self::*[@h:Line][1]
};

(:~ A node's line or, so that long lines cost no more than short ones, its sentence. :)
declare function beside:passage($node as node()) as node() {
  head((beside:line($node)[@h:Words <= 200], $node/ancestor::h:sentence[1], $node))
};

(:~ The text of the node's passage before it. :)
declare function beside:before($node as node()) as xs:string {
  normalize-space(string-join(beside:way-down($node)/preceding-sibling::node()))
};

(:~ The text of the node's passage after it. :)
declare function beside:after($node as node()) as xs:string {
  normalize-space(string-join(beside:way-down($node)/following-sibling::node()))
};

declare %private function beside:way-down($node as node()) as node()* {
  let $passage := beside:passage($node)
  return $node/ancestor-or-self::node()[. >> $passage]
};

declare function beside:previous-line($block as element()?) as element()? {
  let $sibling := $block/preceding-sibling::*[@h:Words > 0][1]
  return if ($sibling) then h:lines($sibling)[last()] else $block/parent::* ! beside:previous-line(.)
};

(:~ The previous line, if no more than a br parts the two. :)
declare function beside:line-above($line as element()?) as element()? {
  let $above := $line/self::h:* ! beside:previous-line(.)/self::h:*
  let $shared := ($above/ancestor::* intersect $line/ancestor::*)[last()]
  return $above[not(($above | $line)/ancestor::*[. >> $shared][self::h:block or self::h:section or not(self::h:*)])]
};

(:~ The next siblings that have words. BaseX would walk all siblings for `position() <= $count`. :)
declare function beside:next-blocks($block as node(), $count as xs:integer) as element()* {
  for $next in head($block[$count > 0]/following-sibling::*[@h:Words > 0])
  return ($next, beside:next-blocks($next, $count - 1))
};

declare function beside:next-line($block as element()?) as element()? {
  let $sibling := $block/following-sibling::*[@h:Words > 0][1]
  return if ($sibling) then head(h:lines($sibling)) else $block/parent::* ! beside:next-line(.)
};

(:~ The cells of the columns whose head is a phrase of the word list. :)
declare function beside:column($lists as element()*, $list as xs:string) as element()* {
  for $table in $lists[self::table]
  for $head at $column in $table/descendant::tr[1]/*
  where $head/@h:Words <= 3 and h:is($head, $list)
  return tail($table/*/tr)[count(*) = count($head/../*)]/*[$column][@h:Words > 0]
};

(:~ The head of the column that the node stands in. :)
declare function beside:column-head($node as node()) as element()? {
  for $cell in $node/ancestor-or-self::td[1]
  let $first-row := $cell/../../../descendant::tr[1]
  return $first-row[not(. is $cell/..)]/*[count($cell/preceding-sibling::*) + 1]
};

(:~ From the start of one node to the end of another, both in one line. :)
declare function beside:through($first as node(), $last as node()) as item()? {
  if ($first is $last) then $first
  else
    let $shared := ($first/ancestor::* intersect $last/ancestor::*)[last()]
    let $start := h:start($first, $shared)
    return h:stretch($shared, $start, h:start($last, $shared) + string-length(h:text($last)) - $start)
};
