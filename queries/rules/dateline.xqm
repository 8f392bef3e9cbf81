(:~ When a page or a post was published: dates in declarations, in its address and in its text. :)
module namespace dateline = "urn:webgenre:rules:dateline";

import module namespace h = "urn:webgenre:analysis";
import module namespace byline = "urn:webgenre:rules:byline" at "byline.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $dateline:classes := '(?<!up|candi|vali)date|datum|publish|posted|created|submitted|timestamp|meta|byline';

(:~ The day, in ISO 8601, that a date span, a time element or a declaration states. :)
declare function dateline:day($date as item()) as xs:string? {
  head(
    for $stated in (
      if ($date instance of element()) then ($date/@datetime, $date/@content, $date/descendant-or-self::h:span[@h:Kind = 'date']/@h:Value) else (),
      h:text($date)
    )
    let $day := dateline:in-order($stated)
    where $day castable as xs:date and $day > '1990' and $day < '2100'
    return $day
  )
};

(:~ The first of the declarations that states a day. :)
declare function dateline:first($dates as item()*) as item()? {
  head($dates[dateline:day(.)])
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

declare %private function dateline:in-order($stated as xs:string) as xs:string? {
  let $numbers := subsequence(tokenize(replace($stated, '^(\d{4})(\d\d)(\d\d)(\D|$)', '$1-$2-$3 '), '\D+')[.], 1, 3)
  let $ordered :=
    if (matches($stated, '^\s*\d{4}([-/.]\d\d?[-/.]\d\d?|\d{4})(\D|$)')) then $numbers
    else if (matches($stated, '^\s*\d\d?[-.]\d\d?[-.]\d{4}')) then reverse($numbers)
    else ()
  where count($ordered) = 3
  return string-join($ordered ! (if (string-length() = 1) then '0' || . else .), '-')
};
