(:~ Periods such as "1994-97" and "since May 2001". :)
module namespace periods = "urn:webgenre:lib:periods";

import module namespace h = "urn:webgenre:analysis";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare variable $periods:date :=
  '(?<![\d/.]\d|\d)(?:(?:' || h:phrases('Month') || '[.,]? ?|(?:\d\d?[./-] ?){1,2})?(?:19|20)\d\d(?:[/.]\d\d?)?|\d\d?/\d\d|'
  || h:phrases('Month') || '\.? (?:''\d|[4-9])\d)(?!\d)';
declare variable $periods:to := ' ?(?:[–—→~‐-]++|to|bis|until) ?';
declare variable $periods:pattern :=
  '(?:' || h:phrases('Since') || ' |' || h:phrases('Month') || '\.?' || $periods:to || ')?' || $periods:date
  || '(?:' || $periods:to || '(?:' || $periods:date || '|\d\d(?!\d)|' || h:phrases('Ongoing') || '))?';

declare function periods:first($target as item()) as map(*)? {
  stretches:first($target, $periods:pattern)
};

(:~ The first year of a period that states it in full. :)
declare function periods:from($period as node()) as xs:string? {
  stretches:first($period, '(?:19|20)\d\d') ! h:text(.)
};

(:~ The last year of a period that has ended. "1994-97" leaves out its century. :)
declare function periods:until($period as node()) as xs:string? {
  let $from := periods:from($period)
  let $end := stretches:take($period, '.*\d{4}.*?' || $periods:to || '.*?', '(?:19|20)\d\d')
  let $short := stretches:take($period, '\D*+\d{4}' || $periods:to, '\d\d$') ! (substring($from, 1, 2) || h:text(.))
  return ($end ! h:text(.), $short[. > $from])[1]
};
