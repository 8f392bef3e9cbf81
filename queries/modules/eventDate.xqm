(:~ The days of an event. :)
module namespace eventDate = "urn:webgenre:modules:eventDate";

import module namespace h = "urn:webgenre:analysis";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The last day of an event that takes several. :)
declare function eventDate:last-day($date as element(), $lines as element()*) as xs:string? {
  head(($date/@h:End, (labels:values($lines, 'EndLabel') ! stretches:spans(., 'date'))/@h:Value[. > $date/@h:Value]))
};
