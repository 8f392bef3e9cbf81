(:~ The days of an event. :)
module namespace eventDate = "urn:webgenre:modules:eventDate";

import module namespace h = "urn:webgenre:analysis";
import module namespace dates = "urn:webgenre:lib:dates" at "../lib/dates.xqm";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $eventDate:most-dates := 100;

(:~
 : The event's date, by the best evidence: a declaration, a label, the headline, a sentence that says it takes place,
 : a time of day beside it, or a short line. A date alone before the headline is that of the posting.
 :)
declare function eventDate:best($lines as element()*, $headline as element()?) as element()? {
  let $dates := subsequence($lines//h:span[@h:Kind = ('date', 'day')], 1, $eventDate:most-dates)
    [not(dates:is-deadline(.) or lines:of(.) ! h:mentions(., 'UpdateNote'))]
  let $after := $dates[not(. << $headline)]
  return head((
    declarations:shown-day(head($lines) ! declarations:property(., 'Event', 'startDate'), $lines),
    labels:values($lines, 'DateLabel') ! stretches:spans(., ('date', 'day')),
    $headline//h:span intersect $dates,
    $after[lines:sentence(.) ! (h:mentions(., 'TakesPlace') or .//h:span/@h:Kind = 'time')],
    $after[lines:of(.)/@h:Words <= 14],
    $after[position() = 1]
  ))
};

(:~ The last day of an event that takes several. :)
declare function eventDate:last-day($date as element(), $lines as element()*) as xs:string? {
  head(($date/@h:End, (labels:values($lines, 'EndLabel') ! stretches:spans(., 'date'))/@h:Value[. > $date/@h:Value]))
};
