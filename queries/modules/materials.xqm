(:~ What students are to read or work on. :)
module namespace materials = "urn:webgenre:modules:materials";

import module namespace h = "urn:webgenre:analysis";
import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ What stands under headings such as "Handouts", and the links to such things elsewhere. :)
declare function materials:announced($lines as element()*, $headings as element()*, $labelled as element()*) as item()* {
  let $chapters := sections:under(sections:titles($headings, $labelled, 'MaterialsTitle')
    [not(h:mentions(., 'ScheduleTitle') or stretches:matches(., $courses:code))][@h:Words <= 4 or h:mentions(., 'MaterialLink') or h:opens(., 'MaterialsTitle')], $lines, $headings)[exists(?2)]
  return (
    $chapters ! sections:with-title(?1, ?2),
    ($lines except $chapters?*)[@h:Words < 16][not(@h:Level)][.//a[@h:LinkType][not(starts-with(@href, '#'))][h:mentions(., 'MaterialLink')]],
    $lines[@h:Words < 60][h:pair[h:is(@h:Label, 'MaterialsTitle')]] except $chapters?*
  )
};
