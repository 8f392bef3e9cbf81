(:~
 : The dated entries of a CV, and their periods.
 :)
module namespace career = "urn:webgenre:rules:career";

import module namespace h = "urn:webgenre:analysis";
import module namespace chapter = "urn:webgenre:rules:chapters" at "chapters.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $career:date :=
  '(?<![\d/.]\d|\d)(?:(?:' || h:phrases('Month') || '[.,]? ?|(?:\d\d?[./-] ?){1,2})?(?:19|20)\d\d(?:[/.]\d\d?)?|\d\d?/\d\d|'
  || h:phrases('Month') || '\.? (?:''\d|[4-9])\d)(?!\d)';
declare %private variable $career:to := ' ?(?:[–—→~‐-]++|to|bis|until) ?';
declare %private variable $career:period :=
  '(?:' || h:phrases('Since') || ' |' || h:phrases('Month') || '\.?' || $career:to || ')?' || $career:date
  || '(?:' || $career:to || '(?:' || $career:date || '|\d\d(?!\d)|' || h:phrases('Ongoing') || '))?';

(:~ The headings of education and positions. :)
declare function career:titles($headings as element()*, $labelled as element()*) as element()* {
  chapter:titles($headings, $labelled, 'CareerTitle')[not(h:mentions(., 'OtherExperience'))]
};

(:~ The dated entries of a chapter. :)
declare function career:announced($chapter as array(*)) as item()* {
  let $dated := $chapter?2[career:is-dated(.)]
  let $bare := $dated[@h:Words < 8][cut:matches(., '^\W*+' || $career:period || '\W*+$')]
  where $chapter?2[h:mentions(., 'CareerStep') or .//h:span/@h:Kind = 'organisation'] or $bare
  return chapter:entries(if (count($bare) > count($dated) div 2) then $bare else $dated, $chapter?1)[cut:matches(., '\p{L}{3}')]
};

(:~ The entries that need no heading: neighbours that each name a degree or a post, and open or end with a date. :)
declare function career:evident($lines as element()*) as item()* {
  let $steps :=
    for $line in $lines[@h:Words < 40]
    let $entry := ($line/ancestor::*[position() < 4][self::tr or self::h:pair[dt]][@h:Words < 50][1], $line)[1]
    where cut:matches($entry, '^\W*+' || $career:period || '|' || $career:period || '\W*+$')
    where h:mentions($entry, 'CareerStep') and not(h:mentions($entry, 'Narration'))
    where h:opens($entry, 'CareerStep') or cut:matches($entry, '^\W*+(?:' || h:phrases('Since') || '|' || $career:date || $career:to || '(?:\d|' || h:phrases('Ongoing') || '))')
    return $entry
  return chapter:in-series($steps/.)
};

(:~ When an entry took place. :)
declare function career:period($entry as item()) as map(*)? {
  head(h:lines($entry)[career:is-dated(.)] ! career:period-in(.))
};

declare function career:period-in($target as item()) as map(*)? {
  cut:first($target, $career:period)
};

(:~ The first year of a period that states it in full. :)
declare function career:from($period as node()) as xs:string? {
  cut:first($period, '(?:19|20)\d\d') ! h:text(.)
};

(:~ The last year of a period that has ended. "1994-97" leaves out its century. :)
declare function career:until($period as node()) as xs:string? {
  let $from := career:from($period)
  let $end := cut:take($period, '.*\d{4}.*?' || $career:to || '.*?', '(?:19|20)\d\d')
  let $short := cut:take($period, '\D*+\d{4}' || $career:to, '\d\d$') ! (substring($from, 1, 2) || h:text(.))
  return ($end ! h:text(.), $short[. > $from])[1]
};

declare %private function career:is-dated($line as element()) as xs:boolean {
  $line/@h:Words < 70 and matches($line, '\d\d') and cut:matches($line, $career:date)
  and not($line/ancestor::footer or h:opens($line, 'ProseOpening'))
  and (not(h:mentions($line, 'Narration')) or cut:matches($line, '^\W*+' || $career:period || ' ?[:–-]'))
};
