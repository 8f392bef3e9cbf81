(:~ Choices among nodes, in linear time where BaseX 9's own functions take quadratic time. :)
module namespace nodes = "urn:webgenre:lib:nodes";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A test for whether a node is one of these. It takes constant time, unlike "intersect". :)
declare function nodes:among($nodes as node()*) as function(node()) as xs:boolean {
  let $known := map:merge($nodes ! map:entry(db:node-pre(.), true()))
  return function($node as node()) as xs:boolean { map:contains($known, db:node-pre($node)) }
};

(:~ Those of the elements that hold none of the others. :)
declare function nodes:innermost($elements as element()*) as element()* {
  let $holds-another := nodes:among($elements/ancestor::*)
  return $elements[not($holds-another(.))]
};

(:~ The element with the highest score, the first of equals. :)
declare function nodes:best($elements as element()*, $score as function(element()) as xs:numeric) as element()? {
  head(for $element in $elements stable order by $score($element) descending return $element)
};

(:~ The outermost of the page's own wrappers that add no word to a block. :)
declare function nodes:wrapper($block as element()) as element() {
  let $parent := $block/parent::*[not(self::body)][@h:Words = $block/@h:Words]
  return if ($parent) then nodes:wrapper($parent) else $block
};

(:~ What a function finds in the first of the elements in which it finds anything. :)
declare function nodes:first-found($elements as element()*, $find as function(element()) as item()*) as item()* {
  head(for $element in $elements let $found := $find($element) where exists($found) return array { $found })?*
};
