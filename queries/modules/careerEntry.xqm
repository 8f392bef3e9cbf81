(:~
 : The dated entries of a CV, and their periods.
 :)
module namespace careerEntry = "urn:webgenre:modules:careerEntry";

import module namespace h = "urn:webgenre:analysis";
import module namespace periods = "urn:webgenre:lib:periods" at "../lib/periods.xqm";
import module namespace repeats = "urn:webgenre:lib:repeats" at "../lib/repeats.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The headings of education and positions. :)
declare function careerEntry:titles($headings as element()*, $labelled as element()*) as element()* {
  sections:titles($headings, $labelled, 'CareerTitle')[not(h:mentions(., 'OtherExperience'))]
};

(:~ The dated entries of a chapter. :)
declare function careerEntry:announced($chapter as array(*)) as item()* {
  let $dated := $chapter?2[careerEntry:is-dated(.)]
  let $bare := $dated[@h:Words < 8][stretches:matches(., '^\W*+' || $periods:pattern || '\W*+$')]
  where $chapter?2[h:mentions(., 'CareerStep') or .//h:span/@h:Kind = 'organisation'] or $bare
  return repeats:entries(if (count($bare) > count($dated) div 2) then $bare else $dated, $chapter?1)[stretches:matches(., '\p{L}{3}')]
};

(:~ The entries that need no heading: neighbours that each name a degree or a post, and open or end with a date. :)
declare function careerEntry:evident($lines as element()*) as item()* {
  let $steps :=
    for $line in $lines[@h:Words < 40]
    let $entry := ($line/ancestor::*[position() < 4][self::tr or self::h:pair[dt]][@h:Words < 50][1], $line)[1]
    where stretches:matches($entry, '^\W*+' || $periods:pattern || '|' || $periods:pattern || '\W*+$')
    where h:mentions($entry, 'CareerStep') and not(h:mentions($entry, 'Narration'))
    where h:opens($entry, 'CareerStep') or stretches:matches($entry, '^\W*+(?:' || h:phrases('Since') || '|' || $periods:date || $periods:to || '(?:\d|' || h:phrases('Ongoing') || '))')
    return $entry
  return repeats:in-series($steps/.)
};

(:~ When an entry took place. :)
declare function careerEntry:period($entry as item()) as map(*)? {
  head(h:lines($entry)[careerEntry:is-dated(.)] ! periods:first(.))
};

declare %private function careerEntry:is-dated($line as element()) as xs:boolean {
  $line/@h:Words < 70 and matches($line, '\d\d') and stretches:matches($line, $periods:date)
  and not($line/ancestor::footer or h:opens($line, 'ProseOpening'))
  and (not(h:mentions($line, 'Narration')) or stretches:matches($line, '^\W*+' || $periods:pattern || ' ?[:–-]'))
};
