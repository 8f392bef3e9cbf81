(:~ The prose that describes a subject. :)
module namespace description = "urn:webgenre:modules:description";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The text under a heading such as "Overview", or else the first paragraphs of prose. :)
declare function description:text($lines as element()*, $headings as element()*, $labelled as element()*) as item()? {
  let $titles := sections:titles($headings, $labelled, 'DescriptionTitle')[h:is(., 'DescriptionTitle')]
  let $headed := head(sections:under($titles, $lines, $headings)[sum(?2/@h:Words) > 12])
  return
    if (exists($headed)) then
      let $own := $headed?2[not(. >> $headed?2[@h:Level][position() > 1 or not(. is $headed?2[1])][1])][not(@h:Level)]
      return $own[1] ! sections:spanning(., $own[last()])
    else
      for $first in head($lines[description:is-prose(.)])
      let $block := $first/ancestor-or-self::*[position() <= 3][self::p or self::h:block][@h:Words < 400][1]
      let $opening := ($block, $first)[1]
      let $next := lines:next-blocks($opening, 8)
      let $stop := head($next[not(description:is-prose(.)) or descendant-or-self::*/@h:Level])
      return h:run($opening, ($opening, $next[not(. >> $stop or . is $stop)])[last()])
};

declare %private function description:is-prose($block as element()) as xs:boolean {
  $block/@h:Words >= 18 and $block/@h:LinkDensity < 0.5 and not($block/(@h:Level < 4 or self::li or .//h:span/@h:Kind = ('email', 'phone', 'time')))
  and stretches:matches($block, '^\P{Ll}')
  and not(h:opens($block, 'AsideOpening'))
};
