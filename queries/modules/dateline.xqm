(:~ Where the text shows the day of publication. :)
module namespace dateline = "urn:webgenre:modules:dateline";

import module namespace h = "urn:webgenre:analysis";
import module namespace dates = "urn:webgenre:lib:dates" at "../lib/dates.xqm";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Where the text shows a date: in these lines, or else in any of these spans. :)
declare function dateline:date($stated as xs:string?, $dates as element()*, $lines as element()*) as element()? {
  let $shown := (dates:in-lines($lines), $dates)
  for $day in ($stated ! dates:day(.), $shown[h:text(.) = $stated] ! dates:day(.))[1]
  return head($shown[dates:day(.) = $day][not(margins:in-remark(.))])
};
