(:~ The fields by which someone is reached: which number is a fax, what belongs to one address, where a room is named. :)
module namespace reach = "urn:webgenre:rules:reach";

import module namespace h = "urn:webgenre:analysis";
import module namespace beside = "urn:webgenre:rules:beside" at "beside.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $reach:room-number :=
  '(?:\p{Lu}{1,5}\d{0,2}[ ./-]{0,2})?\d{1,4}(?:[./-]\d{1,4}){0,2}(?:-?\p{L})?(?![\w:])';
declare %private variable $reach:room-pattern :=
  h:phrases('RoomWord') || '[.:# ]{1,4}(' || $reach:room-number || ')';
declare %private variable $reach:hall-pattern :=
  '(?<![\w:.-])(\p{Lu}?\d{2,4}\p{Lu}? (?:\p{Lu}\p{L}+ ){1,2}' || h:phrases('BuildingWord') || ')';

(: Telephone numbers :)

(:~
 : The words that label a number: those in brackets after it, else those before it, else a last word after it.
 : In "Tel. 123 Fax 456" the word between belongs to the second number, and in "123 voice 456 fax" to the first.
 :)
declare function reach:label($number as element()) as xs:string {
  let $line := beside:line($number), $passage := h:text(beside:passage($number))
  return
    if ($line/@h:Words <= 200 and $passage = h:text($number)) then reach:label-outside($number, $line)
    else
      let $before := replace(beside:before($number), '^.*\d\)?', '')
      let $after := beside:after($number)
      let $labels-follow := matches($passage, '^\W*\d.*\p{L}\W*$')
      return head((
        $after[matches(., '^[(\[]\p{L}[^\d)\]]{0,30}[)\]]')] ! replace(., '[)\]].*', ''),
        replace($after, '\d.*', '')[$labels-follow][string-length(.) < 16][matches(., '\p{L}[^:]*$')],
        replace($before, '^.*[)\]|•·]', '')[matches(., '\p{L}')] ! substring(., string-length(.) - 24),
        $after[matches(., '^\W*\p{L}+\W*$')],
        ''
      ))
};

(:~ For a number that is a line of its own: an icon's alternative text, its column's head, or a short line above. :)
declare %private function reach:label-outside($number as element(), $line as element()) as xs:string {
  let $icon := ($number, $line) ! preceding-sibling::*[1]/self::img/@alt
  let $head := beside:column-head($line)[not(matches(., '\d'))][h:opens(., 'PhoneLabel') or h:opens(., 'FaxLabel')]
  let $labels := head(($head, beside:previous-line($line)))[@h:Words <= 3][not(matches(., '\d'))]
  return h:text(head(($icon, $labels)[h:mentions(., 'FaxLabel')]))
};

declare function reach:is-fax($number as element()) as xs:boolean {
  let $label := reach:label($number)
  return h:mentions($label, 'FaxLabel') or matches($label, '(^|\W)[Ff]\W*$')
};

(: Postal addresses :)

(:~ An address for each postal code, and for each street in a short line that belongs to none of those. :)
declare function reach:addresses($codes as element()*, $streets as element()*) as item()* {
  let $coded := $codes ! reach:address(.)
  return ($coded, ($streets except $coded ! reach:part(., 'street'))[beside:line(.)/@h:Words <= 10])
};

(:~ The address that ends with this postal code: from its street, which may stand a few lines above, to its city. :)
declare %private function reach:address($code as element()) as item()? {
  let $line := beside:line($code)
  let $parts := $line//h:span[@h:Kind = ('street', 'postalCode', 'city')]
  let $at := index-of($parts ! (. is $code), true())
  let $town-before := $parts[$at - 1][@h:Kind = 'city'][not($parts[$at - 2]/@h:Kind = 'postalCode')]
  let $town := ($town-before, $parts[$at + 1][@h:Kind = 'city'])[1]
  let $place := $code | $town
  let $street := $parts[. << $place[1]][last()][@h:Kind = 'street']
  let $above := $line[not($street)][@h:Words <= 8][count($parts) = count($place)] ! reach:street-line(., 3)
  return if ($above) then h:run($above, $line) else beside:through(($street, $place)[1], $place[last()])
};

(:~ The address of several lines that begins with this one. :)
declare function reach:address-from($line as element()) as item()? {
  let $below := $line[.//h:span/@h:Kind = 'street'] ! beside:next-blocks(., 3)
  return head($below//h:span[@h:Kind = 'postalCode']) ! reach:address(.)[head(h:nodes(.)) is $line]
};

declare %private function reach:street-line($line as element(), $steps as xs:integer) as element()? {
  for $above in $line/preceding-sibling::*[@h:Words > 0][1][@h:Line][@h:Words <= 10][$steps > 0]
  let $kinds := $above//h:span/@h:Kind
  where not($kinds = ('postalCode', 'phone', 'email'))
  return if ($kinds = 'street') then $above else reach:street-line($above, $steps - 1)
};

(:~ The spans of one kind that make up an address. :)
declare function reach:part($address as item(), $kind as xs:string) as element()* {
  h:nodes($address)/descendant-or-self::h:span[@h:Kind = $kind]
};

(: Rooms and hours :)

(:~ "Room 12", "Raum U5/01.17" or "4130 Example Hall", in a short line that is not a room's label and value. :)
declare function reach:rooms($line as element()) as item()* {
  for $pattern in head((
    $reach:hall-pattern[h:mentions($line, 'BuildingWord')][matches($line, '(?U)' || ., 'j')],
    $reach:room-pattern[h:mentions($line, 'RoomWord')]
  ))
  let $labelled := ($line/h:pair | $line/ancestor::*[position() <= 2])[h:is(@h:Label, 'RoomLabel')]
  let $numbers := $line//h:span[@h:Kind = ('phone', 'street', 'time')] ! h:text(.)
  where not($labelled ! h:content(.)[reach:is-room(.)] => exists())
  return h:stretches($line, $pattern)[not(let $room := h:text(.) return $numbers[contains(., $room)])]
};

(:~ Whether a label's value or a cell can name a room, and is not the office's number or address. :)
declare function reach:is-room($value as item()) as xs:boolean {
  matches(h:text($value), '^[^:]{0,30}\d[^:]{0,30}$')
  and not(h:nodes($value)//h:span/@h:Kind = ('phone', 'email', 'street', 'postalCode', 'time', 'date'))
};

(:~ The hours that follow their label within a line, up to the next label. :)
declare function reach:hours-in($line as element()) as item()* {
  let $label := h:phrases('OfficeHoursLabel') || '(?:[^:\d]{0,30}:)?[ :–-]*+'
  let $next-label := ' \p{Lu}[\p{L}-]+: (?!\d\d?[:.-])'
  let $stray-bracket := '(?<!\([^)]{0,160})\)\.?$'
  return h:stretches($line, $label || '(.{4,160}?)(?:' || $next-label || '|' || $stray-bracket || '|$)')
    [matches(h:text(.), '\d') or h:mentions(., 'ByAppointment')]
};
