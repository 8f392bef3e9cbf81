(:~ Where an event takes place. :)
module namespace place = "urn:webgenre:modules:place";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $place:name-before := '(?:\p{Lu}[\p{L}-]*+ ){0,3}';
declare %private variable $place:name-after := '(?:,? (?:' || h:phrases('OfWord') || ' )?[\p{Lu}\d][\p{L}\d/-]*+(?:\.\d++)?){0,4}';
(:~ "Example Hall", "Auditorium 2" :)
declare variable $place:hall := $place:name-before || '(?=\p{Lu})' || h:phrases('PlaceWord') || $place:name-after;
