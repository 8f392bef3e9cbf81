(:~ The last days for applications or submissions. :)
module namespace deadline = "urn:webgenre:modules:deadline";

import module namespace h = "urn:webgenre:analysis";
import module namespace dates = "urn:webgenre:lib:dates" at "../lib/dates.xqm";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The last days for applications or submissions. Of a period, that is its end. :)
declare function deadline:dates($lines as element()*) as element()* {
  declarations:shown-day(head($lines) ! declarations:property(., 'JobPosting', 'validThrough'), $lines)
  | labels:values($lines, 'DeadlineWord') ! stretches:spans(., ('date', 'day'))[last()]
  | $lines//h:span[@h:Kind = ('date', 'day')][dates:is-deadline(.)]
};
