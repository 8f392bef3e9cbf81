(:~ Whose page this is, and where that person works. :)
module namespace owner = "urn:webgenre:rules:owner";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $owner:candidates := 40;
declare %private variable $owner:convincing := 3;

(:~ Of a page's name-like phrases, the one that the page is most likely about. :)
declare function owner:name($names as element()*, $lines as element()*, $within as function(*)) as element()? {
  for $root in head($names)/root()
  let $in-heading := h:text(owner:named-in-heading($lines))[.]
  let $clues := map {
    'title': owner:words((($root//title)[1], $in-heading)),
    'title-names': (($root//title)[1]/@h:Name, $in-heading),
    'declared': owner:words((h:meta($root, ('author', 'og:title', 'og:site_name')), h:property(h:things($root, 'Person'), 'name'))),
    'accounts': owner:accounts($root)
  }
  let $likely := $names[@h:Score >= 0.2][not(@h:Partial)]
  return head(
    for $name at $place in (subsequence($likely, 1, $owner:candidates), reverse(subsequence($likely, $owner:candidates + 1))[position() <= 3])
    let $weight := owner:weight($name, $place, $clues, $within)
    where $weight >= $owner:convincing
    order by $weight descending
    return $name
  )
};

(:~ A name with the titles around it: its whole line, if that holds nothing else. :)
declare function owner:with-titles($name as element()) as item() {
  let $line := owner:line($name)
  let $text := h:text($line)
  let $place := function($span) { let $start := h:start($span, $line) return [$start, $start + string-length(h:text($span))] }
  let $own := $place($name)
  let $titles := $line//h:span[@h:Kind = 'honorific'] ! $place(.)
  let $start := min(($own?1, $titles[$own?1 - ?2 = (0, 1)]?1))
  let $end := max(($own?2, $titles[?1 - $own?2 = (0, 1, 2)]?2))
  let $rest := substring($text, 1, $start - 1) || substring($text, $end)
  return if (matches($rest, '[\p{L}\d]')) then h:stretch($line, $start, $end - $start) else $line
};

(:~ The name that the title gives, where the text repeats it although it does not look like one, or is set in two lines. :)
declare function owner:named-in-title($root as node(), $blocks as element()*) as item()? {
  head(
    for $name in owner:title-names($root)
    where contains($name, ' ') or h:mentions(($root//title)[1], 'PageWord')
    let $pattern := '(?iu)(?<!\p{L})(\Q' || $name || '\E)(?!\p{L})'
    let $holders := subsequence($blocks, 1, 300)[@h:Words <= 40][contains(lower-case(h:text(.)), lower-case($name))]
    return head(innermost($holders) ! h:stretches(., $pattern))
  )
};

(:~ The `Ada` of a heading such as `Ada's Home Page` or `Homepage von Ada`. :)
declare function owner:named-in-heading($lines as element()*) as item()? {
  let $name := '(\p{Lu}[\p{L}.-]+(?: \p{Lu}[\p{L}.-]+){0,2})'
  let $opening := '(?:^|' || h:phrases('WelcomeTo') || ' )(?!' || h:phrases('Greeting') || ')'
  return head(
    for $line in subsequence($lines, 1, 8)[@h:Words <= 12]
    for $pattern in (
      $opening || $name || '[''’`]s? (?:\p{L}+ ){0,2}' || h:phrases('PageWord'),
      h:phrases('PageWord') || ' ' || h:phrases('PageOf') || ' ' || $name,
      h:phrases('NamesOneself') || ' ' || $name
    )
    return h:stretches($line, $pattern)[not(h:mentions(., 'NoPersonsName'))]
  )
};

(:~ The post that the owner holds: stated in or just below the line of the name, or else in a sentence about the present. :)
declare function owner:position($identified as element(), $lines as element()*) as item()? {
  let $post := '(?:' || h:phrases('PostModifier') || '[ .-]+){0,3}' || h:phrases('OwnersPost')
  let $field := '(?: (?:of|für|for) \p{Lu}[\p{L}-]+(?: (?:and |und |&amp; )?\p{Lu}[\p{L}-]+){0,3})?'
  let $near := owner:lines-from($identified, $lines, 4)[@h:Words <= 14][not(.//h:span/@h:Kind = ('year', 'date'))]
  return head((
    $near[not(h:mentions(., 'SomeoneElse') or h:mentions(., 'SpeaksOfSelf'))] ! h:stretches(., '(' || $post || $field || ')'),
    for $sentence in head(owner:present($lines))
    return owner:present-parts($sentence) ! h:stretches(., '(' || $post || $field || ')')
  ))
};

(:~ The organisations that stand with the name, or with an address, as in a letterhead. :)
declare function owner:letterhead($identified as element()?, $lines as element()*) as element()* {
  let $below-name := $identified ! owner:lines-from(., $lines, 7)
  let $postal := (for $line at $place in $lines where $line//h:span/@h:Kind = 'postalCode' return $place)[position() <= 2]
  let $above-address := $postal ! subsequence($lines, . - 4, 5)
  for $line in ($below-name | $above-address)[@h:Words <= 20]
  where not($line//h:sentence[contains(., '. ') or h:mentions(., 'SpeaksOfSelf')]) and owner:is-current($line)
  return $line//h:span[@h:Kind = 'organisation']
};

(:~ The organisations in sentences such as `I am a lecturer at …`, up to where they turn to the past or to others. :)
declare function owner:employers($lines as element()*) as item()* {
  for $sentence in owner:present($lines)[position() <= 3]
  for $part in owner:present-parts($sentence)
  let $spans := $sentence//h:span[@h:Kind = 'organisation'][h:start(., $sentence) = $part?start + 1 to $part?end]
  return if ($spans) then $spans else head(owner:named-after-post($part))
};

(:~ A name of any shape after a post, such as `Postdoc at ACME`. :)
declare function owner:named-after-post($line as item()) as map(*)* {
  let $word := '\p{Lu}[\p{L}\d&amp;-]+'
  return h:stretches($line, h:phrases('OwnersPost') || '[^.;]{0,60}? ' || h:phrases('WorksAt') || ' (' || $word || '(?: ' || $word || '){0,3})')
};

(:~ The organisations that have not been named before. :)
declare function owner:unnamed($organisations as item()*, $found as function(*)) as item()* {
  let $known := head($organisations) ! $found(root(head(h:nodes(.))), 'affiliation') ! lower-case(h:text(.))
  for $organisation in $organisations
  group by $name := lower-case(h:text($organisation))
  where not($name = $known)
  return head($organisation)
};

(:~ The owner's name as the title gives it: one that looks like a name, or the `Pip` of `Pip's Home Page`. :)
declare function owner:only-in-title($root as node()) as xs:string? {
  let $title := ($root//title)[1]
  return head((
    $title/@h:Name[not(h:mentions(., 'NoPersonsName'))],
    owner:title-names($root)[h:mentions($title, 'HomePage')]
  ))
};

(:~ Whether a line neither looks back nor speaks of someone else. :)
declare function owner:is-current($line as element()) as xs:boolean {
  not(h:mentions($line, 'PastOrOthers')) and (not(h:opens($line, 'Degree')) or h:mentions($line, 'OwnersPost')) and
  not($line//h:span/@h:Kind = ('year', 'date')) and
  not($line/ancestor::*[@h:Label][1][h:mentions(@h:Label, 'PastOrOthers')])
};

(:~ The line that holds a node, and some lines after it. :)
declare function owner:lines-from($node as element(), $lines as element()*, $count as xs:integer) as element()* {
  let $line := (owner:line($node), h:lines($node))[1]
  return subsequence($lines[not(. << $line)], 1, $count)
};

(:~ Sentences in which someone holds a post. The owner's come early. :)
declare %private function owner:present($lines as element()*) as element()* {
  for $line in subsequence($lines[@h:Words >= 5], 1, 25)
  where h:mentions($line, 'HoldsPost')
  return (if ($line//h:sentence) then $line//h:sentence else $line)[h:mentions(., 'HoldsPost')]
};

(:~ Such a sentence from each of its verbs up to where it turns to the past or to others. :)
declare %private function owner:present-parts($sentence as element()) as map(*)* {
  let $turns := (h:stretches($sentence, h:phrases('PastOrOthers'))?start, string-length(h:text($sentence)))
  for $from in h:stretches($sentence, h:phrases('HoldsPost'))?start
  let $to := head($turns[. > $from])
  return h:stretch($sentence, $from + 1, $to - $from)
};

declare %private function owner:weight($name as element(), $place as xs:integer, $clues as map(*), $within as function(*)) as xs:double {
  let $words := owner:words($name)
  let $line := owner:line($name)
  let $heading := $line/ancestor-or-self::*[@h:TagGroup = 'heading'][1]
  let $before := substring(h:text($line), 1, h:start($name, $line) - 1)
  let $share := function($clue) { count($words[. = $clue]) div max((count($words), 2)) }
  return sum((
    3 * $name/@h:Score,
    5 * $share($clues?title),
    2 * $share($clues?declared),
    2.5[some $word in $words[string-length() > 2] satisfies contains($clues?accounts, $word)],
    $heading ! (if (@h:Level <= 2) then 2.5 else 1.5),
    1[$line/@h:Words - count($words) <= 3],
    1.5 div $place,
    2[matches($before, h:phrases('NamesOneself') || '\W*$', 'j')],
    -3[matches($before, h:phrases('SomeoneElse') || '.{0,20}$', 'j')],
    -2[exists($clues?title-names) and $share($clues?title) = 0],
    -2[count($words) < 2],
    -3[h:mentions($name, 'NoPersonsName')],
    -1[$within($name, ('navigation', 'publication'))],
    -1[$line/@h:Hidden]
  ))
};

(:~ The page's address and its e-mail accounts, which are often made from the owner's name. :)
declare %private function owner:accounts($root as node()?) as xs:string {
  let $addresses := ($root//@h:Email, $root//h:span[@h:Kind = 'email']/@h:Value)[position() <= 4]
  return string-join(owner:words(($root/html/@h:Url, $addresses ! substring-before(., '@'))), ' ')
};

declare %private function owner:words($texts as item()*) as xs:string* {
  let $plain := replace(normalize-unicode(lower-case(h:text($texts)), 'NFD'), '\p{M}', '')
  return tokenize($plain, '\P{L}+')[string-length() > 1]
};

(:~ The parts of the title that are shaped like a name, once words such as `Home Page` are gone. :)
declare %private function owner:title-names($root as node()) as xs:string* {
  for $part in tokenize(replace(h:text(($root//title)[1]), owner:page-words(), '|', 'j'), '\s+[-–—]+\s+|[|:,·•()]')
  let $name := normalize-space($part)
  where matches($name, '^(?:\p{Lu}[\p{L}.''’-]*+(?: |$)){1,4}$|^\p{Lo}{2,4}$', 'j') and string-length($name) > 1
  return $name[not(h:mentions(., 'NoPersonsName'))]
};

declare %private function owner:page-words() as xs:string {
  '(?:[''’`]s? )?(?:' || h:phrases('PageWord') || '(?: ' || h:phrases('PageOf') || ')?|' || h:phrases('WelcomeTo') || ')|\b(?:Prof|Dr)\. ?'
};

declare %private function owner:line($node as element()) as element()? {
  $node/ancestor-or-self::*[@h:Line][1]
};
