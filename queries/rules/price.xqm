(:~ Which of the sums on a page is what a thing costs now. :)
module namespace price = "urn:webgenre:rules:price";

import module namespace h = "urn:webgenre:analysis";
import module namespace template = "urn:webgenre:rules:template" at "template.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $price:former-classes :=
  'strike|line-through|(?<![a-z])(old|was|former|rrp|msrp|uvp)(?![a-z])|(old|was|list|original)[-_]?price|price[-_]*(old|was|list|original|compare)|compare[-_]?(at|price)|saving';

(:~ The prices in a block, without former prices, savings, fees and instalments. :)
declare function price:current($block as element()) as element()* {
  $block/descendant-or-self::h:span[@h:Kind = 'price'][price:is-current(.)]
};

(:~ The first of them. :)
declare function price:first($block as element()) as element()? {
  ($block/descendant-or-self::h:span[@h:Kind = 'price'][price:is-current(.)])[1]
};

declare %private function price:is-current($price as element()) as xs:boolean {
  let $line := $price/ancestor::*[@h:Line][1]
  return $price/@h:Value > 0 and $line/@h:Words <= 20
    and not($price/ancestor::*[position() <= 4][self::del or self::s or self::strike or (not(@h:Words > 6) and template:is-called(., $price:former-classes))])
    and not(matches(string-join($line//text()[. << $price]), h:phrases('NoPrice') || '\D{0,16}$', 'j'))
    and not(h:opens(string-join($line//text()[. >> $price][not(ancestor::* intersect $price)]), 'Discount'))
};

(:~ A price as a decimal. Shops set the cents apart by markup alone, as in $12<sup>50</sup>. :)
declare function price:amount($price as element()) as xs:string {
  let $digits := $price//text()[matches(., '\d')]
  let $has-cents := $digits[2] and matches($digits[last()], '^\d\d\s*$') and not(matches($price, '[.,]\s*\d\d\D*$'))
  return if ($has-cents) then replace(replace($price, '\D', ''), '(\d\d)$', '.$1') else $price/@h:Value
};

(:~ Whether a line is a price and little else. :)
declare function price:fills($line as element()) as xs:boolean {
  let $prices := $line//h:span[@h:Kind = 'price']
  return exists($prices) and $line/@h:Words <= 4 * count($prices) + 1
};
