(:~ Sums and the grades of pay scales. :)
module namespace payGrade = "urn:webgenre:modules:payGrade";

import module namespace h = "urn:webgenre:analysis";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $payGrade:sum := '[$£€] ?\d++(?:[,.]\d++){0,3}k?|(?<![\d,.])\d++(?:[,.]\d++){0,3} ?(?:€|EUR|Euro|CHF|USD|GBP)';
declare %private variable $payGrade:grade :=
  '(?:(?:' || h:phrases('PayScale') || ' ){1,2}(?:[EAW] ?)?(?:\d\d?[ab]?|[IV]{1,3}a?)|(?<!\w)E ?\d\d?(?=,? ' || h:phrases('PayScale') || ')|(?<!\w)W ?[123])(?!\w)'
  || '(?:,? ' || h:phrases('PayScale') || ')?';

(:~ A grade of a pay scale, or else the labelled pay. :)
declare function payGrade:best($lines as element()*) as map(*)? {
  let $sums := '(?:' || $payGrade:sum || ')(?: ?(?:[–-]|to|bis) ?(?:' || $payGrade:sum || '))?'
  return head((
    $lines[matches(., '[\dI]')] ! stretches:first(., $payGrade:grade),
    labels:values($lines, 'PayLabel') ! (stretches:first(., $sums), .),
    $lines[h:mentions(., 'PayLabel')] ! stretches:first(., $sums)
  ))
};
