(:~ Where an event takes place. :)
module namespace place = "urn:webgenre:modules:place";

import module namespace h = "urn:webgenre:analysis";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The labelled or declared place, or else a hall or a room that is named near the date. :)
declare function place:best($lines as element()*, $date as element()?) as map(*)? {
  let $hall := '(?:\p{Lu}[\p{L}-]*+ ){0,3}(?=\p{Lu})' || h:phrases('PlaceWord') || '(?:,? (?:(?:der|des|of) )?[\p{Lu}\d][\p{L}\d/-]*+(?:\.\d++)?){0,4}'
  return head((
    labels:values($lines, 'PlaceLabel'),
    declarations:shown(head($lines) ! declarations:property(., 'Event', 'location'), $lines[not(@h:Level)]),
    ($date ! lines:of(.), $lines[. >> $date][position() <= 3][@h:Words <= 25], $lines[empty($date)][position() <= 8]) ! stretches:first(., $hall),
    $date ! lines:of(.)[@h:Words <= 14][not(.//h:span[@h:Kind = 'name']/@h:Score > 0.8)]
      //h:span[@h:Kind = ('organisation', 'city')] ! stretches:whole(.)
  ))
};
