(:~ How a page opens. :)
module namespace greeting = "urn:webgenre:modules:greeting";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $greeting:most-words-before := 50;

(:~ The lines before the page's running text begins. Menus do not count. :)
declare function greeting:opening-lines($lines as element()*, $within as function(*)) as element()* {
  let $early := subsequence($lines, 1, 80)[@h:Position < 0.7][not(@h:Hidden)][@h:LinkDensity < 0.9][not($within(., 'navigation'))]
  return tail(fold-left($early, 0, function($so-far, $line) {
    head($so-far) + $line/@h:Words, tail($so-far), $line[head($so-far) <= $greeting:most-words-before]
  }))
};

(:~ Whether size, weight, capitals or centring set a line off. :)
declare function greeting:stands-out($line as element()) as xs:boolean {
  $line/@h:FontScale > 1 or exists($line/@h:Emphasis) or upper-case($line) = $line or exists($line//(blink, marquee)) or
  exists($line/ancestor-or-self::*[position() <= 4][
    self::center or self::blink or self::marquee or @h:TagGroup = 'heading' or lower-case(@align) = 'center'
  ])
};

(:~ A line, or the short heading that it is broken out of. :)
declare function greeting:whole($line as element()) as element() {
  ($line/ancestor::*[@h:TagGroup = 'heading'][@h:Words <= 12][1], $line)[1]
};
