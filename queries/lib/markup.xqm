(:~ What classes, ids and microdata call an element. :)
module namespace markup = "urn:webgenre:lib:markup";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether the element's class or id holds a word of the list. :)
declare function markup:is-named($element as element(), $list as xs:string) as xs:boolean {
  some $name in $element/(@id, @class) satisfies h:mentions($name, $list)
};

(:~ Whether the element's class, id or microdata property matches the pattern, which is in lower case. :)
declare function markup:is-called($element as element(), $pattern as xs:string) as xs:boolean {
  some $name in $element/(@class, @id, @itemprop) satisfies matches(lower-case($name), $pattern, 'j')
};

(:~ Those of the elements that are so called. A template repeats its classes, so each is tested once. :)
declare function markup:called($elements as element()*, $pattern as xs:string) as element()* {
  (
    for $element in $elements
    group by $names := string-join($element/(@class, @id, @itemprop), '&#10;')
    where $names and matches(lower-case($names), $pattern, 'mj')
    return $element
  )/.
};
