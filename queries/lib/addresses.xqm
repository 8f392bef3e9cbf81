(:~ What belongs to one postal address. :)
module namespace addresses = "urn:webgenre:lib:addresses";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "lines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The address of several lines that begins with this one. :)
declare function addresses:starting-at($line as element()) as item()? {
  let $below := $line[.//h:span/@h:Kind = 'street'] ! lines:next-blocks(., 3)
  return head($below//h:span[@h:Kind = 'postalCode']) ! addresses:ending-with(.)[head(h:nodes(.)) is $line]
};

(:~ The spans of one kind that make up an address. :)
declare function addresses:part($address as item(), $kind as xs:string) as element()* {
  h:nodes($address)/descendant-or-self::h:span[@h:Kind = $kind]
};

(:~ The address that ends with this postal code: from its street, which may stand a few lines above, to its city. :)
declare function addresses:ending-with($code as element()) as item()? {
  let $line := lines:of($code)
  let $parts := $line//h:span[@h:Kind = ('street', 'postalCode', 'city')]
  let $at := index-of($parts ! (. is $code), true())
  let $town-before := $parts[$at - 1][@h:Kind = 'city'][not($parts[$at - 2]/@h:Kind = 'postalCode')]
  let $town := ($town-before, $parts[$at + 1][@h:Kind = 'city'])[1]
  let $place := $code | $town
  let $street := $parts[. << $place[1]][last()][@h:Kind = 'street']
  let $above := $line[not($street)][@h:Words <= 8][count($parts) = count($place)] ! addresses:street-line(., 3)
  return if ($above) then h:run($above, $line) else stretches:through(($street, $place)[1], $place[last()])
};

declare %private function addresses:street-line($line as element(), $steps as xs:integer) as element()? {
  for $above in $line/preceding-sibling::*[@h:Words > 0][1][@h:Line][@h:Words <= 10][$steps > 0]
  let $kinds := $above//h:span/@h:Kind
  where not($kinds = ('postalCode', 'phone', 'email'))
  return if ($kinds = 'street') then $above else addresses:street-line($above, $steps - 1)
};
