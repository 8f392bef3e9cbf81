(:~ When a page or a post was published: dates in declarations, in its address and in its text. :)
module namespace dateline = "urn:webgenre:rules:dateline";

import module namespace h = "urn:webgenre:analysis";
import module namespace declared = "urn:webgenre:rules:declared" at "declared.xqm";
import module namespace byline = "urn:webgenre:rules:byline" at "byline.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $dateline:classes := '(?<!up|candi|vali)date|datum|publish|posted|created|submitted|timestamp|meta|byline';
declare %private variable $dateline:meta-names := '(publish(ed)?|publication|issued?|pub)[-_.:]?(time|date|at)|date[-_.]?(published|issued)|\.issued$';
declare %private variable $dateline:months := map:merge(
  for $month in 1 to 12, $language in ('en', 'de')
  let $name := format-date(xs:date('2000-' || format-integer($month, '00') || '-01'), '[Mn]', $language, (), ())
  return map:entry(substring($name, 1, 3), $month)
);

(:~ The day, in ISO 8601, that a date span, a time element or a declaration states. :)
declare function dateline:day($date as item()) as xs:string? {
  head(
    for $stated in (
      if ($date instance of element()) then ($date/@datetime, $date/@content, $date/descendant-or-self::h:span[@h:Kind = 'date']/@h:Value, $date/@title) else (),
      h:text($date)
    )
    let $day := head((dateline:in-digits($stated), dateline:in-words($stated), dateline:in-seconds($stated)))
    where $day castable as xs:date and $day > '1990' and $day < '2100'
    return $day
  )
};

(:~ The first of the declarations that states a day. :)
declare function dateline:first($dates as item()*) as item()? {
  head($dates[dateline:day(.)])
};

(:~ What meta elements and declared works give as the time of publication, the most usual first. :)
declare function dateline:declared($page as node()) as node()* {
  let $works := declared:works($page)
  return (
    h:meta($page, ('article:published_time', 'citation_publication_date', 'citation_date')),
    h:property($works, 'datePublished'),
    root($page)/html/head/meta[(@name, @property, @itemprop)[matches(lower-case(.), $dateline:meta-names, 'j')]]/@content,
    h:property($works, 'dateCreated')
  )
};

(:~ The first of these dates, if it lies within a day of the stated one. Servers count in UTC, and readers in local time. :)
declare function dateline:local($stated as item()?, $dates as element()*) as element()? {
  for $day in $stated ! dateline:day(.) ! xs:date(.)
  return head($dates)[abs(days-from-duration(xs:date(dateline:day(.)) - $day)) <= 1]
};

(:~ The first of these dates that lies in the month of an address such as /2021/03/title. :)
declare function dateline:in-month-of($url as xs:string?, $dates as element()*) as element()? {
  for $month in head($url ! h:stretches(text { . }, '/((?:19|20)\d\d/[01]\d)/[^/]')) ! translate(h:text(.), '/', '-')
  return head($dates[starts-with(@h:Value, $month || '-')][ancestor::*[@h:Line][1]/@h:Words <= 40][not(byline:is-marginal(.))])
};

(:~ The short lines that hold a date. :)
declare function dateline:lines($body as element(), $dates as element()*) as element()* {
  ($dates | $body//time)/ancestor-or-self::*[@h:Line][1][@h:Words <= 40]
};

(:~ The elements of the body that microdata or RDFa call the date of publication, unless they are a list's many. :)
declare function dateline:tagged($body as element()) as element()* {
  $body//*[@itemprop = 'datePublished' or contains(@property, 'dc:created')]
    [not(byline:is-elsewhere(.) or byline:is-marginal(.))][last() <= 2]
};

(:~ The day in an address such as /2021/03/14/title. :)
declare function dateline:in-address($url as xs:string?) as xs:string? {
  $url ! h:stretches(text { . }, '[/_-]((?:19|20)\d\d[/-]\d\d?[/-]\d\d?|20\d\d[01]\d[0-3]\d|\d\d-\d\d-20\d\d)(?:[/_.-]|$)')
    ! dateline:day(.) => head()
};

(:~ The full dates in these lines: time elements, and date spans outside them. A range of days is no date of publication. :)
declare function dateline:dates($lines as element()*) as element()* {
  $lines ! descendant-or-self::*[self::time or (@h:Kind = 'date' and not(ancestor::time | @h:End))][dateline:day(.)]
};

(:~ The dates in these lines that markup or a word such as "posted" calls the date of a text. :)
declare function dateline:marked($lines as element()*) as element()* {
  for $date in dateline:dates($lines)
  let $line := $date/ancestor-or-self::*[@h:Line][1]
  where $date/self::time or h:mentions($line, 'Published') or $line[@h:Words <= 20]/byline:worded(.) => exists()
    or $date/ancestor::*[not(self::h:*)][position() <= 2][matches(@class, $dateline:classes, 'ij')]
  where not(dateline:is-other($date, $line) or byline:is-elsewhere($line))
  return $date
};

(:~ The dates that stand nearly alone in one of these lines. :)
declare function dateline:bare($lines as element()*) as element()* {
  for $line in $lines[@h:Words <= 14]
  return dateline:dates($line)[not(dateline:is-other(., $line) or byline:is-elsewhere($line))]
};

(:~ The dates that follow a phrase of a word list, as in "Published on 3 May 2021". :)
declare function dateline:labelled($dates as element()*, $list as xs:string) as element()* {
  for $date in subsequence($dates, 1, 40)
  let $line := $date/ancestor::*[@h:Line][1][@h:Words <= 40]
  where $line and matches(dateline:before($date, $line), h:phrases($list) || '[^\d.]{0,30}$', 'j')
  where dateline:day($date) and not(byline:is-elsewhere($line))
  return $date
};

(:~ A date that opens a paragraph, as in "Bonn, 3. Mai 2021. Die …". :)
declare function dateline:opening($dates as element()*) as element()* {
  for $date in subsequence($dates, 1, 10)
  let $line := $date/ancestor::*[@h:Line][1]
  where $line/@h:Words >= 25 and matches(dateline:before($date, $line), '^\(?\p{Lu}[\p{L}/. -]{2,30}(, (den )?|,? \()$', 'j') and dateline:day($date)
  return $date
};

(:~ Where the text shows a date: in these lines, or else in any of these spans. :)
declare function dateline:showing($stated as xs:string?, $dates as element()*, $lines as element()*) as element()? {
  let $shown := (dateline:dates($lines), $dates)
  for $day in ($stated ! dateline:day(.), $shown[h:text(.) = $stated] ! dateline:day(.))[1]
  return head($shown[dateline:day(.) = $day][not(byline:is-elsewhere(.))])
};

(:~ Whether the page is mostly prose, and no list of dated things. :)
declare function dateline:is-essay($lines as element()*, $dates as element()*) as xs:boolean {
  count($dates[ancestor::*[@h:Line][1]/@h:Words <= 14]) <= 12 and sum($lines[@h:Words >= 25][@h:LinkDensity < 0.3]/@h:Words) >= 100
};

(:~ The date of a change, a deadline or an event. :)
declare %private function dateline:is-other($date as element(), $line as element()) as xs:boolean {
  matches(dateline:before($date, $line), '(?:' || h:phrases('Modified') || '|' || h:phrases('OtherDate') || ')\D{0,20}$', 'j')
  or matches($line, '\d\d ?(Uhr|[ap]m)? ?([-–]|bis|to) ?\d\d?([:.]\d\d| ?Uhr| ?[ap]m)([^\d.]|$)')
  or exists($date/ancestor-or-self::*[position() <= 3][matches(@class, 'event|termin', 'i') or @itemprop = ('startDate', 'endDate')])
};

declare %private function dateline:before($date as element(), $line as element()) as xs:string {
  string-join($line//text()[. << $date]) => replace('\s+', ' ') => replace('^ ', '')
};

declare %private function dateline:in-digits($stated as xs:string) as xs:string? {
  let $numbers := subsequence(tokenize(replace($stated, '^(\d{4})(\d\d)(\d\d)(\D|$)', '$1-$2-$3 '), '\D+')[.], 1, 3)
  let $ordered :=
    if (matches($stated, '^\W*\d{4}([-/.]\d\d?[-/.]\d\d?|\d{4})(\D|$)')) then $numbers
    else if (matches($stated, '^\s*\d\d?[-.]\d\d?[-.]\d{4}')) then reverse($numbers)
    else ()
  where count($ordered) = 3
  return string-join($ordered ! (if (string-length() = 1) then '0' || . else .), '-')
};

(:~ As in "Mon Oct 11 14:57:21 CEST 2021" or "6. Oktober 2022". :)
declare %private function dateline:in-words($stated as xs:string) as xs:string? {
  let $words := tokenize(replace(lower-case($stated[string-length() <= 50]), '\d+:[\d:]+|[+\-]\d{4}$', ' '), '[^\p{L}\d]+')
  let $month := head($words[not(matches(., '\d'))] ! $dateline:months(substring(., 1, 3)))
  let $days := $words[matches(., '^\d\d?(st|nd|rd|th)?$')], $years := $words[matches(., '^\d{4}$')]
  where $month and count($days) = 1 and count($years) = 1
  return dateline:in-digits(string-join(($years, $month, replace($days, '\D', '')), '-'))
};

(:~ Unix time. :)
declare %private function dateline:in-seconds($stated as xs:string) as xs:string? {
  $stated[matches(., '^1\d{9}$')] ! substring(string(xs:dateTime('1970-01-01T00:00:00') + xs:dayTimeDuration('PT' || . || 'S')), 1, 10)
};
