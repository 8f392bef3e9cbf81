(:~ Where a room is named. :)
module namespace room = "urn:webgenre:modules:room";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $room:number :=
  '(?:\p{Lu}{1,5}\d{0,2}[ ./-]{0,2})?\d{1,4}(?:[./-]\d{1,4}){0,2}(?:-?\p{L})?(?![\w:])';
declare %private variable $room:room-pattern :=
  h:phrases('RoomWord') || '[.:# ]{1,4}(' || $room:number || ')';
declare %private variable $room:hall-pattern :=
  '(?<![\w:.-])(\p{Lu}?\d{2,4}\p{Lu}? (?:\p{Lu}\p{L}+ ){1,2}' || h:phrases('BuildingWord') || ')';

(:~ "Room 12", "Raum U5/01.17" or "4130 Example Hall", in a short line that is not a room's label and value. :)
declare function room:in-line($line as element()) as item()* {
  for $pattern in head((
    $room:hall-pattern[h:mentions($line, 'BuildingWord')][matches($line, '(?U)' || ., 'j')],
    $room:room-pattern[h:mentions($line, 'RoomWord')]
  ))
  let $labelled := ($line/h:pair | $line/ancestor::*[position() <= 2])[h:is(@h:Label, 'RoomLabel')]
  let $numbers := $line//h:span[@h:Kind = ('phone', 'street', 'time')] ! h:text(.)
  where not($labelled ! h:content(.)[room:is-room(.)] => exists())
  return h:stretches($line, $pattern)[not(let $room := h:text(.) return $numbers[contains(., $room)])]
};

(:~ Whether a label's value or a cell can name a room, and is not the office's number or address. :)
declare function room:is-room($value as item()) as xs:boolean {
  matches(h:text($value), '^[^:]{0,30}\d[^:]{0,30}$')
  and not(h:nodes($value)//h:span/@h:Kind = ('phone', 'email', 'street', 'postalCode', 'time', 'date'))
};
