(:~ Which number is a fax. :)
module namespace fax = "urn:webgenre:modules:fax";

import module namespace h = "urn:webgenre:analysis";
import module namespace contacts = "urn:webgenre:lib:contacts" at "../lib/contacts.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare function fax:is-fax($number as element()) as xs:boolean {
  let $label := contacts:number-label($number)
  return h:mentions($label, 'FaxLabel') or matches($label, '(^|\W)[Ff]\W*$')
};
