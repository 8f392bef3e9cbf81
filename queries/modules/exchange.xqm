(:~ Questions and their answers. :)
module namespace exchange = "urn:webgenre:modules:exchange";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace markup = "urn:webgenre:lib:markup" at "../lib/markup.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $exchange:classes := 'question|frage|accordion|toggle|collaps|faq';

(:~ Each question that has a line of its own, with its answer. :)
declare function exchange:exchanges($lines as element()*) as item()* {
  let $declared := head($lines) ! h:property(h:things(., 'Question'), 'name') ! string()
  let $candidates := $lines[if (@h:Words <= 50) then exchange:is-question(.) or (exists($declared) and h:text(.) = $declared)
    else exchange:is-labelled(.) and not(exchange:is-run-in(.))]
  let $marked := $candidates[exchange:stands-out(.)]
  let $questions := if (2 * count($marked) >= count($candidates) or count($marked) > 2) then $marked else $candidates
  let $holds-question := nodes:among($questions/ancestor-or-self::*)
  for $question in $questions
  let $level := number(($question/ancestor-or-self::*[@h:TagGroup = 'heading']/@h:Level, 3)[1])
  let $ends := function($block) { $holds-question($block) or sections:has-heading($block, $level) }
  return sections:passage($question, $ends)[tail(h:lines(.))[@h:LinkDensity < 1 or .//a[not(starts-with(@href, '#'))]]]
};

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

declare %private function exchange:is-answered-below($line as element()) as xs:boolean {
  matches(lines:next($line), '^\W{0,3}' || h:phrases('AnswerLabel') || ' ?\d{0,3} ?[:.)]', 'j')
};

declare %private function exchange:is-question($line as element()) as xs:boolean {
  not($line/ancestor-or-self::h1) and (
    matches($line, '\?[^\p{L}]{0,6}(\([^()]{0,80}\)\W{0,3})?$')
    or $line/@h:Words >= 3 and ($line/ancestor-or-self::summary or exchange:is-labelled($line) and not(exchange:is-run-in($line)))
  )
};

declare %private function exchange:is-labelled($line as element()) as xs:boolean {
  matches($line, '^\W{0,3}' || h:phrases('QuestionLabel') || ' ?\d{0,3} ?[:.)]', 'j')
};

(:~ Where questions stand out, a plain line that asks something is part of an answer. :)
declare %private function exchange:stands-out($line as element()) as xs:boolean {
  $line/@h:Emphasis or $line/@h:FontScale > 1 or exchange:is-labelled($line) or exists(
    ($line/ancestor-or-self::*[@h:Words = $line/@h:Words] | $line/*)
      [@h:TagGroup = 'heading' or self::dt or self::summary or self::button or @aria-expanded or markup:is-called(., $exchange:classes)]
  )
};
