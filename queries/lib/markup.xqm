(:~ What classes, ids and microdata call an element. The word lists are in languages/markup. :)
module namespace markup = "urn:webgenre:lib:markup";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether such a name holds a phrase of the word list. "update" is no "*date*", and "authority" no "*author*". :)
declare function markup:says($name as xs:string?, $list as xs:string) as xs:boolean {
  boolean($name) and h:mentions($name, $list) and h:mentions(replace($name, h:phrases('MisleadingName'), ' ', 'j'), $list)
};

(:~ Whether the element's class or id holds a phrase of the word list. :)
declare function markup:is-named($element as element(), $list as xs:string) as xs:boolean {
  some $name in $element/(@id, @class) satisfies markup:says($name, $list)
};

(:~ Whether its class, its id or its microdata property does. :)
declare function markup:is-called($element as element(), $list as xs:string) as xs:boolean {
  markup:is-named($element, $list) or markup:says($element/@itemprop, $list)
};

(:~ Those of the elements that are so called. A template repeats its classes, so each is tested once. :)
declare function markup:called($elements as element()*, $list as xs:string) as element()* {
  (
    for $element in $elements
    group by $names := string-join($element/(@class, @id, @itemprop), ' ')
    where markup:says($names, $list)
    return $element
  )/.
};
