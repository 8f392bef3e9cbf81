(:~ Whose page this is, and which post they hold. :)
module namespace identification = "urn:webgenre:modules:identification";

import module namespace h = "urn:webgenre:analysis";
import module namespace employment = "urn:webgenre:lib:employment" at "../lib/employment.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace owners = "urn:webgenre:lib:owners" at "../lib/owners.xqm";
import module namespace periods = "urn:webgenre:lib:periods" at "../lib/periods.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $identification:candidates := 40;
declare %private variable $identification:convincing := 3;

declare %private variable $identification:noun := '(?:' || h:phrases('OwnersPost') || '|' || h:phrases('Profession') || ')';
declare %private variable $identification:small-word := '(?:' || string-join(('FunctionWord', 'PostLead', 'SubjectLink') ! h:phrases(.), '|') || ')';
declare %private variable $identification:capitalised := '(?!' || $identification:small-word || ' )\p{Lu}[\p{L}\d''’-]*+';
(:~ "third-year Ph.D. student", "Ada Roe Postdoctoral Fellow" :)
declare %private variable $identification:post :=
  '(?<![\w.])(?:(?:' || h:phrases('PostModifier') || '|' || $identification:noun || ')(?:\.?[ -]|\.)|' || $identification:capitalised || ' |\p{Lu}\. ){0,5}'
  || $identification:noun || '(?![''’-])';
(:~ "of Politics & Government", "in political science" :)
declare %private variable $identification:subject :=
  h:phrases('SubjectLink') || ' (?:' || $identification:capitalised || '(?:(?:,? (?:&amp;|' || h:phrases('AndWord') || '))? '
  || $identification:capitalised || '){0,5}|(?:(?!' || $identification:small-word || ')\p{Ll}++ ?){1,3}(?<! )(?=[.,;]|$| '
  || $identification:small-word || '))';
(:~ What may stand between "I am", "as" or "and" and a post: "currently a", "seit Mai 2020", and an adjective or two. :)
declare %private variable $identification:lead :=
  '(?U)(?:^|[,/&amp;]|' || h:phrases('AsPost') || '|' || h:phrases('AndWord') || ') ?(?:(?:' || h:phrases('PostLead') || '|'
  || $periods:pattern || '),? )*+(?:(?!' || $identification:small-word || ')[\w.()-]++[ /]){0,3}$';

(:~ Of a page's name-like phrases, the one that the page is most likely about, as a stretch of its line. :)
declare function identification:name($names as element()*, $lines as element()*, $within as function(*)) as map(*)? {
  for $root in head($names)/root()
  let $clues := owners:clues($root, $lines)
  let $likely := identification:beyond-sidebars($names[@h:Score >= 0.2][not(@h:Partial)])
  let $texts := subsequence($likely, 1, 200) ! normalize-space()
  return head(
    for $name at $place in (subsequence($likely, 1, $identification:candidates), reverse(subsequence($likely, $identification:candidates + 1))[position() <= 3])
    let $repeated := min((count(index-of($texts, normalize-space($name))) - 1, 3))
    let $weight := identification:weight($name, $clues, $within) + 1.5 div $place + $repeated div 3
    where $weight >= $identification:convincing
    order by $weight descending
    return $name
  ) ! identification:bounded(., $clues)
};

(:~ The first of these phrases that is surely a person's name, and the one in the page's title. :)
declare function identification:titled($names as element()*) as map(*)? {
  for $name in head($names[@h:Score > 0.7][normalize-space() = root()/html/head/title/@h:Name][not(owners:names-unit(root()/html/head/title[1], h:text(.)))])
  return stretches:place($name, lines:of($name))
};

(:~ A name, as the note "name", with the titles around it: its whole line, if that holds nothing else. :)
declare function identification:with-titles($name as map(*)) as map(*) {
  let $line := $name?node
  let $text := h:text($line)
  let $titles := $line//h:span[@h:Kind = 'honorific'] ! stretches:place(., $line)
  let $start := min(($name?start, $titles[$name?start - ?end = (0, 1)]?start))
  let $end := max(($name?end, $titles[?start - $name?end = (0, 1, 2)]?end))
  let $rest := substring($text, 1, $start) || substring($text, $end + 1)
  return h:noted(if (matches($rest, '[\p{L}\d]')) then h:stretch($line, $start + 1, $end - $start) else $line, map { 'name': $name })
};

(:~ Where the text shows a name, although it does not look like one there or is set in two lines. :)
declare function identification:shown($name as xs:string, $blocks as element()*) as map(*)? {
  let $holders := subsequence($blocks, 1, 400)[@h:Words <= 60][contains(lower-case(h:text(.)), lower-case($name))]
  return head(innermost($holders) ! h:stretches(., '(?iu)(?<![\p{L}@/~])(\Q' || $name || '\E)(?![\p{L}@])'))
};

(:~ The lines in which the owner's posts have been marked. :)
declare function identification:held($page as node(), $found as function(*)) as node()* {
  $found($page, 'position') intersect $found($page, 'identification')
};

(:~ The posts that a text names, each with its rank and its subject, up to where the text turns to someone else. :)
declare function identification:posts($text as item(), $owner as xs:string) as map(*)* {
  identification:named($text, $owner)[h:mentions(., 'OwnersPost') or h:mentions(., 'PostModifier')]
};

(:~ The same, with bare professions such as "historian". :)
declare function identification:named($text as item(), $owner as xs:string) as map(*)* {
  for $own in stretches:until($text[employment:names-post(.)], h:phrases('SomeoneElse'))
  for $match in h:stretches($own, $identification:post)
  let $names := $own?node//h:span[@h:Kind = 'name'][@h:Score >= 0.5] ! stretches:place(., $own?node)
  let $is-form-of-address := $names[?start = $match?end + 1][not(owners:words(.) = owners:words($owner))]
  where empty($is-form-of-address) and not(h:opens(stretches:take(stretches:after($match), '', '\p{L}+'), 'AfterPost'))
  let $owners-name := $names[?end > $match?start and ?end < $match?end][owners:words(.) = owners:words($owner)]
  return identification:with-subject(map:put($match, 'start', max(($match?start, $owners-name ! (?end + 1)))))
};

(:~ What no word list knows as a post, but stands where one does: in "I am a Lamp Laureate at ACME". :)
declare function identification:unlisted($statement as map(*)) as map(*)? {
  let $word := '(?!' || $identification:small-word || ')[\p{L}-]++'
  return stretches:take(
    $statement, '(?:' || h:phrases('PostLead') || ' )++',
    $word || '(?: ' || $word || '){0,3}(?= ' || h:phrases('WorksAt') || ' \p{Lu})'
  )
};

(:~ Whether a statement says that the owner is this, as "I am a student" does and "I am looking at a student" does not. :)
declare function identification:is-predicate($post as map(*), $statement as map(*)) as xs:boolean {
  let $between := h:stretch($post?node, $statement?start + 1, $post?start - $statement?start)
  return matches(h:text($between) || ' ', $identification:lead, 'j')
};

(:~ A professor's subject belongs to the post. An organisation after the same "of" or "in" does not. :)
declare %private function identification:with-subject($post as map(*)) as map(*) {
  let $subject := stretches:take(stretches:after($post[h:mentions(., 'PostWithSubject')]), '', $identification:subject)
  return if (empty($subject) or stretches:spans($subject, 'organisation')) then $post else map:put($post, 'end', $subject?end)
};

(:~ Where one person's name is the headline, a sidebar or a banner that names another shows the head of their unit. :)
declare %private function identification:beyond-sidebars($names as element()*) as element()* {
  let $headline := head($names[@h:Score >= 0.7][ancestor::h1[not(.//text()[not(ancestor::h:span)][matches(., '\p{L}')])]]
    [not(ancestor::header or owners:stands-aside(.))])
  return if (empty($headline)) then $names
    else subsequence($names, 1, 200)[not(ancestor::header or ancestor::nav or owners:stands-aside(.)) or owners:words(.) = owners:words($headline)]
};

declare %private function identification:weight($name as element(), $clues as map(*), $within as function(*)) as xs:double {
  let $words := owners:words($name)
  let $line := lines:of($name)
  let $before := substring(h:text($line), 1, h:start($name, $line) - 1)
  let $share := function($clue) { count($words[. = $clue]) div max((count($words), 2)) }
  let $is-alone := $line/@h:Words - count($words) <= 3
  let $names-self := $before and matches($before, '(?:©|' || h:phrases('NamesOneself') || ')[\W\d]*+(?:(?:' || h:phrases('By') || '|' || h:phrases('AcademicTitle') || ')\W*+)*+$', 'j')
  let $has-account := some $word in $words satisfies owners:is-in($word, $clues?accounts)
  let $link := $name/ancestor::a[@h:LinkType][1]
  return sum((
    3 * $name/@h:Score,
    5 * $share($clues?title),
    2 * $share($clues?declared),
    2.5[$has-account],
    identification:heading($name) ! (if (@h:Level <= 2) then 2.5 else 1.5),
    1[$is-alone],
    2[$names-self],
    2[matches($link/@href, '^(\.*/|#|(\.*/)*index\.html?)$')],
    -1.5[$link/@h:LinkType = 'external'],
    -2[$before and not($is-alone or $names-self or $has-account or $share($clues?title) > 0)],
    -3[$before and matches($before, h:phrases('SomeoneElse') || '.{0,20}$', 'j')],
    -2[exists(($clues?full, $clues?familiar)) and not($words = owners:words(($clues?full, $clues?familiar)))],
    -2[count($words) < 2],
    -3[h:mentions($name, 'NoPersonsName')],
    -1[$within($name, ('navigation', 'publication'))],
    -1[$line/@h:Hidden]
  ))
};

(:~
 : A phrase, held against the whole name that the page proclaims. That name completes a phrase which is part of it, and
 : cuts off a degree or a subtitle. It overrules any other, unless that one heads the page or has an account.
 :)
declare %private function identification:bounded($name as element(), $clues as map(*)) as map(*)? {
  let $line := lines:of($name)
  let $phrase := stretches:trim(stretches:place($name, $line)) ! (if (stretches:matches($name, '[ .]\p{Lu}\.$')) then stretches:place($name, $line) else .)
  let $own := owners:words($name), $full := owners:words($clues?full)
  let $added := $own[not(. = $full)], $lacking := $full[not(. = $own)]
  let $has-account := some $word in $added satisfies owners:is-in($word, $clues?accounts)
  let $shown := $clues?full ! identification:shown(., $line)
  return
    if (empty($full) or empty(($added, $lacking))) then $phrase
    else if (empty($lacking)) then ($shown[not($has-account)][identification:is-cut-off(., $name)], $phrase)[1]
    else if (empty($added)) then ($shown, $phrase[count($own) > 1])[1]
    else $phrase[$has-account or identification:heading($name)/@h:Level <= 2 or identification:opens-page($name)]
};

(:~ Whether markup or a degree's capitals set the rest of a phrase apart from the name with which it opens. :)
declare %private function identification:is-cut-off($opening as map(*), $phrase as element()) as xs:boolean {
  starts-with(h:text($phrase), h:text($opening)) and (
    $phrase//text()[normalize-space()] ! h:start(., $opening?node) = $opening?end + 2
    or stretches:matches($opening, '\p{Ll}$') and stretches:matches(stretches:after($opening), '^\W*\p{Lu}\.?\p{Lu}')
  )
};

declare %private function identification:opens-page($name as element()) as xs:boolean {
  let $line := lines:of($name)
  return h:start($name, $line) <= 12 and $line/@h:Position * $line/ancestor::body/@h:Words < 0.5
};

declare %private function identification:heading($name as element()) as element()? {
  $name/ancestor::*[@h:TagGroup = 'heading'][1]
};
