(:~ The post that a page's owner holds, and where. :)
module namespace employment = "urn:webgenre:rules:employment";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The post that the owner holds: stated in or just below the line of the name, or else in a sentence about the present. :)
declare function employment:position($identified as element(), $lines as element()*) as item()? {
  let $post := '(?:' || h:phrases('PostModifier') || '[ .-]+){0,3}' || h:phrases('OwnersPost')
  let $field := '(?: (?:of|für|for) \p{Lu}[\p{L}-]+(?: (?:and |und |&amp; )?\p{Lu}[\p{L}-]+){0,3})?'
  let $near := employment:lines-from($identified, $lines, 4)[@h:Words <= 14][not(.//h:span/@h:Kind = ('year', 'date'))]
  return head((
    $near[not(h:mentions(., 'SomeoneElse') or h:mentions(., 'SpeaksOfSelf'))] ! h:stretches(., '(' || $post || $field || ')'),
    employment:lines-from($identified, $lines, 1) ! h:stretches(., '^\Q' || h:text($identified) || '\E ?[,:|–-] (' || $post || $field || ')'),
    for $sentence in head(employment:present($lines))
    return employment:present-parts($sentence) ! h:stretches(., '(' || $post || $field || ')')
  ))
};

(:~ The organisations that stand with the name, or with an address, as in a letterhead. :)
declare function employment:letterhead($identified as element()?, $lines as element()*) as element()* {
  let $below-name := $identified ! employment:lines-from(., $lines, 7)
  let $postal := (for $line at $place in $lines where $line//h:span/@h:Kind = 'postalCode' return $place)[position() <= 2]
  let $above-address := $postal ! subsequence($lines, . - 4, 5)
  for $line in ($below-name | $above-address)[@h:Words <= 20]
  where not($line//h:sentence[contains(., '. ') or h:mentions(., 'SpeaksOfSelf')]) and employment:is-current($line)
  return $line//h:span[@h:Kind = 'organisation']
};

(:~ The organisations in sentences such as `I am a lecturer at …`, up to where they turn to the past or to others. :)
declare function employment:employers($lines as element()*) as item()* {
  for $sentence in employment:present($lines)[position() <= 3]
  for $part in employment:present-parts($sentence)
  let $spans := $sentence//h:span[@h:Kind = 'organisation'][h:start(., $sentence) = $part?start + 1 to $part?end]
  return if ($spans) then $spans else head(employment:named-after-post($part))
};

(:~ A name of any shape after a post, such as `Postdoc at ACME`. :)
declare function employment:named-after-post($line as item()) as map(*)* {
  let $word := '\p{Lu}[\p{L}\d&amp;-]+'
  return h:stretches($line, h:phrases('OwnersPost') || '[^.;]{0,60}? ' || h:phrases('WorksAt') || ' (' || $word || '(?: ' || $word || '){0,3})')
    [not(h:is(., 'DepartmentWord'))]
};

(:~ The organisations that have not been named before, without clubs. :)
declare function employment:unnamed($organisations as item()*, $found as function(*)) as item()* {
  let $known := head($organisations) ! $found(root(head(h:nodes(.))), 'affiliation') ! lower-case(h:text(.))
  for $organisation in $organisations
  group by $name := lower-case(h:text($organisation))
  where not($name = $known or h:mentions($name, 'ClubWord'))
  return head($organisation)
};

(:~ Whether a line neither looks back nor speaks of someone else. :)
declare function employment:is-current($line as element()) as xs:boolean {
  not(h:mentions($line, 'PastOrOthers')) and (not(h:opens($line, 'Degree')) or h:mentions($line, 'OwnersPost')) and
  not($line//h:span/@h:Kind = ('year', 'date')) and
  not($line/ancestor::*[@h:Label][1][h:mentions(@h:Label, 'PastOrOthers')])
};

(:~ The line that holds a node, and some lines after it. :)
declare function employment:lines-from($node as element(), $lines as element()*, $count as xs:integer) as element()* {
  let $line := ($node/ancestor-or-self::*[@h:Line][1], h:lines($node))[1]
  return subsequence($lines[not(. << $line)], 1, $count)
};

(:~ Sentences in which someone holds a post. The owner's come early. :)
declare %private function employment:present($lines as element()*) as element()* {
  for $line in subsequence($lines[@h:Words >= 5], 1, 25)
  where h:mentions($line, 'HoldsPost')
  return (if ($line//h:sentence) then $line//h:sentence else $line)[h:mentions(., 'HoldsPost')]
};

(:~ Such a sentence from each of its verbs up to where it turns to the past or to others. :)
declare %private function employment:present-parts($sentence as element()) as map(*)* {
  let $turns := (h:stretches($sentence, h:phrases('PastOrOthers'))?start, string-length(h:text($sentence)))
  for $from in h:stretches($sentence, h:phrases('HoldsPost'))?start
  let $to := head($turns[. > $from])
  return h:stretch($sentence, $from + 1, $to - $from)
};
