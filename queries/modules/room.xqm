(:~ Where a room is named. :)
module namespace room = "urn:webgenre:modules:room";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $room:number :=
  '(?:\p{Lu}{1,5}\d{0,2}[ ./-]{0,2})?\d{1,4}(?:[./-]\d{1,4}){0,2}(?:-?\p{L})?(?![\w:])';
(:~ "Room 12", "Raum U5/01.17" :)
declare variable $room:numbered :=
  h:phrases('RoomWord') || '[.:# ]{1,4}(' || $room:number || ')';
(:~ "4130 Example Hall" :)
declare variable $room:in-hall :=
  '(?<![\w:.-])(\p{Lu}?\d{2,4}\p{Lu}? (?:\p{Lu}\p{L}+ ){1,2}' || h:phrases('BuildingWord') || ')';

(:~ Whether a label's value or a cell can name a room, and is not the office's number or address. :)
declare function room:is-room($value as item()) as xs:boolean {
  matches(h:text($value), '^[^:]{0,30}\d[^:]{0,30}$')
  and not(h:nodes($value)//h:span/@h:Kind = ('phone', 'email', 'street', 'postalCode', 'time', 'date'))
};

declare function room:names-hall($line as element()) as xs:boolean {
  h:mentions($line, 'BuildingWord') and matches($line, '(?U)' || $room:in-hall, 'j')
};

(:~ Whether the line is, or belongs to, a room's label and value. :)
declare function room:is-labelled($line as element()) as xs:boolean {
  exists(($line/h:pair | $line/ancestor::*[position() <= 2])[h:is(@h:Label, 'RoomLabel')] ! h:content(.)[room:is-room(.)])
};

(:~ Whether a stretch is part of a telephone number, a street or a time in its line. :)
declare function room:is-other-number($room as map(*)) as xs:boolean {
  some $span in $room?node//h:span[@h:Kind = ('phone', 'street', 'time')] satisfies contains(h:text($span), h:text($room))
};
