(:~ The offer on a product's page: the price and the availability that follow its name. :)
module namespace offer = "urn:webgenre:modules:offer";

import module namespace h = "urn:webgenre:analysis";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace prices = "urn:webgenre:lib:prices" at "../lib/prices.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $offer:most-lines := 80;
(:~ What agrees with a declaration may stand further from the name. :)
declare %private variable $offer:most-lines-if-declared := 240;

(:~ A declaration knows better than a sign which dollar or crown is meant. :)
declare function offer:currency($price as element()) as xs:string? {
  let $declared := distinct-values(offer:declared($price, 'priceCurrency', ('product:price:currency', 'og:price:currency')))
  return ($declared[last() = 1][matches(., '^[A-Z]{3}$')][matches($price, '^\$|kr')], $price/@h:Currency)[1]
};

(:~ What a note says of the stock, in the terms of schema.org. :)
declare function offer:stock($note as element()) as xs:string? {
  if (h:opens($note, 'SoldOut')) then 'OutOfStock'
  else if (h:opens($note, 'PreOrder')) then 'PreOrder'
  else if (h:opens($note, 'InStock') or h:opens($note, 'BuyNow')) then 'InStock'
  else ()
};

(:~ The smallest block that holds the parts, with them as its notes. :)
declare function offer:smallest-block($parts as map(*)) as map(*)? {
  $parts?name/ancestor-or-self::*[@h:Words][every $part in $parts?* satisfies . intersect $part/ancestor-or-self::*][1]
    ! h:noted(., $parts)
};

(:~ The nearest price that equals a declared one. Failing that, the nearest that is no other product's. :)
declare function offer:nearest-price($name as element(), $lines as element()*) as element()? {
  let $declared := offer:declared($name, ('price', 'lowPrice'), ('product:price:amount', 'og:price:amount'))
    ! number(translate(., ',', '.'))
  let $prices := offer:near($name, $lines, $offer:most-lines) ! descendant::h:span[@h:Kind = 'price']
  let $further := offer:near($name, $lines[exists($declared)], $offer:most-lines-if-declared) ! descendant::h:span[@h:Kind = 'price']
  let $own := $prices[not(ancestor::a | ancestor::nav)]
  return head((($prices, $further)[number(prices:amount(.)) = $declared], $own[not(ancestor::*/@h:Hidden)], $own) ! prices:first(.))
};

(:~ The nearest visible note on the stock, or a button to buy, unless the page declares otherwise. :)
declare function offer:nearest-stock-note($name as element(), $lines as element()*) as element()? {
  let $declared := offer:declared($name, 'availability', ('product:availability', 'og:availability'))
    ! lower-case(replace(., '^.*/|[ _]', '')) ! replace(., '^oos$', 'outofstock')
  let $note := string-join(('InStock', 'BuyNow', 'SoldOut', 'PreOrder') ! h:phrases(.), '|')
  let $shown := offer:near($name, $lines, if (exists($declared)) then $offer:most-lines-if-declared else $offer:most-lines)
    [@h:Words <= 6 or @h:Words <= 12 and not(@h:LinkDensity = 1)][matches(., $note, 'j')][not(ancestor-or-self::*/@h:Hidden)]
    ! nodes:innermost(descendant-or-self::*[offer:stock(.)])
  let $agreeing := $shown[empty($declared) or lower-case(offer:stock(.)) = $declared]
  let $nearest := head($agreeing) ! offer:stock(.)
  return head(($agreeing[offer:stock(.) = $nearest][not(h:opens(., 'BuyNow'))], $agreeing))
};

declare %private function offer:near($name as element(), $lines as element()*, $count as xs:integer) as element()* {
  let $place := count($lines[. << $name])
  return (subsequence($lines, $place + 1, $count), reverse(subsequence($lines, $place - 2, 3)[. << $name]))
};

declare %private function offer:declared($page as node(), $properties as xs:string*, $metas as xs:string*) as xs:string* {
  (h:things($page, ('Product', 'ProductGroup'))//h:property[@h:Name = $properties], h:meta($page, $metas)) ! string()
};
