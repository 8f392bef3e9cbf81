(:~ Where the text shows the page's authors. :)
module namespace byline = "urn:webgenre:modules:byline";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Where a line shows the authors' names. :)
declare function byline:names($authors as xs:string*, $line as element()) as item()* {
  let $text := lower-case(h:text($line))
  for $name in $authors ! lower-case(.)[contains($text, .)]
  return h:stretch($line, string-length(substring-before($text, $name)) + 1, string-length($name))
};
