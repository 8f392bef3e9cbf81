(:~ A section's title. :)
module namespace section = "urn:webgenre:modules:section";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A heading without the sign that links to it. :)
declare function section:title($heading as element()) as item() {
  ($heading[matches(., '[¶#§]\s*$')] ! h:stretches(., '^([^¶#§]*[^¶#§ ]) ?[¶#§]$'), $heading)[1]
};
