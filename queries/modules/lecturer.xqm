(:~ Who teaches a course. :)
module namespace lecturer = "urn:webgenre:modules:lecturer";

import module namespace h = "urn:webgenre:analysis";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The names after a label such as "Instructor", or before one. :)
declare function lecturer:labelled($lines as element()*) as item()* {
  labels:values($lines, 'LecturerLabel')[not(h:mentions(?node, 'AssistantWord'))] ! labels:persons(.),
  $lines[@h:Words <= 8][h:span][stretches:matches(., '[,(] ?' || h:phrases('LecturerLabel') || '\)?$')]/descendant::h:span[@h:Kind = 'name'][1]
};

(:~ The names that fill one of the opening lines, alone or with their titles. A textbook's authors are none. :)
declare function lecturer:at-title($lines as element()*) as element()* {
  let $line := head($lines[position() <= 8][@h:Words <= 14][not(h:pair or ancestor::*[@h:Label][1][h:is(@h:Label, 'MaterialsTitle')])][
    descendant::h:span[@h:Kind = ('name', 'honorific')][1][@h:Kind = 'honorific' or @h:Score > 0.8] ! (h:start(., ancestor::*[@h:Line][1]) = 1)
  ])
  return $line//h:span[@h:Kind = 'name']
};
