(:~ When a course meets, or an event begins. :)
module namespace time = "urn:webgenre:modules:time";

import module namespace h = "urn:webgenre:analysis";
import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ When the event begins: the labelled time, or else the one beside its date or in the next line. :)
declare function time:of-event($lines as element()*, $date as element()?) as element()? {
  head((
    labels:values($lines, 'DateLabel') ! stretches:spans(., 'time'),
    labels:values($lines, 'MeetingLabel') ! stretches:spans(., 'time'),
    $date ! (lines:sentence(.), $lines[. >> $date][1][@h:Words <= 20])//h:span[@h:Kind = 'time']
  ))
};

(:~ Weekdays with their hours, and the hours after a label such as "Time". :)
declare function time:meetings($lines as element()*) as map(*)* {
  let $timed := $lines[@h:Words < 45][matches(., '\d')]
    [not(h:mentions(., 'NoMeeting') or ancestor::*[@h:Label][1][h:mentions(@h:Label, 'NoMeeting')])]
  let $weekly := $timed ! h:stretches(., $courses:meeting)
  return (
    $weekly,
    labels:values($lines, 'MeetingLabel')[?node intersect ($timed except $weekly?node)]
      ! stretches:first(., $courses:hours)[stretches:matches(., '[:.]\d\d|\p{L}')]
  )
};
