(:~ When a page or a post was published: dates in declarations, in its address and in its text. :)
module namespace publicationDate = "urn:webgenre:modules:publicationDate";

import module namespace h = "urn:webgenre:analysis";
import module namespace bylines = "urn:webgenre:lib:bylines" at "../lib/bylines.xqm";
import module namespace dates = "urn:webgenre:lib:dates" at "../lib/dates.xqm";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $publicationDate:classes := '(?<!up|candi|vali)date|datum|publish|posted|created|submitted|timestamp|meta|byline';
declare %private variable $publicationDate:meta-names := '(publish(ed)?|publication|issued?|pub)[-_.:]?(time|date|at)|date[-_.]?(published|issued)|\.issued$';

(:~ The first of the declarations that states a day. :)
declare function publicationDate:first($dates as item()*) as item()? {
  head($dates[dates:day(.)])
};

(:~ What meta elements and declared works give as the time of publication, the most usual first. :)
declare function publicationDate:declared($page as node()) as node()* {
  let $works := declarations:works($page)
  return (
    h:meta($page, ('article:published_time', 'citation_publication_date', 'citation_date')),
    h:property($works, 'datePublished'),
    root($page)/html/head/meta[(@name, @property, @itemprop)[matches(lower-case(.), $publicationDate:meta-names, 'j')]]/@content,
    h:property($works, 'dateCreated')
  )
};

(:~ The first of these dates, if it lies within a day of the stated one. Servers count in UTC, and readers in local time. :)
declare function publicationDate:local($stated as item()?, $dates as element()*) as element()? {
  for $day in $stated ! dates:day(.) ! xs:date(.)
  return head($dates)[abs(days-from-duration(xs:date(dates:day(.)) - $day)) <= 1]
};

(:~ The first of these dates that lies in the month of an address such as /2021/03/title. :)
declare function publicationDate:in-month-of($url as xs:string?, $dates as element()*) as element()? {
  for $month in head($url ! h:stretches(text { . }, '/((?:19|20)\d\d/[01]\d)/[^/]')) ! translate(h:text(.), '/', '-')
  return head($dates[starts-with(@h:Value, $month || '-')][ancestor::*[@h:Line][1]/@h:Words <= 40][not(margins:in-sidebar(.))])
};

(:~ The short lines that hold a date. :)
declare function publicationDate:lines($body as element(), $dates as element()*) as element()* {
  ($dates | $body//time)/ancestor-or-self::*[@h:Line][1][@h:Words <= 40]
};

(:~ The elements of the body that microdata or RDFa call the date of publication, unless they are a list's many. :)
declare function publicationDate:tagged($body as element()) as element()* {
  $body//*[@itemprop = 'datePublished' or contains(@property, 'dc:created')]
    [not(margins:in-remark(.) or margins:in-sidebar(.))][last() <= 2]
};

(:~ The day in an address such as /2021/03/14/title. :)
declare function publicationDate:in-url($url as xs:string?) as xs:string? {
  $url ! h:stretches(text { . }, '[/_-]((?:19|20)\d\d[/-]\d\d?[/-]\d\d?|20\d\d[01]\d[0-3]\d|\d\d-\d\d-20\d\d)(?:[/_.-]|$)')
    ! dates:day(.) => head()
};

(:~ The dates in these lines that markup or a word such as "posted" calls the date of a text. :)
declare function publicationDate:marked($lines as element()*) as element()* {
  for $date in dates:in-lines($lines)
  let $line := $date/ancestor-or-self::*[@h:Line][1]
  where $date/self::time or h:mentions($line, 'Published') or $line[@h:Words <= 20]/bylines:names-after-formula(.) => exists()
    or $date/ancestor::*[not(self::h:*)][position() <= 2][matches(@class, $publicationDate:classes, 'ij')]
  where not(publicationDate:is-other($date, $line) or margins:in-remark($line))
  return $date
};

(:~ The dates that stand nearly alone in one of these lines. :)
declare function publicationDate:bare($lines as element()*) as element()* {
  for $line in $lines[@h:Words <= 14]
  return dates:in-lines($line)[not(publicationDate:is-other(., $line) or margins:in-remark($line))]
};

(:~ The dates that follow a phrase of a word list, as in "Published on 3 May 2021". :)
declare function publicationDate:labelled($dates as element()*, $list as xs:string) as element()* {
  for $date in subsequence($dates, 1, 40)
  let $line := $date/ancestor::*[@h:Line][1][@h:Words <= 40]
  where $line and matches(publicationDate:before($date, $line), h:phrases($list) || '[^\d.]{0,30}$', 'j')
  where dates:day($date) and not(margins:in-remark($line))
  return $date
};

(:~ A date that opens a paragraph, as in "Bonn, 3. Mai 2021. Die …". :)
declare function publicationDate:opening($dates as element()*) as element()* {
  for $date in subsequence($dates, 1, 10)
  let $line := $date/ancestor::*[@h:Line][1]
  where $line/@h:Words >= 25 and matches(publicationDate:before($date, $line), '^\(?\p{Lu}[\p{L}/. -]{2,30}(, (den )?|,? \()$', 'j') and dates:day($date)
  return $date
};

(:~ Whether the page is mostly prose, and no list of dated things. :)
declare function publicationDate:is-essay($lines as element()*, $dates as element()*) as xs:boolean {
  count($dates[ancestor::*[@h:Line][1]/@h:Words <= 14]) <= 12 and sum($lines[@h:Words >= 25][@h:LinkDensity < 0.3]/@h:Words) >= 100
};

(:~ The date of a change, a deadline or an event. :)
declare %private function publicationDate:is-other($date as element(), $line as element()) as xs:boolean {
  matches(publicationDate:before($date, $line), '(?:' || h:phrases('Modified') || '|' || h:phrases('OtherDate') || ')\D{0,20}$', 'j')
  or matches($line, '\d\d ?(Uhr|[ap]m)? ?([-–]|bis|to) ?\d\d?([:.]\d\d| ?Uhr| ?[ap]m)([^\d.]|$)')
  or exists($date/ancestor-or-self::*[position() <= 3][matches(@class, 'event|termin', 'i') or @itemprop = ('startDate', 'endDate')])
};

declare %private function publicationDate:before($date as element(), $line as element()) as xs:string {
  string-join($line//text()[. << $date]) => replace('\s+', ' ') => replace('^ ', '')
};
