(:~ Where the text shows the page's authors. :)
module namespace byline = "urn:webgenre:modules:byline";

import module namespace h = "urn:webgenre:analysis";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The first of these short lines that shows one of the authors. :)
declare function byline:line($authors as xs:string*, $lines as element()*) as element()? {
  let $names := $authors ! lower-case(.)
  where exists($names)
  return head($lines[@h:Words <= 30][let $text := lower-case(.) return some $name in $names satisfies contains($text, $name)]
    [@h:Words <= 12 or not(h:sentence)][not(margins:in-remark(.) or descendant-or-self::h1)])
};

(:~ Where a line shows the authors' names. :)
declare function byline:names($authors as xs:string*, $line as element()) as item()* {
  let $text := lower-case(h:text($line))
  for $name in $authors ! lower-case(.)[contains($text, .)]
  return h:stretch($line, string-length(substring-before($text, $name)) + 1, string-length($name))
};
