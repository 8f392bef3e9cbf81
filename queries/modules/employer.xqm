(:~ Who offers a post. :)
module namespace employer = "urn:webgenre:modules:employer";

import module namespace h = "urn:webgenre:analysis";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The declared or labelled employer, or else the organisation that offers the post or is named first. :)
declare function employer:best($lines as element()*) as item()? {
  let $organisations := $lines//h:span[@h:Kind = 'organisation']
  return head((
    declarations:shown(head($lines) ! declarations:property(., 'JobPosting', 'hiringOrganization'), $lines),
    labels:values($lines, 'EmployerLabel'),
    $organisations[h:mentions(lines:sentence(.), 'OffersPost')],
    $organisations
  ))
};
