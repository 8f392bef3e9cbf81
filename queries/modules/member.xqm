(:~ A project's or a department's members. :)
module namespace member = "urn:webgenre:modules:member";

import module namespace h = "urn:webgenre:analysis";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";
import module namespace person = "urn:webgenre:modules:person" at "person.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The headings and labels of lists of members. :)
declare function member:titles($headings as element()*, $labelled as element()*) as element()* {
  sections:titles($headings, $labelled, 'MembersTitle')[h:is(., 'MembersTitle')]
};

(:~ The entries of a chapter of members, found as on a staff list. One that outgrows the chapter is left out. :)
declare function member:listed($chapter as array(*), $within as function(*)) as item()* {
  person:entries($chapter?2[@h:Words < 40]//h:span[@h:Kind = 'name'], $within)[empty(h:lines(.) except $chapter?2)]
};

(:~ The names after a label such as "Team" that are no member's yet. :)
declare function member:labelled($lines as element()*, $within as function(*)) as element()* {
  labels:values($lines, 'MembersTitle') ! stretches:spans(., 'name')[@h:Score > 0.3][not($within(., 'member'))]
};
