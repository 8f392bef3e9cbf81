(:~ Who teaches a course. :)
module namespace lecturer = "urn:webgenre:modules:lecturer";

import module namespace h = "urn:webgenre:analysis";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether a line ends as "Ada Roe (Instructor)" does. :)
declare function lecturer:ends-in-label($line as element()) as xs:boolean {
  stretches:matches($line, '[,(] ?' || h:phrases('LecturerLabel') || '\)?$')
};

(:~ The names that fill one of the opening lines, alone or with their titles. A textbook's authors are none. :)
declare function lecturer:at-title($lines as element()*) as element()* {
  let $line := head($lines[position() <= 8][@h:Words <= 14][not(h:pair or ancestor::*[@h:Label][1][h:is(@h:Label, 'MaterialsTitle')])][
    descendant::h:span[@h:Kind = ('name', 'honorific')][1][@h:Kind = 'honorific' or @h:Score > 0.8] ! (h:start(., ancestor::*[@h:Line][1]) = 1)
  ])
  return $line//h:span[@h:Kind = 'name']
};
