(:~ What the rules for records share, beside h:parts and h:above. :)
module namespace records = "urn:webgenre:lib:records";

import module namespace h = "urn:webgenre:analysis";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $records:year := '(?<!\d)(?:1[5-9]|20)\d\d(?!\d)';

(:~ A record's own year, which may stand within its venue, as in "Proceedings of the 2021 Conference". :)
declare function records:year($record as item()) as map(*)? {
  head((h:part($record, 'year'), h:parts($record, 'venue')) ! stretches:first(., $records:year))
};

(:~ For a record without a year, that of the nearest heading which has one year and no other. :)
declare function records:year-above($record as item()) as map(*)? {
  if (exists(records:year($record))) then ()
  else head(h:above($record)[matches(., '^\D{0,25}\d{4}\D{0,25}$')] ! stretches:first(., $records:year))
};

(:~ For a post without an organisation, the heading above if that names one. :)
declare function records:organisation-above($record as item()) as text()? {
  head(h:above($record))[empty(h:parts($record, 'organisation'))][h:mentions(., 'OrganisationHead')][not(h:is(., 'CareerTitle'))]
};

(:~ A part. A rule of the user's may match what is no record to analysis, and there a span of that kind stands in. :)
declare function records:part-or-span($target as item(), $label as xs:string) as item()? {
  if (h:confidence($target)) then h:part($target, $label) else head(h:nodes($target)//h:span[@h:Kind = $label])
};

(:~
 : A line that lists several records, as a stretch for each; any other record as it is. Each has one part labelled $key,
 : and opens with it, or with a part labelled $lead right before it.
 :)
declare function records:split($record as item(), $key as xs:string, $lead as xs:string) as item()* {
  let $keys := h:parts($record, $key)
  return if (empty($keys[2]) or exists(h:lines($record)[2])) then $record else
    let $line := head($keys)?node, $leads := h:parts($record, $lead)
    let $starts := for $part in $keys return min(($part?start, $leads[$part?start - ?end = (1, 2)]?start))
    for $start at $i in $starts
    let $end := ($starts[$i + 1], string-length(h:text($line)))[1]
    return stretches:until(h:stretch($line, $start + 1, $end - $start), ' (?:' || h:phrases('AndWord') || '|&amp;) ?$')
};
