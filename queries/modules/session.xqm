(:~ The entries of a schedule. :)
module namespace session = "urn:webgenre:modules:session";

import module namespace h = "urn:webgenre:analysis";
import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ "Week 3", "3. Sitzung" :)
declare %private variable $session:number := h:phrases('SessionWord') || ' #?\d\d?(?:-\d\d?)?|\d\d?\. ?' || h:phrases('SessionWord');
(:~ "25.10.", "10/25", "Oct 25", "25 Oct" :)
declare %private variable $session:day :=
  '\d\d?\.\d\d?\.(?:\d{4}|\d\d)?|\d\d?/\d\d?(?:/\d\d)?|' || h:phrases('Month') || '\.? \d\d?|\d\d?\.? ' || h:phrases('Month');
declare %private variable $session:opening := '^\W*+(?:' || $session:number || '|(?:' || $courses:day || ',? )?(?:' || $session:day || '))(?!\d)';

declare function session:has-label($line as element()) as xs:boolean {
  matches($line, '^.{0,24}\d', 's') and stretches:matches($line, $session:opening)
};

declare function session:label($session as item()) as map(*)? {
  head(h:lines($session) ! stretches:trim(stretches:take(., '', $session:opening)))
};

(:~ The last of the lines before the first session and its row. No entry grows around it. :)
declare function session:line-above($first as element()?, $lines as element()*) as element()? {
  $lines[. << $first][not(ancestor::tr[1] is $first/ancestor::tr[1])][last()]
};
