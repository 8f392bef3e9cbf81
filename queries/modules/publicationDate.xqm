(:~ When a page or a post was published: dates in declarations, in its URL and in its text. :)
module namespace publicationDate = "urn:webgenre:modules:publicationDate";

import module namespace h = "urn:webgenre:analysis";
import module namespace bylines = "urn:webgenre:lib:bylines" at "../lib/bylines.xqm";
import module namespace dates = "urn:webgenre:lib:dates" at "../lib/dates.xqm";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";
import module namespace markup = "urn:webgenre:lib:markup" at "../lib/markup.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $publicationDate:meta-names := '(publish(ed)?|publication|issued?|pub)[-_.:]?(time|date|at)|date[-_.]?(published|issued)|\.issued$';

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

(:~ The short lines that hold a date. :)
declare function publicationDate:dated-lines($body as element(), $dates as element()*) as element()* {
  ($dates | $body//time)/ancestor-or-self::*[@h:Line][1][@h:Words <= 40]
};

(:~ The dates in these lines that markup or a word such as "posted" calls the date of a text. :)
declare function publicationDate:announced($lines as element()*) as element()* {
  for $date in dates:in-lines($lines)
  let $line := lines:of($date)
  where $date/self::time or h:mentions($line, 'Published') or $line[@h:Words <= 20]/bylines:names-after-formula(.) => exists()
    or $date/ancestor::*[not(self::h:*)][position() <= 2][markup:says(@class, 'DateName')]
  where not(publicationDate:is-other($date, $line) or margins:in-remark($line))
  return $date
};

(:~ The dates that stand nearly alone in one of these lines. :)
declare function publicationDate:alone($lines as element()*) as element()* {
  for $line in $lines[@h:Words <= 14]
  return dates:in-lines($line)[not(publicationDate:is-other(., $line) or margins:in-remark($line))]
};

(:~ The dates that follow a phrase of a word list, as in "Published on 3 May 2021". :)
declare function publicationDate:after-label($dates as element()*, $list as xs:string) as element()* {
  for $date in subsequence($dates, 1, 40)
  let $line := lines:of($date)[@h:Words <= 40]
  where $line and matches(publicationDate:before($date, $line), h:phrases($list) || '[^\d.]{0,30}$', 'j')
  where dates:day($date) and not(margins:in-remark($line))
  return $date
};

(:~ The day in a URL such as /2021/03/14/title. :)
declare function publicationDate:in-url($page as document-node()) as xs:string? {
  let $day := '[/_-]((?:19|20)\d\d[/-]\d\d?[/-]\d\d?|20\d\d[01]\d[0-3]\d|\d\d-\d\d-20\d\d)(?:[/_.-]|$)'
  return head($page/html/@h:Url ! h:stretches(text { . }, $day) ! dates:day(.))
};

(:~ The month, in ISO 8601, in a URL such as /2021/03/title. :)
declare function publicationDate:month-in-url($page as document-node()) as xs:string? {
  head($page/html/@h:Url ! h:stretches(text { . }, '/((?:19|20)\d\d/[01]\d)/[^/]')) ! translate(h:text(.), '/', '-')
};

(:~ Whether only a place stands before the date in its line, as in "Bonn, 3 May 2021. The …". :)
declare function publicationDate:follows-place($date as element()) as xs:boolean {
  let $place := '^\(?\p{Lu}[\p{L}/. -]{2,30}(, (' || h:phrases('Determiner') || ' )?|,? \()$'
  return matches(publicationDate:before($date, lines:of($date)), $place, 'j')
};

(:~ The date of a change, a deadline or an event. :)
declare %private function publicationDate:is-other($date as element(), $line as element()) as xs:boolean {
  let $label := '(?:' || h:phrases('Modified') || '|' || h:phrases('OtherDate') || ')\D{0,20}$'
  let $hour := h:phrases('HourWord')
  let $hours := '\d\d ?' || $hour || '? ?([-–]|' || h:phrases('RangeWord') || ') ?\d\d?([:.]\d\d| ?' || $hour || ')([^\d.]|$)'
  return matches(publicationDate:before($date, $line), $label, 'j') or matches($line, $hours, 'j')
    or $date/ancestor-or-self::*[position() <= 3][markup:says(@class, 'EventName') or @itemprop = ('startDate', 'endDate')]
};

declare %private function publicationDate:before($date as element(), $line as element()) as xs:string {
  string-join($line//text()[. << $date]) => replace('\s+', ' ') => replace('^ ', '')
};
