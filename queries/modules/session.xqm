(:~ The entries of a schedule. :)
module namespace session = "urn:webgenre:modules:session";

import module namespace h = "urn:webgenre:analysis";
import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace repeats = "urn:webgenre:lib:repeats" at "../lib/repeats.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $session:label-pattern :=
  '^\W*+(?:' || h:phrases('SessionWord') || ' #?\d\d?(?:-\d\d?)?|\d\d?\. ?' || h:phrases('SessionWord') || '|(?:' || $courses:day || ',? )?' || '(?:\d\d?\.\d\d?\.(?:\d{4}|\d\d)?|\d\d?/\d\d?(?:/\d\d)?|'
  || h:phrases('Month') || '\.? \d\d?|\d\d?\.? ' || h:phrases('Month') || '))(?!\d)';

(:~ The entries that open with a week, a number or a day: under a heading such as "Schedule", or four in a row. :)
declare function session:entries($lines as element()*, $headings as element()*, $labelled as element()*) as item()* {
  let $announced := sections:under(sections:titles($headings, $labelled, 'ScheduleTitle'), $lines, $headings)?2
  let $opened := $lines[matches(., '^.{0,24}\d', 's')][stretches:matches(., $session:label-pattern)]
  let $unannounced := ($opened except $announced)[not(ancestor::*[@h:Label][h:mentions(@h:Label, 'NewsTitle')])]
  let $heads := ($opened intersect $announced) | $unannounced[count($unannounced) > 3]
  return repeats:entries($heads, $lines[. << $heads[1]][not(ancestor::tr[1] is $heads[1]/ancestor::tr[1])][last()])
};

declare function session:label($session as item()) as map(*)? {
  head(h:lines($session) ! stretches:trim(stretches:take(., '', $session:label-pattern)))
};
