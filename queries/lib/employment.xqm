(:~ Where a page tells of its owner's post: in the card at their name, in a sentence about the present, or in their career. :)
module namespace employment = "urn:webgenre:lib:employment";

import module namespace h = "urn:webgenre:analysis";
import module namespace owners = "urn:webgenre:lib:owners" at "owners.xqm";
import module namespace periods = "urn:webgenre:lib:periods" at "periods.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $employment:card-lines := 7;
declare %private variable $employment:most-words := 24;
(:~ A university's menus may take some hundreds of lines before the page itself begins. :)
declare %private variable $employment:edge-lines := 600;
declare %private variable $employment:opening-lines := 30;

(:~ The short lines at each of the first few places where the owner's name heads something, or else those at the top. :)
declare function employment:cards($owner as xs:string, $lines as element()*, $within as function(*)) as array(element())* {
  let $edges := subsequence($lines, 1, $employment:edge-lines) | subsequence($lines, count($lines) - 30)
  let $shown := $edges[@h:Words > 0][not(ancestor::nav or $within(., ('publication', 'talk')))]
  let $words := owners:words($owner)
  let $places := for $line at $place in $shown where employment:opens-card($line, $words) return $place
  for $place in (subsequence($places, 1, 3), 1[empty($places)])
  let $below := subsequence($shown, $place + 1, 3 * $employment:card-lines)[not(employment:is-button(.))]
  let $prose := head(($shown[$place], $below)[@h:Words > $employment:most-words])
  let $end := head($below[employment:ends-card(., $words) or @h:Level and . >> $prose])
  return array {
    subsequence(($shown[$place], $below[not(. is $end or . >> $end)]), 1, $employment:card-lines)
      [@h:Words <= $employment:most-words][not(employment:is-sentence(.) or h:opens(., 'SomeoneElse'))][employment:is-current(.)]
  }
};

(:~ What the owner is said to be or do now: from a verb such as "I am" to the next, a turn to the past, or the full stop. :)
declare function employment:statements($owner as xs:string, $lines as element()*, $within as function(*)) as map(*)* {
  let $prose := subsequence($lines, 1, $employment:edge-lines)[@h:Words >= 4][@h:LinkDensity < 1][not($within(., ('publication', 'talk'))) or h:opens(., 'HoldsPost')]
  let $words := owners:words($owner)
  for $line in subsequence($prose, 1, $employment:opening-lines)[@h:Words <= 400][not(employment:is-news(.))]
  let $phrases := (
    h:stretches($line, h:phrases('HoldsPost')),
    $line[owners:words(.) = $words] ! h:stretches(., h:phrases('HasPost'))[employment:is-said-of(., $words)]
  )
  let $verbs := $phrases[not(?start - 1 = $phrases?end)]
  where exists($verbs)
  let $turns := h:stretches($line, '(?=\p{Ll})' || h:phrases('PastOrOthers'))?start
  let $ends := sort(($turns, $verbs?start, employment:sentence-bounds($line)))
  for $verb in $verbs
  for $rest in stretches:after($verb)
  order by db:node-pre($line), $verb?start
  return h:stretch($rest, 1, head($ends[. >= $verb?end]) - $rest?start)[
    employment:names-post(.) or h:mentions($verb, 'BelongsTo') or h:opens(., 'BelongsTo')
    or h:opens(., 'PostLead') and h:mentions(., 'WorksAt')
  ]
};

(:~ Whether a text names a post or a profession. :)
declare function employment:names-post($text as item()) as xs:boolean {
  h:mentions($text, 'OwnersPost') or h:mentions($text, 'Profession')
};

(:~ The entries of a career that last, and those under a heading such as "Current position". :)
declare function employment:ongoing($entries as item()*) as item()* {
  $entries[
    (some $line in h:lines(.) satisfies employment:lasts($line)) or head(h:above(.))[h:is(., 'CurrentPostLabel')]
  ][not(h:above(.)[h:mentions(., 'OtherExperience')])]
};

(:~ Whether the page's title or its headline is that of a CV. :)
declare function employment:is-headed-career($page as node(), $headings as element()*) as xs:boolean {
  some $text in (tokenize(head($page/html/head/title), '\s[-–—]\s|\|'), head($headings[self::h1])) satisfies h:is($text, 'CareerTitle')
};

(:~ Whether a line neither looks back nor speaks of someone else. The words in an organisation's name say nothing. :)
declare function employment:is-current($line as element()) as xs:boolean {
  let $said := text { string-join($line//text()[not(ancestor::h:span/@h:Kind = 'organisation')]) }
  return not(h:mentions($said, 'PastOrOthers'))
    and (h:mentions($said, 'OwnersPost') or not(h:opens($said, 'Degree') or h:mentions($said, 'PastStation')))
    and (not($line//h:span/@h:Kind = ('year', 'date')) or employment:lasts($line))
    and not($line/ancestor::*[@h:Label][1]/@h:Label[h:mentions(., 'PastOrOthers') or h:mentions(., 'PastStation')])
};

declare %private function employment:lasts($line as element()) as xs:boolean {
  some $period in $line[matches(., '\d')] ! periods:first(.) satisfies
    periods:is-ongoing(text { h:text($period) }) or h:mentions($line, 'Expected')
    or stretches:matches(stretches:after($period), '^[–—-] ?(?:$|[:)])')
};

declare %private function employment:opens-card($line as element(), $words as xs:string*) as xs:boolean {
  $line/@h:Words <= $employment:most-words and (
    let $opening := subsequence(owners:words($line), 1, count($words) + 3)
    return exists($words) and empty($words[not(. = $opening)]) and not($line/@h:Item and $line//h:span[@h:Kind = 'name'][2])
  )
};

(:~ Whether a line heads a chapter of the page, or the entry of another person. :)
declare %private function employment:ends-card($line as element(), $words as xs:string*) as xs:boolean {
  $line/@h:Level and h:is($line, 'ChapterTitle') and not(h:mentions($line, 'ContactFrame'))
  or $line//h:span[@h:Kind = 'name'][@h:Score >= 0.9][h:text(.) = h:text($line)][not(owners:words(.) = $words)]
};

declare %private function employment:is-sentence($line as element()) as xs:boolean {
  h:mentions($line, 'HoldsPost') or h:mentions($line, 'HasPost') or h:opens($line, 'SpeaksOfSelf')
};

(:~ Whether a line is a link of a menu, or a row of them. :)
declare %private function employment:is-button($line as element()) as xs:boolean {
  $line/@h:LinkDensity > 0.8 and not($line//h:span[not(a[2])]/@h:Kind = 'organisation' or $line/@h:Level)
  and ($line/@h:TotalLinkCount > 2 or not($line/descendant-or-self::a/@h:LinkType = 'external') or h:mentions($line, 'ProfileService'))
};

(:~ What was said in the present tense some years ago may no longer hold. :)
declare %private function employment:is-news($line as element()) as xs:boolean {
  exists($line/ancestor::*[@h:Label][1][h:is(@h:Label, 'NewsTitle')]) or stretches:matches($line, '^\W*+' || $periods:date)
};

(:~ Whether the subject of a verb in the third person is the owner: by name, or by a pronoun that opens the sentence. :)
declare %private function employment:is-said-of($verb as map(*), $words as xs:string*) as xs:boolean {
  let $start := max(employment:sentence-bounds($verb?node)[. <= $verb?start])
  let $before := h:stretch($verb?node, $start + 1, $verb?start - $start), $subject := owners:words($before)
  return reverse($subject)[position() <= 4] = $words and not(stretches:matches($before, '[''’]s '))
    or head(owners:words(stretches:after($verb))) = $words
    or count($subject) <= 2 and h:mentions($before, 'ThirdPerson') and not(h:mentions($verb?node, 'HoldsPost'))
};

(:~ Analysis leaves out a sentence that would split an element, but its neighbours still bound it. :)
declare %private function employment:sentence-bounds($line as element()) as xs:integer+ {
  0, $line//h:sentence ! stretches:place(., $line) ! (?start, ?end), string-length(h:text($line))
};
