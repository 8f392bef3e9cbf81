(:~
 : What a page about one course, project, event or post says of it, after a label or in a declaration.
 :)
module namespace fact = "urn:webgenre:rules:facts";

import module namespace h = "urn:webgenre:analysis";
import module namespace beside = "urn:webgenre:rules:beside" at "beside.xqm";
import module namespace chapter = "urn:webgenre:rules:chapters" at "chapters.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The lines of the main text. :)
declare function fact:main($lines as element()*, $within as function(*)) as element()* {
  $lines[not(@h:Code)][not($within(., ('navigation', 'boilerplate', 'publication')))]
};

(:~ The lines outside menus and footers. A banner may hold the headline. :)
declare function fact:beyond-menus($lines as element()*, $within as function(*)) as element()* {
  $lines[not(ancestor::footer or ancestor::aside or $within(., 'navigation'))][not($within(., 'boilerplate')) or ancestor-or-self::h1]
};

(:~ The values of the labels of a word list, a stretch for each line: after the label, below it, or in its column. :)
declare function fact:labelled($lines as element()*, $list as xs:string) as map(*)* {
  let $label := '(?:^\W*+|.{0,120}?[.;,|] )' || h:phrases($list) || '\)?\s*+:\s*+'
  for $line in $lines[@h:Words < 60][h:mentions(., $list)]
  return
    if ($line/@h:Words <= 4 and h:is($line, $list) and not(matches($line, '\p{L}.*\d'))) then fact:below($line) ! cut:whole(.)
    else cut:until(cut:take($line, $label, '\S.*'), '[.;,|]? \p{Lu}\p{Ll}++: ')
};

(:~ The spans of some kinds in a stretch of a line. :)
declare function fact:spans($stretch as map(*)?, $kinds as xs:string+) as element()* {
  for $span in $stretch?node//h:span[@h:Kind = $kinds]
  let $start := h:start($span, $stretch?node)
  where $start > $stretch?start and $start <= $stretch?end
  return $span
};

(:~ The persons with whom a value opens, up to their organisation. Bare surnames are not known as names, so a short value is split. :)
declare function fact:persons($value as map(*)) as item()* {
  let $names := fact:spans($value, 'name')[@h:Score > 0.6 or preceding-sibling::*[1]/@h:Kind = 'honorific' or h:start(., $value?node) = $value?start + 1]
    [not(preceding-sibling::*/@h:Kind = 'organisation' and $value?start = 0)]
    [not(ancestor::h:pair[h:start(., $value?node) > $value?start + 1])]
  return
    if (exists($names)) then $names[h:start($names[1], $value?node) < $value?start + 45]
    else if (cut:matches($value, '^\p{Lu}\p{Ll}++(?: \(\w++\))?(?:(?: ?[/,&amp;] ?| and | und )\p{Lu}\p{Ll}++(?: \(\w++\))?){0,3}$'))
    then h:stretches($value, '(?<!\()\p{Lu}\p{Ll}++')[not(h:is(., 'MembersTitle'))]
    else ()
};

(:~ Where the lines first show a declared text, or the name of a declared thing. :)
declare function fact:shown($declared as element()*, $lines as element()*) as map(*)* {
  for $text in distinct-values($declared ! h:text(if (self::h:thing) then h:property(., 'name')[1] else .))[string-length() > 2]
  for $line in $lines[contains(normalize-space(), $text)][1]
  return h:stretch($line, string-length(substring-before(normalize-space($line), $text)) + 1, string-length($text))
};

(:~ The first date in the lines that is the declared day. :)
declare function fact:shown-day($declared as element()*, $lines as element()*) as element()? {
  head($lines//h:span[@h:Kind = 'date'][@h:Value = $declared ! substring(h:text(.), 1, 10)])
};

(:~ The things of schema.org whose type ends so, as BusinessEvent ends in Event. :)
declare function fact:declared($page as node(), $type as xs:string, $property as xs:string) as element()* {
  h:property(head(root($page)/html/head//h:thing[tokenize(@h:Type)[ends-with(., $type)]]), $property)
};

(:~
 : The line that shows the page's title, or else a heading or a short line that opens the page. A lesser heading must
 : share a word with the title, or it heads only a part.
 :)
declare function fact:headline($title as xs:string?, $lines as element()*) as element()? {
  let $short := subsequence($lines, 1, 120)[@h:Words < 40]
  let $opening := $short intersect $lines[position() <= 4]
  let $shown := $short[$title][contains(normalize-space(), $title)][string-length() < 2 * string-length($title) + 30]
    [matches(., '(?<!\p{L})\Q' || $title || '\E(?!\p{L})', 'j') or normalize-space() = $title]
  let $stated := fact:key-words(head($lines)/root()/html/head/title[1])
  let $lesser := ($opening[ancestor-or-self::*/@h:Level] | $short[position() <= 12][self::h2 or self::h3])[not(@h:LinkDensity > 0.8 or ancestor::li)]
  return head((
    $shown[ancestor-or-self::*/@h:Level], $shown intersect $opening, $short[position() <= 25][ancestor-or-self::h1][1], $opening[ancestor-or-self::h1],
    $lesser[fact:key-words(.) = $stated], $short[position() <= 12][self::h2][not(ends-with(normalize-space(), ':'))][empty($shown)][@h:Words > 3],
    $opening[1][@h:Words = (2 to 16)][not(@h:TotalLinkCount > 0)][cut:matches(., '^\W?\p{Lu}.*[^.:]$')]
  )[not(h:is(., 'CourseFrame') or h:is(., 'DescriptionTitle') or h:is(., 'ChapterTitle') or h:is(., 'MembersTitle') or h:is(., 'AnnouncementTitle'))])
};

(:~ The line at the top that names the subject's kind, such as "Institute" or "Professor", or else the headline. :)
declare function fact:headline($title as xs:string?, $lines as element()*, $kinds as xs:string) as element()? {
  let $headline := fact:headline($title, $lines)
  let $opening := $lines[position() <= 6][@h:Words <= 16][not(cut:matches(., '\p{Ll}[.:]$'))]
  let $plain := $headline[self::h1][. is $lines[1]][not(.//h:span/@h:Kind = 'organisation')]
  return head(($plain, ($headline, $opening[@h:Level], $opening[@h:Words <= 9][not(@h:LinkDensity > 0.8)])[h:mentions(., $kinds)], $headline))
};

(:~ A heading without the welcome around it. :)
declare function fact:title($headline as element()?) as map(*)? {
  let $welcome := '(?:\p{L}++ )?' || h:phrases('WelcomeTo') || ' (?:' || h:phrases('Determiner') || ' )?(?:' || h:phrases('PageWord') || ' ' || h:phrases('PageOf') || ' )?'
  return cut:until(cut:take($headline, '(?:' || $welcome || ')?', '.+'), '(?:''s)? ' || h:phrases('HomePage') || '\W*+$| ?!++$')
    [not(h:is(., 'Determiner'))]
};

(:~ The longer words of a text, in lower case. :)
declare function fact:key-words($text as item()?) as xs:string* {
  tokenize(lower-case(h:text($text)), '\P{L}+')[string-length() > 3]
};

(:~ The text under a heading such as "Overview", or else the first paragraphs of prose. :)
declare function fact:description($lines as element()*, $headings as element()*, $labelled as element()*) as item()? {
  let $titles := chapter:titles($headings, $labelled, 'DescriptionTitle')[h:is(., 'DescriptionTitle')]
  let $headed := head(chapter:under($titles, $lines, $headings)[sum(?2/@h:Words) > 12])
  return
    if (exists($headed)) then
      let $own := $headed?2[not(. >> $headed?2[@h:Level][position() > 1 or not(. is $headed?2[1])][1])][not(@h:Level)]
      return $own[1] ! chapter:spanning(., $own[last()])
    else
      for $first in head($lines[fact:is-prose(.)])
      let $block := $first/ancestor-or-self::*[position() <= 3][self::p or self::h:block][@h:Words < 400][1]
      let $opening := ($block, $first)[1]
      let $next := beside:next-blocks($opening, 8)
      let $stop := head($next[not(fact:is-prose(.)) or descendant-or-self::*/@h:Level])
      return h:run($opening, ($opening, $next[not(. >> $stop or . is $stop)])[last()])
};

declare %private function fact:is-prose($block as element()) as xs:boolean {
  $block/@h:Words >= 18 and $block/@h:LinkDensity < 0.5 and not($block/(@h:Level < 4 or self::li or .//h:span/@h:Kind = ('email', 'phone', 'time')))
  and cut:matches($block, '^\P{Ll}')
  and not(h:opens($block, 'AsideOpening'))
};

(:~ The lines that a label alone on its line stands for. :)
declare %private function fact:below($label as element()) as element()* {
  let $head := $label/ancestor-or-self::*[self::th or self::td][1][@h:Words = $label/@h:Words]
  let $owner := $label/ancestor::*[@h:Label][1][h:lines(.)[1] is $label]
  return
    if ($head/../*[3] and not($head/../preceding-sibling::tr)) then
      tail($head/ancestor::table[1]/*/tr)[count(*) = count($head/../*)]/*[count($head/preceding-sibling::*) + 1] => h:lines()
    else if ($label/@h:LinkDensity > 0.5 and not($label/@h:Level)) then ()
    else if ($owner) then tail(h:lines($owner))[position() <= 8][@h:Words < 40]
    else if ($label/@h:Level or $label/@h:Emphasis or ends-with(h:text($label), ':') or $head) then beside:next-line($label)[@h:Words < 40]
    else ()
};
