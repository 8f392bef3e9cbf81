(:~ Questions and their answers. :)
module namespace exchange = "urn:webgenre:modules:exchange";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace markup = "urn:webgenre:lib:markup" at "../lib/markup.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The question of an exchange. :)
declare function exchange:question($exchange as item()) as element()? {
  head(h:lines($exchange)[@h:Words > 0])
};

(:~ All that follows the question. :)
declare function exchange:answer($exchange as item()) as item()? {
  let $rest := nodes:wrapper(exchange:question($exchange))/following-sibling::*[@h:Words > 0][1]
  return h:run($rest, if ($exchange instance of node()) then $exchange/*[@h:Words > 0][last()] else $exchange?last)
};

(:~ Whether a line opens with a question, after "Q:" or in bold, and goes on with the answer. :)
declare function exchange:is-run-in($line as element()) as xs:boolean {
  matches($line, '^[^?]{8,300}\?\s+\S.{8}') and not(exchange:is-answered-below($line)) and (
    h:opens($line, 'QuestionLabel') and matches($line, '^\W*\w+ ?\d*[:.)]')
    or (some $bold in head($line//*[self::b or self::strong]) satisfies matches($bold, '\?\s*$') and h:start($bold, $line) <= 5)
  )
};

(:~ Each question with what follows it, up to the next question or heading. Links within the page are no answer. :)
declare function exchange:with-answers($questions as element()*) as item()* {
  let $holds-question := nodes:among($questions/ancestor-or-self::*)
  for $question in $questions
  let $level := number(($question/ancestor-or-self::*[@h:TagGroup = 'heading']/@h:Level, 3)[1])
  let $ends := function($block) { $holds-question($block) or sections:has-heading($block, $level) }
  return sections:passage($question, $ends)[tail(h:lines(.))[@h:LinkDensity < 1 or .//a[not(starts-with(@href, '#'))]]]
};

(:~ Each line that holds a question and its answer, with what follows it up to the next such line, a heading, or what is taken. :)
declare function exchange:with-further-paragraphs($lines as element()*, $is-taken as function(element()) as xs:boolean) as item()* {
  let $holds-question := nodes:among($lines/ancestor-or-self::*)
  let $ends := function($block) { $holds-question($block) or $is-taken($block) or sections:has-heading($block, 7) }
  return $lines ! head((sections:passage(., $ends), .))
};

declare %private function exchange:is-answered-below($line as element()) as xs:boolean {
  matches(lines:next($line), '^\W{0,3}' || h:phrases('AnswerLabel') || ' ?\d{0,3} ?[:.)]', 'j')
};

declare function exchange:is-question($line as element()) as xs:boolean {
  not($line/ancestor-or-self::h1) and (
    matches($line, '\?[^\p{L}]{0,6}(\([^()]{0,80}\)\W{0,3})?$')
    or $line/@h:Words >= 3 and ($line/ancestor-or-self::summary or exchange:is-labelled($line) and not(exchange:is-run-in($line)))
  )
};

declare function exchange:is-labelled($line as element()) as xs:boolean {
  matches($line, '^\W{0,3}' || h:phrases('QuestionLabel') || ' ?\d{0,3} ?[:.)]', 'j')
};

(:~ Whether type, a label or its element sets a line off. :)
declare function exchange:stands-out($line as element()) as xs:boolean {
  $line/@h:Emphasis or $line/@h:FontScale > 1 or exchange:is-labelled($line) or exists(
    ($line/ancestor-or-self::*[@h:Words = $line/@h:Words] | $line/*)
      [@h:TagGroup = 'heading' or self::dt or self::summary or self::button or @aria-expanded or markup:is-called(., 'QuestionName')]
  )
};
