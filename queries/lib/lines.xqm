(:~ The lines of a page, and what a reader sees beside a node: the rest of its line, and the lines around it. :)
module namespace lines = "urn:webgenre:lib:lines";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare function lines:of($node as node()) as element()? {
  $node/ancestor-or-self::*[@h:Line][1]
};

(:~ A node's line or, so that long lines cost no more than short ones, its sentence. :)
declare function lines:passage($node as node()) as node() {
  head((lines:of($node)[@h:Words <= 200], $node/ancestor::h:sentence[1], $node))
};

(:~ The text of the node's passage before it. :)
declare function lines:text-before($node as node()) as xs:string {
  normalize-space(string-join(lines:way-down($node)/preceding-sibling::node()))
};

(:~ The text of the node's passage after it. :)
declare function lines:text-after($node as node()) as xs:string {
  normalize-space(string-join(lines:way-down($node)/following-sibling::node()))
};

declare function lines:previous($block as element()?) as element()? {
  let $sibling := $block/preceding-sibling::*[@h:Words > 0][1]
  return if ($sibling) then h:lines($sibling)[last()] else $block/parent::* ! lines:previous(.)
};

(:~ The previous line, if no more than a br parts the two. :)
declare function lines:above($line as element()?) as element()? {
  let $above := $line/self::h:* ! lines:previous(.)/self::h:*
  let $shared := ($above/ancestor::* intersect $line/ancestor::*)[last()]
  return $above[not(($above | $line)/ancestor::*[. >> $shared][self::h:block or self::h:section or not(self::h:*)])]
};

(:~ The next siblings that have words. BaseX would walk all siblings for `position() <= $count`. :)
declare function lines:next-blocks($block as node(), $count as xs:integer) as element()* {
  for $next in head($block[$count > 0]/following-sibling::*[@h:Words > 0])
  return ($next, lines:next-blocks($next, $count - 1))
};

declare function lines:next($block as element()?) as element()? {
  let $sibling := $block/following-sibling::*[@h:Words > 0][1]
  return if ($sibling) then head(h:lines($sibling)) else $block/parent::* ! lines:next(.)
};

declare function lines:sentence($span as element()) as element() {
  $span/ancestor::*[self::h:sentence or @h:Line][1]
};

(:~ The lines of the main text. :)
declare function lines:main($lines as element()*, $within as function(*)) as element()* {
  $lines[not(@h:Code)][not($within(., ('navigation', 'boilerplate', 'publication')))]
};

(:~ The lines outside menus and footers. A banner may hold the headline. :)
declare function lines:beyond-menus($lines as element()*, $within as function(*)) as element()* {
  $lines[not(ancestor::footer or ancestor::aside or $within(., 'navigation'))][not($within(., 'boilerplate')) or ancestor-or-self::h1]
};

declare %private function lines:way-down($node as node()) as node()* {
  let $passage := lines:passage($node)
  return $node/ancestor-or-self::node()[. >> $passage]
};
