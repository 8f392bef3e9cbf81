(:~ Periods such as "1994-97" and "since May 2001". :)
module namespace periods = "urn:webgenre:lib:periods";

import module namespace h = "urn:webgenre:analysis";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare variable $periods:date :=
  '(?<![\d/.]\d|\d)(?:(?:' || h:phrases('Month') || '[.,]? ?|(?:\d\d?[./-] ?){1,2})?(?:19|20)\d\d(?:[/.]\d\d?)?|\d\d?/\d\d|'
  || h:phrases('Month') || '\.? (?:''\d|[4-9])\d)(?!\d)';
declare %private variable $periods:to := ' ?(?:[–—→~‐-]++|' || h:phrases('RangeWord') || ') ?';
declare variable $periods:pattern :=
  '(?:' || h:phrases('Since') || ' |' || h:phrases('Month') || '\.?' || $periods:to || ')?' || $periods:date
  || '(?:' || $periods:to || '(?:' || $periods:date || '|\d\d(?!\d)|' || h:phrases('Ongoing') || '))?';

declare function periods:first($target as item()) as map(*)? {
  stretches:first($target, $periods:pattern)
};

(:~ The first year of a period. :)
declare function periods:from($period as node()) as xs:integer? {
  head(periods:years($period))
};

(:~ The last year of a period that has ended. :)
declare function periods:until($period as node()) as xs:integer? {
  let $years := periods:years($period)
  return tail($years)[last()][. >= head($years)]
};

(:~ Whether a period lasts: "since 2019", "2019 to present", or "2019-" with nothing after it. :)
declare function periods:is-ongoing($period as node()) as xs:boolean {
  h:mentions($period, 'Ongoing') or matches($period, '\d ?[–—-]\s*$', 'j')
  or (h:opens($period, 'Since') and empty(periods:years($period)[2]))
};

(:~ The years that a period names. "1994-97" and "Aug 83" leave out the century; "2019-08" names a month. :)
declare %private function periods:years($period as node()) as xs:integer* {
  let $full := h:stretches($period, '(?<!\d)(?:19|20)\d\d(?!\d)') ! xs:integer(h:text(.))
  return
    if (empty($full)) then
      h:stretches($period, '(?:[\p{L}.] [’'']?|\d/)(\d\d)(?!\d)') ! xs:integer(h:text(.)) ! (. + (if (. < 50) then 2000 else 1900))
    else if ($full[2]) then $full
    else (
      $full,
      for $short in stretches:take($period, '\D*+\d{4}(?:/|' || $periods:to || ')', '\d\d$') ! xs:integer(h:text(.))
      return ($full + ($short - $full mod 100 + 100) mod 100)[. > $full and . < $full + 50]
    )
};
