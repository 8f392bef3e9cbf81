(:~ Which number is a fax. :)
module namespace fax = "urn:webgenre:modules:fax";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether a label ends in a lone "F". :)
declare function fax:is-initial($label as xs:string) as xs:boolean {
  matches($label, '(^|\W)[Ff]\W*$')
};
