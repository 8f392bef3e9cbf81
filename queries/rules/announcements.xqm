(:~
 : The particulars of an event or a post: dates, places, deadlines, employers and pay.
 :)
module namespace announcement = "urn:webgenre:rules:announcements";

import module namespace h = "urn:webgenre:analysis";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";
import module namespace fact = "urn:webgenre:rules:facts" at "facts.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $announcement:most-dates := 100;
declare %private variable $announcement:sum := '[$£€] ?\d++(?:[,.]\d++){0,3}k?|(?<![\d,.])\d++(?:[,.]\d++){0,3} ?(?:€|EUR|Euro|CHF|USD|GBP)';
declare %private variable $announcement:grade :=
  '(?:(?:' || h:phrases('PayScale') || ' ){1,2}(?:[EAW] ?)?(?:\d\d?[ab]?|[IV]{1,3}a?)|(?<!\w)E ?\d\d?(?=,? ' || h:phrases('PayScale') || ')|(?<!\w)W ?[123])(?!\w)'
  || '(?:,? ' || h:phrases('PayScale') || ')?';

(:~
 : The event's date, by the best evidence: a declaration, a label, the headline, a sentence that says it takes place,
 : a time of day beside it, or a short line. A date alone before the headline is that of the posting.
 :)
declare function announcement:date($lines as element()*, $headline as element()?) as element()? {
  let $dates := subsequence($lines//h:span[@h:Kind = ('date', 'day')], 1, $announcement:most-dates)
    [not(announcement:is-deadline(.) or announcement:line(.) ! h:mentions(., 'UpdateNote'))]
  let $after := $dates[not(. << $headline)]
  return head((
    fact:shown-day(head($lines) ! fact:declared(., 'Event', 'startDate'), $lines),
    fact:labelled($lines, 'DateLabel') ! fact:spans(., ('date', 'day')),
    $headline//h:span intersect $dates,
    $after[announcement:sentence(.) ! (h:mentions(., 'TakesPlace') or .//h:span/@h:Kind = 'time')],
    $after[announcement:line(.)/@h:Words <= 14],
    $after[position() = 1]
  ))
};

(:~ When the event begins: the labelled time, or else the one beside its date or in the next line. :)
declare function announcement:time($lines as element()*, $date as element()?) as element()? {
  head((
    fact:labelled($lines, 'DateLabel') ! fact:spans(., 'time'),
    fact:labelled($lines, 'MeetingLabel') ! fact:spans(., 'time'),
    $date ! (announcement:sentence(.), $lines[. >> $date][1][@h:Words <= 20])//h:span[@h:Kind = 'time']
  ))
};

(:~ The labelled or declared place, or else a hall or a room that is named near the date. :)
declare function announcement:place($lines as element()*, $date as element()?) as map(*)? {
  let $hall := '(?:\p{Lu}[\p{L}-]*+ ){0,3}(?=\p{Lu})' || h:phrases('PlaceWord') || '(?:,? (?:(?:der|des|of) )?[\p{Lu}\d][\p{L}\d/-]*+(?:\.\d++)?){0,4}'
  return head((
    fact:labelled($lines, 'PlaceLabel'),
    fact:shown(head($lines) ! fact:declared(., 'Event', 'location'), $lines[not(@h:Level)]),
    ($date ! announcement:line(.), $lines[. >> $date][position() <= 3][@h:Words <= 25], $lines[empty($date)][position() <= 8]) ! cut:first(., $hall),
    $date ! announcement:line(.)[@h:Words <= 14][not(.//h:span[@h:Kind = 'name']/@h:Score > 0.8)]
      //h:span[@h:Kind = ('organisation', 'city')] ! cut:whole(.)
  ))
};

(:~ The declared and the labelled speakers, or else the titled names of a programme, or else a name beside the headline. :)
declare function announcement:speakers($lines as element()*, $headline as element()?) as item()* {
  let $declared := fact:shown(head($lines) ! fact:declared(., 'Event', 'performer'), $lines)
  let $labelled := fact:labelled($lines, 'SpeakerLabel') ! fact:persons(.)
  let $named := $lines[h:mentions(., 'SpeakerLabel')] ! cut:take(., '.*?' || h:phrases('SpeakerLabel') || ' ', '.{1,70}') ! fact:spans(., 'name')[1]
  let $titled := $lines[. >> $headline][@h:Words <= 14][*[1]/@h:Kind = 'honorific'][not(ancestor::*[@h:Label][1][h:mentions(@h:Label, 'HostLabel')])]
    /h:span[@h:Kind = 'name'][1]
  return
    if (exists($declared)) then $declared
    else if (exists($labelled) or exists($named)) then ($labelled, $named)
    else if ($titled[2]) then $titled
    else head(
      $lines[not(. << $headline)][position() <= 5][@h:Words <= 14][not(contains(., '/') or contains(., '©'))]
        //h:span[@h:Kind = 'name'][@h:Score > 0.7][h:start(., announcement:line(.)) = 1 or preceding-sibling::*[1]/@h:Kind = 'honorific']
    )
};

(:~ The last days for applications or submissions. Of a period, that is its end. :)
declare function announcement:deadlines($lines as element()*) as element()* {
  fact:shown-day(head($lines) ! fact:declared(., 'JobPosting', 'validThrough'), $lines)
  | fact:labelled($lines, 'DeadlineWord') ! fact:spans(., ('date', 'day'))[last()]
  | $lines//h:span[@h:Kind = ('date', 'day')][announcement:is-deadline(.)]
};

(:~ The declared or labelled employer, or else the organisation that offers the post or is named first. :)
declare function announcement:employer($lines as element()*) as item()? {
  let $organisations := $lines//h:span[@h:Kind = 'organisation']
  return head((
    fact:shown(head($lines) ! fact:declared(., 'JobPosting', 'hiringOrganization'), $lines),
    fact:labelled($lines, 'EmployerLabel'),
    $organisations[h:mentions(announcement:sentence(.), 'OffersPost')],
    $organisations
  ))
};

(:~ A grade of a pay scale, or else the labelled pay. :)
declare function announcement:pay($lines as element()*) as map(*)? {
  let $sums := '(?:' || $announcement:sum || ')(?: ?(?:[–-]|to|bis) ?(?:' || $announcement:sum || '))?'
  return head((
    $lines[matches(., '[\dI]')] ! cut:first(., $announcement:grade),
    fact:labelled($lines, 'PayLabel') ! (cut:first(., $sums), .),
    $lines[h:mentions(., 'PayLabel')] ! cut:first(., $sums)
  ))
};

(:~ A day in ISO 8601, if its year is stated. :)
declare function announcement:day($date as element()) as xs:string? {
  $date[@h:Kind = 'date']/@h:Value
};

(:~ The last day of an event that takes several. :)
declare function announcement:last-day($date as element(), $lines as element()*) as xs:string? {
  head(($date/@h:End, (fact:labelled($lines, 'EndLabel') ! fact:spans(., 'date'))/@h:Value[. > $date/@h:Value]))
};

declare %private function announcement:is-deadline($date as element()) as xs:boolean {
  let $sentence := announcement:sentence($date)
  return h:mentions($sentence, 'ApplicationWord')
    and cut:matches(h:stretch($sentence, 1, h:start($date, $sentence)), h:phrases('DeadlineWord') || '\D{1,40}.$')
};

declare %private function announcement:line($span as element()) as element() {
  $span/ancestor::*[@h:Line][1]
};

declare %private function announcement:sentence($span as element()) as element() {
  $span/ancestor::*[self::h:sentence or @h:Line][1]
};
