(:~ Where a page's owner holds a post. :)
module namespace affiliation = "urn:webgenre:modules:affiliation";

import module namespace h = "urn:webgenre:analysis";
import module namespace employment = "urn:webgenre:lib:employment" at "../lib/employment.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The organisations that stand with the name, or with an address, as in a letterhead. :)
declare function affiliation:letterhead($identified as element()?, $lines as element()*) as element()* {
  let $below-name := $identified ! lines:from(., $lines, 7)
  let $postal := (for $line at $place in $lines where $line//h:span/@h:Kind = 'postalCode' return $place)[position() <= 2]
  let $above-address := $postal ! subsequence($lines, . - 4, 5)
  for $line in ($below-name | $above-address)[@h:Words <= 20]
  where not($line//h:sentence[contains(., '. ') or h:mentions(., 'SpeaksOfSelf')]) and affiliation:is-current($line)
  return $line//h:span[@h:Kind = 'organisation']
};

(:~ The organisations in sentences such as `I am a lecturer at …`, up to where they turn to the past or to others. :)
declare function affiliation:employers($lines as element()*) as item()* {
  for $sentence in employment:present($lines)[position() <= 3]
  for $part in employment:present-parts($sentence)
  let $spans := $sentence//h:span[@h:Kind = 'organisation'][h:start(., $sentence) = $part?start + 1 to $part?end]
  return if ($spans) then $spans else head(affiliation:named-after-post($part))
};

(:~ A name of any shape after a post, such as `Postdoc at ACME`. :)
declare function affiliation:named-after-post($line as item()) as map(*)* {
  let $word := '\p{Lu}[\p{L}\d&amp;-]+'
  return h:stretches($line, h:phrases('OwnersPost') || '[^.;]{0,60}? ' || h:phrases('WorksAt') || ' (' || $word || '(?: ' || $word || '){0,3})')
    [not(h:is(., 'DepartmentWord'))]
};

(:~ The organisations that have not been named before, without clubs. :)
declare function affiliation:unnamed($organisations as item()*, $found as function(*)) as item()* {
  let $known := head($organisations) ! $found(root(head(h:nodes(.))), 'affiliation') ! lower-case(h:text(.))
  for $organisation in $organisations
  group by $name := lower-case(h:text($organisation))
  where not($name = $known or h:mentions($name, 'ClubWord'))
  return head($organisation)
};

(:~ Whether a line neither looks back nor speaks of someone else. :)
declare function affiliation:is-current($line as element()) as xs:boolean {
  not(h:mentions($line, 'PastOrOthers')) and (not(h:opens($line, 'Degree')) or h:mentions($line, 'OwnersPost')) and
  not($line//h:span/@h:Kind = ('year', 'date')) and
  not($line/ancestor::*[@h:Label][1][h:mentions(@h:Label, 'PastOrOthers')])
};
