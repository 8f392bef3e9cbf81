(:~ A heading's section. :)
module namespace section = "urn:webgenre:modules:section";

import module namespace h = "urn:webgenre:analysis";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A heading's section, with the note "title": the heading without the sign that links to it. :)
declare function section:of-heading($heading as element()) as item()? {
  let $level := number($heading/@h:Level)
  let $title := ($heading[matches(., '[¶#§]\s*$')] ! h:stretches(., '^([^¶#§]*[^¶#§ ]) ?[¶#§]$'), $heading)[1]
  return sections:passage($heading, sections:has-heading(?, $level)) ! h:noted(., map { 'title': $title })
};
