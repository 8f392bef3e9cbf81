(:~ The day that a date in the text or in a declaration states. :)
module namespace dates = "urn:webgenre:lib:dates";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "lines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A span's day in ISO 8601, if its year is stated. :)
declare function dates:with-year($date as element()) as xs:string? {
  $date[@h:Kind = 'date']/@h:Value
};

(:~ Whether a sentence about applying or submitting leads to the date with a word such as "by". :)
declare function dates:is-deadline($date as element()) as xs:boolean {
  let $sentence := lines:sentence($date)
  return h:mentions($sentence, 'ApplicationWord')
    and stretches:matches(h:stretch($sentence, 1, h:start($date, $sentence)), h:phrases('DeadlineWord') || '\D{1,40}.$')
};

(:~ The day, in ISO 8601, that a date span, a time element or a declaration states. :)
declare function dates:day($date as item()) as xs:string? {
  head(
    for $stated in (
      if ($date instance of element()) then ($date/@datetime, $date/@content, $date/descendant-or-self::h:span[@h:Kind = 'date']/@h:Value, $date/@title) else (),
      h:text($date)
    )
    let $day := head((dates:in-digits($stated), dates:in-words($stated), dates:in-seconds($stated)))
    where $day castable as xs:date and $day > '1990' and $day < '2100'
    return $day
  )
};

(:~ The full dates in these lines: time elements, and date spans outside them. A range of days is no date of publication. :)
declare function dates:in-lines($lines as element()*) as element()* {
  $lines ! descendant-or-self::*[self::time or (@h:Kind = 'date' and not(ancestor::time | @h:End))][dates:day(.)]
};

declare %private function dates:in-digits($stated as xs:string) as xs:string? {
  let $numbers := subsequence(tokenize(replace($stated, '^(\d{4})(\d\d)(\d\d)(\D|$)', '$1-$2-$3 '), '\D+')[.], 1, 3)
  let $ordered :=
    if (matches($stated, '^\W*\d{4}([-/.]\d\d?[-/.]\d\d?|\d{4})(\D|$)')) then $numbers
    else if (matches($stated, '^\s*\d\d?[-.]\d\d?[-.]\d{4}')) then reverse($numbers)
    else ()
  where count($ordered) = 3
  return string-join($ordered ! (if (string-length() = 1) then '0' || . else .), '-')
};

(:~ As in "Mon Oct 11 14:57:21 CEST 2021" or "6. Oktober 2022". :)
declare %private function dates:in-words($stated as xs:string) as xs:string? {
  let $words := tokenize(replace(lower-case($stated[string-length() <= 50]), '\d+:[\d:]+|[+\-]\d{4}$', ' '), '[^\p{L}\d]+')
  let $month := head($words[matches(., h:phrases('MonthName'), 'j')] ! dates:month(.))
  let $days := $words[matches(., '^\d\d?' || h:phrases('OrdinalEnding') || '?$', 'j')], $years := $words[matches(., '^\d{4}$')]
  where $month and count($days) = 1 and count($years) = 1
  return dates:in-digits(string-join(($years, $month, replace($days, '\D', '')), '-'))
};

(:~ Unix time. :)
declare %private function dates:in-seconds($stated as xs:string) as xs:string? {
  $stated[matches(., '^1\d{9}$')] ! substring(string(xs:dateTime('1970-01-01T00:00:00') + xs:dayTimeDuration('PT' || . || 'S')), 1, 10)
};

declare %private function dates:month($name as xs:string) as xs:integer* {
  (1 to 12)[matches($name, h:phrases('MonthName.' || format-integer(., '00')), 'j')]
};
