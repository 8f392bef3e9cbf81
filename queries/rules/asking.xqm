(:~ Questions and their answers. :)
module namespace asking = "urn:webgenre:rules:asking";

import module namespace h = "urn:webgenre:analysis";
import module namespace beside = "urn:webgenre:rules:beside" at "beside.xqm";
import module namespace template = "urn:webgenre:rules:template" at "template.xqm";
import module namespace outline = "urn:webgenre:rules:outline" at "outline.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $asking:classes := 'question|frage|accordion|toggle|collaps|faq';

(:~ Each question that has a line of its own, with its answer. :)
declare function asking:exchanges($lines as element()*) as item()* {
  let $declared := head($lines) ! h:property(h:things(., 'Question'), 'name') ! string()
  let $candidates := $lines[if (@h:Words <= 50) then asking:is-question(.) or (exists($declared) and h:text(.) = $declared)
    else asking:is-labelled(.) and not(asking:is-run-in(.))]
  let $marked := $candidates[asking:stands-out(.)]
  let $questions := if (2 * count($marked) >= count($candidates) or count($marked) > 2) then $marked else $candidates
  let $holds-question := template:among($questions/ancestor-or-self::*)
  for $question in $questions
  let $level := number(($question/ancestor-or-self::*[@h:TagGroup = 'heading']/@h:Level, 3)[1])
  let $ends := function($block) { $holds-question($block) or outline:has-heading($block, $level) }
  return outline:passage($question, $ends)[tail(h:lines(.))[@h:LinkDensity < 1 or .//a[not(starts-with(@href, '#'))]]]
};

(:~ The question of an exchange. :)
declare function asking:question($exchange as item()) as element()? {
  head(h:lines($exchange)[@h:Words > 0])
};

(:~ All that follows the question. :)
declare function asking:answer($exchange as item()) as item()? {
  let $rest := template:wrapper(asking:question($exchange))/following-sibling::*[@h:Words > 0][1]
  return h:run($rest, if ($exchange instance of node()) then $exchange/*[@h:Words > 0][last()] else $exchange?last)
};

(:~ Whether a line opens with a question, after "Q:" or in bold, and goes on with the answer. :)
declare function asking:is-run-in($line as element()) as xs:boolean {
  matches($line, '^[^?]{8,300}\?\s+\S.{8}') and not(asking:is-answered-below($line)) and (
    h:opens($line, 'QuestionLabel') and matches($line, '^\W*\w+ ?\d*[:.)]')
    or (some $bold in head($line//*[self::b or self::strong]) satisfies matches($bold, '\?\s*$') and h:start($bold, $line) <= 5)
  )
};

declare %private function asking:is-answered-below($line as element()) as xs:boolean {
  matches(beside:next-line($line), '^\W{0,3}' || h:phrases('AnswerLabel') || ' ?\d{0,3} ?[:.)]', 'j')
};

declare %private function asking:is-question($line as element()) as xs:boolean {
  not($line/ancestor-or-self::h1) and (
    matches($line, '\?[^\p{L}]{0,6}(\([^()]{0,80}\)\W{0,3})?$')
    or $line/@h:Words >= 3 and ($line/ancestor-or-self::summary or asking:is-labelled($line) and not(asking:is-run-in($line)))
  )
};

declare %private function asking:is-labelled($line as element()) as xs:boolean {
  matches($line, '^\W{0,3}' || h:phrases('QuestionLabel') || ' ?\d{0,3} ?[:.)]', 'j')
};

(:~ Where questions stand out, a plain line that asks something is part of an answer. :)
declare %private function asking:stands-out($line as element()) as xs:boolean {
  $line/@h:Emphasis or $line/@h:FontScale > 1 or asking:is-labelled($line) or exists(
    ($line/ancestor-or-self::*[@h:Words = $line/@h:Words] | $line/*)
      [@h:TagGroup = 'heading' or self::dt or self::summary or self::button or @aria-expanded or template:is-called(., $asking:classes)]
  )
};
