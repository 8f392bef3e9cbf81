(:~ When a course meets. :)
module namespace time = "urn:webgenre:modules:time";

import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The first hours in a stretch. A bare "10-12" may be anything. :)
declare function time:hours($text as map(*)) as map(*)? {
  stretches:first($text, $courses:hours)[stretches:matches(., '[:.]\d\d|\p{L}')]
};
