(:~ Who wrote a page or a post: names that markup, a formula such as "by", or a declaration gives as the author's. :)
module namespace byline = "urn:webgenre:rules:byline";

import module namespace h = "urn:webgenre:analysis";
import module namespace site = "urn:webgenre:rules:site" at "site.xqm";
import module namespace declared = "urn:webgenre:rules:declared" at "declared.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $byline:classes := 'author(?!i[tz])|autor|auteur|by-?line|writer|redakteur|verfasser|posted-?by|username';
declare %private variable $byline:addresses := '/(authors?|autor(en|in|es)?|auteurs?|redakteure?|contributors?)/[^/]';
declare %private variable $byline:remarks := '(^| )(comment(?!s?-(open|closed|enabled))|kommentar)|caption|credit|copyright|quote|testimonial';
declare %private variable $byline:margins := 'related|teaser|sidebar|recent|footer-|card';
declare %private variable $byline:word := "\p{Lu}(?:\p{Ll}{0,3}\.(?= \p{Lu})|[\p{L}'’-]{0,30}(?:\.\p{L}{1,30})?)";
declare %private variable $byline:name :=
  $byline:word || '(?: (?:(?:von|van|de|der|den|zu|da|del|la) ){0,2}(?!' || h:phrases('AfterAuthor') || ')' || $byline:word || '){0,3}';
declare %private variable $byline:cue := h:phrases('WrittenBy') || '|' || h:phrases('By');
declare %private variable $byline:formula :=
  '(?:^|[|·•/–—,] ?|\d\.? |Uhr |[ap]m |(?=' || h:phrases('WrittenBy') || '))(?:' || $byline:cue || ') ?:? ?';
declare %private variable $byline:named :=
  $byline:formula || '(' || $byline:name || '(?:(?:,| und| and| &amp;) ' || $byline:word || ' ' || $byline:name || '){0,5})'
  || '(?= ?$| ?[^\p{L}\s]| ' || h:phrases('AfterAuthor') || ')';

(:~ The authors of the first work that names any, apart from organisations and the site itself. :)
declare function byline:declared($page as node()) as xs:string* {
  head(
    for $work in declared:works($page)
    let $names := byline:names(declared:authors($work)[not(ends-with(../@h:Type, 'Organization'))])
    where exists($names)
    return array { $names }
  )?*
};

(:~ The organisation or site that an article declares as its author. :)
declare function byline:corporate($page as node()) as node()? {
  head((declared:works($page) ! declared:authors(.), h:meta($page, 'author'))[byline:is-plausible(h:text(.))]
    [not(matches(., '[/@]'))][not(h:mentions(., 'Company'))])
};

(:~ The names that declarations give, each once. Addresses, handles, log-in names and the site's makers are none. :)
declare function byline:names($statements as node()*) as xs:string* {
  let $sites := $statements[1] ! site:names(.)
  return distinct-values(
    $statements ! h:text(.)[not(matches(., '[/@]|^[\p{Ll}\d]+[._]\S+$'))] ! byline:split(.)
  )[byline:is-plausible(.)][not(h:mentions(., 'Company'))][not(site:is-name(., $sites)) or byline:is-person(., $statements[1])]
};

(:~ In the first of these lines that has any, the elements whose markup calls them an author. :)
declare function byline:marked($lines as element()*) as item()* {
  byline:of-first($lines, function($line) {
    let $marked := ($line/descendant-or-self::*[byline:is-marked(.)], $line[not(self::li)][ancestor::*[position() <= 2][@h:Words <= 12][byline:is-marked(.)]])
    return if ($marked and not(byline:is-elsewhere($line))) then byline:within(innermost($marked)) else ()
  })
};

(:~ In the first of these lines that has any, the names after "by", "von" or "Text:". :)
declare function byline:worded($lines as element()*) as item()* {
  byline:of-first($lines[@h:Words <= 25], function($line) {
    let $names := byline:after-formula($line)
    where exists($names) and not(byline:is-elsewhere($line))
    return $names[. instance of node() or contains(h:text(.), ' ') or $line//h:span[@h:Kind = 'date'] or h:mentions($line, 'WrittenBy')]
  })
};

(:~ In the first of these lines that has any, personal names that share the line with nothing but a date. :)
declare function byline:bare($lines as element()*) as element()* {
  byline:of-first($lines[@h:Words <= 14][not(@h:TagGroup = 'heading')][not(ancestor::nav)], function($line) {
    let $dated := exists($line//h:span[@h:Kind = 'date'])
    let $names := $line//h:span[@h:Kind = 'name'][@h:Score >= (if ($dated) then 0.5 else 0.9)]
    let $rest := string-join($line//text()[not(ancestor::h:span)], ' ')
    return $names[count(tokenize($rest, '\P{L}+')[string-length() > 3]) <= 2 * number($dated)]
      [not(contains($line, '©'))][not(byline:is-elsewhere($line))]
  })
};

(:~ The lines of the page that hold an element which microformats or microdata call the author. :)
declare function byline:credited($links as element()*) as element()* {
  let $credits := $links[@rel = 'author' or @itemprop = 'author' or parent::*[contains-token(@class, 'author')]]
    [not(byline:is-elsewhere(.) or byline:is-marginal(.))]
  return $credits[count(distinct-values($credits ! h:text(.)[.])) = 1]/ancestor::*[@h:Line][1]
};

(:~ The first of these short lines that shows one of the authors. :)
declare function byline:showing($authors as xs:string*, $lines as element()*) as element()? {
  let $names := $authors ! lower-case(.)
  where exists($names)
  return head($lines[@h:Words <= 30][let $text := lower-case(.) return some $name in $names satisfies contains($text, $name)]
    [@h:Words <= 12 or not(h:sentence)][not(byline:is-elsewhere(.) or descendant-or-self::h1)])
};

(:~ Where a line shows the authors' names. :)
declare function byline:shown($authors as xs:string*, $line as element()) as item()* {
  let $text := lower-case(h:text($line))
  for $name in $authors ! lower-case(.)[contains($text, .)]
  return h:stretch($line, string-length(substring-before($text, $name)) + 1, string-length($name))
};

(:~ The short lines anywhere in the page's own part that may be a byline, by their words or their markup. :)
declare function byline:candidates($lines as element()*) as element()* {
  $lines[@h:Words <= 25][not(self::li and @h:LinkDensity = 1)]
    [matches(., $byline:cue, 'j') or (.. | descendant-or-self::*)/@class[matches(., $byline:classes, 'ij')]]
    [not(byline:is-marginal(.))]
};

(:~ Whether a node stands in a comment, a quotation or a caption, whose author and date are not the page's. :)
declare function byline:is-elsewhere($node as element()) as xs:boolean {
  exists(byline:boxes($node)[self::figcaption or self::blockquote or self::nav or matches(@class || ' ' || @id, $byline:remarks, 'ij')])
};

(:~ Whether a node stands in a sidebar or a teaser for another page. :)
declare function byline:is-marginal($node as element()) as xs:boolean {
  exists(byline:boxes($node)[self::aside or matches(@class || ' ' || @id, $byline:margins, 'ij')])
};

(:~ The blocks around a node that are less than the page's main part, whose classes may say anything. :)
declare %private function byline:boxes($node as element()) as element()* {
  $node/ancestor-or-self::*[@h:WordShare < 0.4][not(descendant::h1)]
};

declare %private function byline:is-marked($element as element()) as xs:boolean {
  matches(string-join($element/(@class, @rel, @itemprop), ' '), $byline:classes, 'ij')
  or $element/@href[matches(., $byline:addresses, 'i')]
};

(:~ The names in marked elements, which may hold a formula, a date or a position as well. :)
declare %private function byline:within($marked as element()*) as item()* {
  for $element in $marked
  let $names := $element//h:span[@h:Kind = 'name']
  let $worded := byline:after-formula($element)
  let $links := $element/descendant-or-self::a[byline:is-plausible(h:text(.))][$names or not(ancestor::li and @h:LinkType != 'internal')]
  return
    if (exists($worded)) then $worded
    else if ($links[not(.//h:span[@h:Kind = 'name'][2])]) then $links
    else if ($names) then $names
    else $element[not(descendant-or-self::a or contains(., ','))][byline:is-plausible(h:text(.))]
};

declare %private function byline:after-formula($element as element()) as item()* {
  if (not(matches($element, $byline:cue, 'j'))) then ()
  else
    let $text := h:text($element)
    let $linked := $element//a[byline:is-plausible(h:text(.))]
      [matches(substring($text, 1, h:start(., $element) - 1), '(?U)' || $byline:formula || '$', 'j')]
    let $names := head(h:stretches($element, $byline:named)) ! h:stretches(., '(?:^|, | und | and | &amp; )((?:(?!, | und | and | &amp; ).)+)')
    return if ($linked and count($names) < 2) then $linked[1] else $names[byline:is-plausible(h:text(.))]
};

declare %private function byline:is-plausible($name as xs:string) as xs:boolean {
  matches($name, '^\p{L}[^\s:|?!]*( [^\s:|?!\d]+){0,5}$') and string-length($name) > 1 and not(h:is($name, 'NoAuthor'))
  and not(h:opens($name, 'By')) and not(h:opens($name, 'WrittenBy'))
};

(:~ A personal site bears its author's name. :)
declare %private function byline:is-person($name as xs:string, $page as node()) as xs:boolean {
  exists(root($page)//h:span[@h:Kind = 'name'][@h:Score >= 0.8][. = $name])
};

(:~ "Ada Roe, Ben Poe" names two, and "Roe, Ada" one. :)
declare %private function byline:split($names as xs:string) as xs:string* {
  let $bare := replace($names, '^' || h:phrases('By') || ':? ', '', 'j')
  let $parts := tokenize($bare, ' ?[,;] | (und|and|&amp;) ')
  return if (count($parts[contains(., ' ')]) > 1) then $parts else $bare
};

declare %private function byline:of-first($lines as element()*, $names-in as function(element()) as item()*) as item()* {
  head(for $line in $lines let $names := $names-in($line) where exists($names) return array { $names })?*
};
