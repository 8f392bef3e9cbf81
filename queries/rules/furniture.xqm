(:~ What surrounds the main text of a page: its menus and its boilerplate. :)
module namespace furniture = "urn:webgenre:rules:furniture";

import module namespace h = "urn:webgenre:analysis";

(:~ Whether the element's class or id holds a word of the list. :)
declare function furniture:is-named($element as element(), $list as xs:string) as xs:boolean {
  some $name in $element/(@id, @class) satisfies h:mentions($name, $list)
};
