(:~ The prose that describes a subject. :)
module namespace description = "urn:webgenre:modules:description";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A section's lines as one target, up to a heading that does not open them. :)
declare function description:up-to-subheading($lines as element()*) as item()? {
  let $subheading := head(tail($lines)[@h:Level])
  let $own := $lines[not(@h:Level or . >> $subheading)]
  return head($own) ! sections:spanning(., $own[last()])
};

(:~ A line's paragraph, with the paragraphs of prose that follow it. :)
declare function description:with-further-prose($line as element()) as item() {
  let $paragraph := $line/ancestor-or-self::*[position() <= 3][self::p or self::h:block][@h:Words < 400][1]
  let $opening := ($paragraph, $line)[1]
  let $next := lines:next-blocks($opening, 8)
  let $stop := head($next[not(description:is-prose(.)) or descendant-or-self::*/@h:Level])
  return h:run($opening, ($opening, $next[not(. >> $stop or . is $stop)])[last()])
};

declare function description:is-prose($block as element()) as xs:boolean {
  $block/@h:Words >= 18 and $block/@h:LinkDensity < 0.5 and not($block/(@h:Level < 4 or self::li or .//h:span/@h:Kind = ('email', 'phone', 'time')))
  and stretches:matches($block, '^\P{Ll}')
  and not(h:opens($block, 'AsideOpening'))
};
