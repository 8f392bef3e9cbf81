(:~ Which of the sums on a page is what a thing costs now. :)
module namespace prices = "urn:webgenre:lib:prices";

import module namespace h = "urn:webgenre:analysis";
import module namespace markup = "urn:webgenre:lib:markup" at "markup.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The first of them. :)
declare function prices:first($block as element()) as element()? {
  ($block/descendant-or-self::h:span[@h:Kind = 'price'][prices:is-current(.)])[1]
};

(:~ A price as a decimal. Shops set the cents apart by markup alone, as in $12<sup>50</sup>. :)
declare function prices:amount($price as element()) as xs:string {
  let $digits := $price//text()[matches(., '\d')]
  let $has-cents := $digits[2] and matches($digits[last()], '^\d\d\s*$') and not(matches($price, '[.,]\s*\d\d\D*$'))
  return if ($has-cents) then replace(replace($price, '\D', ''), '(\d\d)$', '.$1') else $price/@h:Value
};

(:~ Whether a line is a price and little else. :)
declare function prices:fills($line as element()) as xs:boolean {
  let $prices := $line//h:span[@h:Kind = 'price']
  return exists($prices) and $line/@h:Words <= 4 * count($prices) + 1
};

declare %private function prices:is-current($price as element()) as xs:boolean {
  let $line := $price/ancestor::*[@h:Line][1]
  return $price/@h:Value > 0 and $line/@h:Words <= 20
    and not($price/ancestor::*[position() <= 4][self::del or self::s or self::strike or (not(@h:Words > 6) and markup:is-called(., 'FormerPriceName'))])
    and not(matches(string-join($line//text()[. << $price]), h:phrases('NoPrice') || '\D{0,16}$', 'j'))
    and not(h:opens(string-join($line//text()[. >> $price][not(ancestor::* intersect $price)]), 'Discount'))
};
