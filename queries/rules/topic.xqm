(:~ The parts of a page that a heading or a label gives a topic. :)
module namespace topic = "urn:webgenre:rules:topic";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The sections and pairs that a word list names, each as far as it keeps to that topic. :)
declare function topic:titled($labelled as element()*, $list as xs:string) as item()* {
  outermost($labelled[h:is(@h:Label, $list)]) ! topic:own-part(., $list)[topic:has-substance(.)]
};

(:~ The sentences that hold a phrase of a word list; with one that ends in a colon, the list that it announces. :)
declare function topic:stated($lines as element()*, $list as xs:string) as item()* {
  for $line in $lines[@h:Words >= 4][not(@h:TagGroup = 'heading')][h:mentions(., $list)]
  let $sentences := $line//h:sentence
  let $announced := $line[ends-with(h:text(.), ':')]/following-sibling::*[@h:Words][1][@h:TagGroup = 'list']
  return
    if ($announced and count($sentences) < 3) then h:run($line, $announced)
    else (if ($sentences) then $sentences else $line[@h:Words <= 60])[h:mentions(., $list)][not(h:mentions(., 'PointsElsewhere'))]
};

(:~ Whether the nearest heading or label above a node mentions a phrase of a word list. :)
declare function topic:lies-under($node as element(), $list as xs:string) as xs:boolean {
  h:mentions($node/ancestor::*[@h:Label][1]/@h:Label, $list)
};

(:~ Headings of one rank are often set in different sizes, so a section may swallow the next topic. :)
declare %private function topic:own-part($labelled as element(), $list as xs:string) as item() {
  let $next := $labelled/h:section[h:mentions(@h:Label, 'HomepageTopic')][not(h:is(@h:Label, $list))][1]
  return if ($next) then h:run($labelled/*[@h:Words][1], $next/preceding-sibling::*[@h:Words][1]) else $labelled
};

(:~ A heading above a mere pointer, such as `For details click here`, is no module. :)
declare %private function topic:has-substance($part as item()) as xs:boolean {
  let $content := if ($part instance of element()) then $part[@h:Label] ! h:content(.) else tail(h:nodes($part))
  let $words := count(tokenize(h:text($content)))
  return $words > 0 and ($words > 25 or not(h:mentions(h:text($content), 'PointsElsewhere')))
};
