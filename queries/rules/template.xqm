(:~ Like elements that a template repeats: the posts of a thread, the cards of a shop. :)
module namespace template = "urn:webgenre:rules:template";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ What the elements made by one template have in common: the tag and the first class, without its numbers. :)
declare function template:shape($element as element()) as xs:string {
  local-name($element) || '.' || translate(head(tokenize($element/@class)), '0123456789', '')
};

(:~ The elements in groups of one shape, as told by a function. Each group is in document order. :)
declare function template:groups($elements as element()*, $shape as function(element()) as xs:string) as array(*)* {
  for $element in $elements/.
  group by $key := $shape($element)
  return array { $element }
};

(:~ A test for whether a node is one of these. It takes constant time, unlike "intersect". :)
declare function template:among($nodes as node()*) as function(node()) as xs:boolean {
  let $known := map:merge($nodes ! map:entry(db:node-pre(.), true()))
  return function($node as node()) as xs:boolean { map:contains($known, db:node-pre($node)) }
};

(:~ Those of the elements that hold none of the others. :)
declare function template:innermost($elements as element()*) as element()* {
  let $holds-another := template:among($elements/ancestor::*)
  return $elements[not($holds-another(.))]
};

(:~ The element with the highest score, the first of equals. :)
declare function template:best($elements as element()*, $score as function(element()) as xs:numeric) as element()? {
  head(for $element in $elements stable order by $score($element) descending return $element)
};

(:~ Whether the element's class, id or microdata property matches the pattern, which is in lower case. :)
declare function template:is-called($element as element(), $pattern as xs:string) as xs:boolean {
  some $name in $element/(@class, @id, @itemprop) satisfies matches(lower-case($name), $pattern, 'j')
};

(:~ Those of the elements that are so called. A template repeats its classes, so each is tested once. :)
declare function template:called($elements as element()*, $pattern as xs:string) as element()* {
  (
    for $element in $elements
    group by $names := string-join($element/(@class, @id, @itemprop), '&#10;')
    where $names and matches(lower-case($names), $pattern, 'mj')
    return $element
  )/.
};

(:~ The outermost of the page's own wrappers that add no word to a block. :)
declare function template:wrapper($block as element()) as element() {
  let $parent := $block/parent::*[not(self::body)][@h:Words = $block/@h:Words]
  return if ($parent) then template:wrapper($parent) else $block
};
