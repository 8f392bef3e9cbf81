(:~
 : The name that a page gives as its own: in its title, its first heading or its declarations. Such a name counts even
 : if its words do not look like a person's.
 :)
module namespace owners = "urn:webgenre:lib:owners";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "lines.xqm";
import module namespace margins = "urn:webgenre:lib:margins" at "margins.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $owners:word := '\p{Lu}(?:[\p{L}\p{M}.-]|[''’](?!s?(?!\p{L})))*+';
declare %private variable $owners:shape :=
  '^' || $owners:word || '(?: (?:[\p{Ll}''’]{1,3} ){0,2}' || $owners:word || '){0,4}$|^\p{Ll}++(?:[ .-]++\p{Ll}++){1,2}$';

(:~ The name that the page gives as its own, for want of a convincing phrase in its text. :)
declare function owners:stated-name($root as node(), $lines as element()*) as xs:string? {
  owners:clues($root, $lines) ! head((?full, ?familiar, ?possible))
};

(:~ The owner's name, once a rule has found it. :)
declare function owners:found($page as node(), $found as function(*), $metadata as function(*)) as xs:string? {
  let $line := head($found($page, 'identification')[$found(., 'name')])
  return head(($line ! h:text(head((.//h:span[@h:Kind = 'name'], .))), $metadata('identification')))
};

(:~
 : The persons' names that stand for the whole site, on a line, in a link or in a part of the title of their own. Those
 : that the site is named after come first.
 :)
declare function owners:site-names($page as node(), $lines as element()*) as xs:string* {
  let $title := head($page//title), $frame := owners:frame($lines)
  let $spans := $frame//h:span[@h:Kind = 'name'][not(@h:Partial)]
  let $names := distinct-values(($title/@h:Name, $spans[@h:Score >= 0.5 or owners:names-site(h:text(.), $page)]) ! h:text(.))
  for $name in $names[count(owners:words(.)) > 1][not(owners:names-unit($title, .))]
  let $holders := ($title, $frame//a, $frame)[contains(normalize-space(), $name)]
    ! text { replace(., '.*(©|\d{4})\W*|(?<=\p{L}{3})\. .*', '', 'j') }
  where contains($name, '(') or $name = $holders ! owners:names-in(.)
  stable order by owners:names-site($name, $page) descending
  return $name
};

(:~ Whether a title has a name as part of a unit's, as in "Chair of Prof. Ada Roe" and "Roe Lab". :)
declare function owners:names-unit($title as element()?, $name as xs:string) as xs:boolean {
  h:mentions($name, 'NoPersonsName') or (
    some $part in owners:parts($title)[owners:words(.) = owners:words($name)] satisfies h:mentions($part, 'UnitWord')
  )
};

(:~ Whether an element stands in a sidebar or a teaser. :)
declare function owners:stands-aside($element as element()) as xs:boolean {
  $element/ancestor::aside or margins:in-sidebar($element)
};

(:~ Whether the site's host, or an account such as ~roe, is made from a name. :)
declare function owners:names-site($name as xs:string, $page as node()) as xs:boolean {
  let $url := string(root($page)/html/@h:Url)
  let $site := head((tokenize($url, '~|%7[eE]')[2] ! tokenize(., '/')[1], tokenize($url, '[/.]+')[. != 'www'][2]))
  return some $word in owners:words($name)[string-length() > 3 or position() = last()]
    satisfies contains(lower-case($site), substring($word, 1, 6))
};

(:~
 : The owner of a page of any genre. A firm may be called after a person too, and an article may be about one. So beside
 : the name there must be a sign that the site is personal, and the weaker the name's place, the stronger the sign.
 :)
declare function owners:of-site($page as node(), $lines as element()*, $links as element()*) as xs:string? {
  let $title := head($page//title), $opening := subsequence($lines[@h:LinkDensity < 1 or @h:Level], 1, 25)
  let $speaks := exists($opening[owners:introduces-oneself(.)])
  let $names := owners:site-names($page, $lines)
  let $parts := owners:parts($title)
  let $is-own-page := exists(($parts, $opening[self::h1])[h:is(., 'OwnPage')]) or h:mentions($title, 'HomePage')
  return head((
    $names[owners:names-site(., $page)][
      $speaks or $is-own-page or owners:has-scholars-links($links) or owners:has-rank(., ($title, $opening))
      or owners:heads-profile(., $opening)
    ],
    $names[contains($title, .)][every $part in $parts satisfies count(tokenize($part)) <= 8][
      $speaks or $is-own-page or owners:heads-profile(., $opening) or owners:is-brand(., $links) and owners:has-scholars-links($links)
    ],
    $names[$speaks][last() = 1][empty($opening[owners:introduces-oneself(.)][3])],
    $title[$speaks or $is-own-page] ! owners:names-in(.)[contains(., ' ')][owners:names-site(., $page)],
    $title[h:mentions(., 'HomePage')] ! owners:familiar(.)[contains(., ' ')][matches($title, '[''’]')]
  ))
};

(:~
 : What the page says of its owner outside its prose:
 :
 : - "full": a whole name that two places agree on, or that looks like one
 : - "familiar": the `Pip` of `Pip's Home Page`
 : - "possible": a whole name on weaker evidence
 : - "title", "declared": the words of the title and of the declared names
 : - "accounts": the addresses that may be made from the name
 :)
declare function owners:clues($root as node(), $lines as element()*) as map(*) {
  let $title := head($root//title)
  let $accounts := owners:accounts($root)
  let $declared := (h:property(h:things($root, 'Person'), 'name')[1], h:meta($root, ('author', 'og:site_name', 'og:title')))
  let $in-title := owners:names-in($title)
  let $in-heading := owners:names-in(head($lines/ancestor-or-self::*[position() <= 2][@h:Level <= 2][@h:TagGroup = 'heading']))
  let $in-head := $declared ! owners:names-in(.)
  let $whole := ($in-title, $in-heading, $in-head)[contains(., ' ')]
  let $likely := $title/@h:Name[not(h:mentions(., 'NoPersonsName'))] ! string()
  let $familiar := head(($title, subsequence($lines, 1, 8)[@h:Words <= 20]) ! owners:familiar(.))
  return map {
    'full': head((
      $whole[count(owners:words(.)) > 1][every $word in owners:words(.)[last()] satisfies owners:is-in($word, $accounts)],
      $in-title[count(owners:words($likely)) = 1][contains(., $likely)], $likely,
      $whole[. = $in-title][. = ($in-heading, $in-head)],
      owners:in-han($title, $lines)
    )),
    'familiar': $familiar,
    'possible': head(($whole[not(. = lower-case(.))], $in-title[h:mentions($title, 'HomePage')])),
    'title': owners:words(($title, $familiar)),
    'declared': owners:words($declared),
    'accounts': $accounts
  }
};

(:~ Words in lower case and without accents. Initials are none. :)
declare function owners:words($texts as item()*) as xs:string* {
  let $plain := replace(normalize-unicode(lower-case(h:text($texts)), 'NFD'), '\p{M}', '')
  return tokenize($plain, '\P{L}+')[string-length() > 1]
};

(:~ Whether an account is made from a word. Logins cut long names short. :)
declare function owners:is-in($word as xs:string, $accounts as xs:string) as xs:boolean {
  if (string-length($word) > 2) then contains($accounts, substring($word, 1, 6)) else tokenize($accounts) = $word
};

(:~ The page's path and e-mail accounts, and the host of a site that is one person's. :)
declare %private function owners:accounts($root as node()) as xs:string {
  let $steps := tokenize(substring-after($root/html/@h:Url, '//'), '/')
  let $host := head($steps)[not(matches(., '\.(edu|ac)(\.|:|$)|(^|\.)(uni|tu|fh|hs)-', 'i'))][not($steps[starts-with(., '~')])]
  let $words := owners:words((tail($steps), head(tokenize($host, '\.')[. != 'www']), owners:mailboxes($root)))
  return string-join($words[not(h:is(., 'NoPersonsName'))], ' ')
};

(:~ The short lines where a site gives its name: at the top, in the first headings, and after a closing ©. :)
declare %private function owners:frame($lines as element()*) as element()* {
  (
    subsequence($lines, 1, 4),
    subsequence(subsequence($lines, 1, 40)[@h:Level <= 3 or @h:LinkDensity < 1], 1, 14)[@h:Words <= 8],
    subsequence($lines, count($lines) - 5)[contains(., '©')]
  )/.[@h:Words <= 30]
};

declare %private function owners:parts($title as element()?) as xs:string* {
  tokenize($title, '\s[-–—/·•]\s|[|:,]')
};

(:~ Whether a line says something like "I am a postdoc", and quotes nobody. :)
declare %private function owners:introduces-oneself($line as element()) as xs:boolean {
  $line/@h:Words >= 4 and h:mentions($line, 'HoldsPost') and not($line/ancestor::blockquote)
  and matches($line, '^[^"“„«]*?' || h:phrases('HoldsPost') || '.{0,60}?(?:' || h:phrases('OwnersPost') || '|' || h:phrases('Profession') || ')', 'j')
};

(:~ A large site that links to its "Publications" is an organisation's. :)
declare %private function owners:has-scholars-links($links as element()*) as xs:boolean {
  let $first := subsequence($links, 1, 60)
  return exists($first[
    if (@h:LinkType = 'internal') then h:is(., 'OwnPage') or empty($links[61]) and h:is(., 'PublicationsTitle')
    else matches(@href, h:phrases('ScholarsHost'), 'j')
  ])
};

(:~ Whether a title, a post or a profession stands in one text with the name. :)
declare %private function owners:has-rank($name as xs:string, $texts as element()*) as xs:boolean {
  some $text in $texts[contains(., $name)] satisfies owners:mentions-rank($text)
};

(:~ Whether the name is the text of one of the first links, as a site's name is. :)
declare %private function owners:is-brand($name as xs:string, $links as element()*) as xs:boolean {
  exists(subsequence($links, 1, 4)[@h:LinkType = 'internal'][contains(h:text(.), $name)])
};

(:~ Whether the name is a heading, with an academic title, a post below it, or an e-mail address that is made from it. :)
declare %private function owners:heads-profile($name as xs:string, $lines as element()*) as xs:boolean {
  some $heading in head($lines[@h:Level <= 3][@h:Words <= 8][contains(., $name)][not(owners:stands-aside(.))]) satisfies
    $lines[contains(., $name)][@h:Level][h:mentions(., 'AcademicTitle')][not(owners:stands-aside(.))]
    or owners:is-in(owners:words($name)[last()], owners:mailboxes(root($heading)))
    or lines:next($heading)[@h:Words <= 12][h:mentions(., 'OwnersPost')][not(h:mentions(., 'HasPost'))]
};

declare %private function owners:mailboxes($root as node()) as xs:string {
  string-join(subsequence($root//(@h:Email | h:span[@h:Kind = 'email']/@h:Value), 1, 4) ! owners:words(substring-before(., '@')), ' ')
};

declare %private function owners:mentions-rank($text as item()) as xs:boolean {
  h:mentions($text, 'OwnersPost') or h:mentions($text, 'Profession') or h:mentions($text, 'AcademicTitle')
};

(:~ The parts of a text that are shaped like a name, once titles and words such as `Home Page` are gone. :)
declare %private function owners:names-in($text as item()?) as xs:string* {
  let $frame := '(?:[''’`]s? )?(?:' || h:phrases('PageWord') || '(?: ' || h:phrases('PageOf') || ')?|' || h:phrases('WelcomeTo') || '|'
    || h:phrases('NamesOneself') || ')|' || h:phrases('AcademicTitle') || '\.?|\b(?i:mrs?|ms)\b\.?|\bPh\.? ?D\b|[''’`]s\b'
  for $part in tokenize(replace(substring(h:text($text), 1, 200), $frame, '|', 'j'), '\s[-/~]+\s|[|:,·•()@!–—（）]')
  let $name := normalize-space($part)
  where string-length($name) > 1 and matches($name, $owners:shape, 'j')
  return $name[not(h:mentions(., 'NoPersonsName') or owners:mentions-rank(.))]
};

(:~ The `Ada` of `Ada's Home Page`, `Homepage von Ada` or `I am Ada`. :)
declare %private function owners:familiar($line as element()) as xs:string* {
  let $name := '(\p{Lu}[\p{L}.-]*\p{L}(?: \p{Lu}[\p{L}.-]*\p{L}){0,2})'
  let $opening := '(?:^|' || h:phrases('WelcomeTo') || ' )(?!' || h:phrases('Greeting') || ')'
  for $pattern in (
    ($opening || $name || '[''’`]s? (?:\p{L}+ ){0,3}' || h:phrases('PageWord'))[matches($line, '[''’`]')],
    (h:phrases('PageWord') || ' ' || h:phrases('PageOf') || ' ' || $name)[h:mentions($line, 'PageWord')],
    (h:phrases('NamesOneself') || ' ' || $name)[h:mentions($line, 'NamesOneself')]
  )
  return h:stretches($line, $pattern)[not(h:mentions(., 'NoPersonsName') or h:mentions(., 'OwnersPost') or h:mentions(., 'Profession') or h:opens(., 'PostModifier'))] ! h:text(.)
};

(:~ Chinese has neither capitals nor spaces: a name is two or three characters of the title that stand alone in the text. :)
declare %private function owners:in-han($title as element()?, $lines as element()*) as xs:string* {
  for $line in subsequence($lines[matches($title, '\p{IsHan}', 'j')], 1, 20)
  return tokenize($line, '\P{L}+')[matches(., '^\p{IsHan}{2,3}$', 'j')][contains($title, .)][not(h:is(., 'NoPersonsName'))]
};
