(:~ The references among a page's lines, each with its parts as notes. :)
module namespace publication = "urn:webgenre:modules:publication";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $publication:pages := '(?:pp?\.|S\.|pages|\d\)?[:,]) ?\d++ ?[–-]++ ?\d';
declare %private variable $publication:update :=
  '\d:\d\d:\d\d |^\W*+' || h:phrases('UpdateNote') || '|\p{L} ' || h:phrases('UpdateNote') || '(?::| \d| ' || h:phrases('Month') || ')';
declare %private variable $publication:hint :=
  '^.{0,8}\p{Lu}\S++(?: \S++)?(?<=,) \p{Lu}(?:\.|\p{Ll}++[ ,;.]).{0,200}?\d{4}[a-z]?[).]|10\.\d{4}|' || $publication:pages;
declare %private variable $publication:authors-no-name := '(?=\p{Lu})(?<![''’-])' || h:phrases('NoNameWord') || '(?![''’-])';
declare %private variable $publication:authors-word := '(?:[dl][''’])?\p{Lu}[\p{L}\p{M}''’´¨_]++(?:-\p{L}++){0,2}';
declare %private variable $publication:authors-particles := '(?:(?=\p{Ll})' || h:phrases('NameParticle') || ' ){0,2}';
declare %private variable $publication:authors-surname := $publication:authors-particles || $publication:authors-word;
declare %private variable $publication:authors-surnames := $publication:authors-surname || '(?: ' || $publication:authors-surname || '){0,2}';
declare %private variable $publication:authors-initial := '(?:\p{Lu}|Ch|Th|Ph|Yu|St)(?:-\p{L})?\.(?: ?-\p{L}\.)?';
declare %private variable $publication:authors-initials := $publication:authors-initial || '(?: ?' || $publication:authors-initial || '){0,3}';
declare %private variable $publication:authors-capitals := '\p{Lu}(?:[ .-]{0,2}\p{Lu}){0,3}(?![\p{L}\d''’-])';
declare %private variable $publication:authors-junior := '(?:,? (?:Jr\.?|Sr\.|III|II)(?!\p{L}))?';
declare %private variable $publication:authors-and := '(?:&amp;|u\.|' || h:phrases('AndWord') || ')';
(: A name that does not end in a full stop must be followed by something that is no word. :)
declare %private variable $publication:authors-ends :=
  '(?= ?[,;.:()\[/*†‡"“„«`–—·]| ?\d| -| ' || $publication:authors-and || ' |$)';
(:~ Roe, A. B. :)
declare %private variable $publication:authors-inverted :=
  $publication:authors-surnames || $publication:authors-junior || ', ?(?:' || $publication:authors-initials || '(?: ?\p{Lu}(?=[,;(]| \())?|' || $publication:authors-capitals
  || $publication:authors-ends || ')(?: ' || h:phrases('NameParticle') || $publication:authors-ends || ')?' || $publication:authors-junior;
(:~ Roe AB :)
declare %private variable $publication:authors-medical :=
  $publication:authors-surnames || ' (?:(?>' || $publication:authors-initials || ')(?!\p{Lu}| ' || $publication:authors-surname || '(?:[,.:;]| ' || $publication:authors-and || '| \(|$))|'
  || $publication:authors-capitals || '(?!\.)' || $publication:authors-ends || '|\p{Lu}{2,3}(?=\.))' || $publication:authors-junior;
(:~ Roe A. as the last of several such names, where the title's first word may look like a surname :)
declare %private variable $publication:authors-medical-again :=
  $publication:authors-surnames || ' (?:' || $publication:authors-initials || '|' || $publication:authors-capitals || $publication:authors-ends || ')' || $publication:authors-junior;
(:~ A. B. Roe :)
declare %private variable $publication:authors-abbreviated :=
  '(?:' || $publication:authors-initials || ' ?|[B-HJ-Z]\p{Lu}? |[AI]\p{Lu}? (?=\p{L}++, \p{Lu}{1,2} ))' || $publication:authors-surname || '(?: (?:' || $publication:authors-initials || ' )?' || $publication:authors-surname || '){0,2}' || $publication:authors-junior || $publication:authors-ends;
(:~ Roe, Ada B. :)
declare %private variable $publication:authors-inverted-in-full :=
  $publication:authors-surname || '(?: ' || $publication:authors-surname || ')?, ' || $publication:authors-word || '(?: ' || $publication:authors-word || '){0,2}(?: ' || $publication:authors-initials
  || '| \p{Lu}' || $publication:authors-ends || '|(?: ' || h:phrases('NameParticle') || ')?' || $publication:authors-ends || ')';
(:~ Ada B. Roe :)
declare %private variable $publication:authors-in-full :=
  $publication:authors-word || '(?: ' || $publication:authors-word || '| \(\p{L}++\))?(?: ' || $publication:authors-initials || '| \p{Lu}(?= ))? ' || $publication:authors-surname
  || '(?: ' || $publication:authors-surname || ')?' || $publication:authors-junior || $publication:authors-ends;
declare %private variable $publication:authors-marks := '(?: ?[*†‡\d]{1,2}(?!\d))?';
declare %private variable $publication:authors-comma := $publication:authors-marks || '(?: ?[,;/·]++ ?\*?(?:(?:…|\. ?\. ?\.) ?)?| – )';
declare %private variable $publication:authors-last := $publication:authors-marks || '[,;]? ?' || $publication:authors-and || ' ';
declare %private variable $publication:authors-firm := '(?: ?[;/] ?|,? ?' || $publication:authors-and || ' )';
(:~ What may follow the names before the title: "et al.", "(eds.)". :)
declare %private variable $publication:authors-tail :=
  '(?:[\s,;.*†]*+(?:' || $publication:authors-and || ' )?[(\[]?(?:' || h:phrases('OtherAuthors') || '|' || h:phrases('EditorWord') || '(?=[.,:)\]]))\.?[)\]]?){0,2}';
(:~ A year that is no part of a page range, an address or a longer number. :)
declare %private variable $publication:citation-year :=
  '(?<![\d/=_\p{Ll}]|\d[.–-]|\d[–-] |\p{Ll}[.-]|pp?\. |S\. )(?:1[6-9]|20)\d\d(?![\d_]|\.\d{3}|[–-] ?\d{3}|\p{L}{2})';
(:~ Bullets, numbers and keys such as [12] or [ICSE'23], a leading year, and the dashes for "the same author". :)
declare %private variable $publication:citation-label :=
  '[^\p{L}\d\[("“„«»‘''`]*+(?:\[[^\]]{1,24}\] ?|\(?\p{Lu}?\d{1,3}[.)] ?|\d{1,3} |\(?(?:1[6-9]|20)\d\d[a-z]?\)?[:.]? )?+[\s—–_.,:-]*+';
(:~ What stands between the authors and the title. :)
declare %private variable $publication:citation-date :=
  '(?:[(\[](?:[^()]{0,20}?\d{4}[^()]{0,22}|' || h:phrases('Forthcoming') || '\.?)[)\]]|(?:1[6-9]|20)\d\d[a-z]?(?: ?\[\d{4}\])?(?![\d-])|' || h:phrases('Forthcoming') || '(?=[.:]))';
declare %private variable $publication:citation-gap := '[\s,;.:*†–—-]*+';
declare %private variable $publication:citation-corporate-author :=
  '(?:\p{Lu}{4,}\.|[^:()]{2,70}? \((?:19|20)\d\d[a-z]?\)[.:]|[^.:()]{2,60}?[.,] (?:19|20)\d\d[a-z]?\.) ';
(:~ Names that could not be told apart, up to a year in brackets. :)
declare %private variable $publication:citation-further-names := '(?:(?:[^\p{L}("“]|\p{Lu}\p{L}*+|and){1,120}?[.,] ?(?=\(\d{4}[a-z]?\)\W++\p{L}))?';
declare %private variable $publication:citation-full-stop :=
  '(?<!(?<![\p{L}\d''’-])\p{Lu}|\.\p{L}|(?<!\p{L})(?:vs?|St|Dr|Mrs?|Mt|[Nn]o|[Vv]ol|ca|al|spp?)| \d\d?|\.\.)\.(?: |$|(?=\p{Lu}\p{Ll}))|(?<=[?!])\.? (?=\P{Ll})|\. (?=In:? )';
declare %private variable $publication:citation-source :=
  '[,.;] \(?(?:[Ii]n ?:|[Ii]n \p{Lu}|' || h:phrases('PublishedIn') || '|' || h:phrases('CoauthorWord') || ' \p{Lu})| In ?:|,? \((?:[^()]{0,12} )?(?:' || h:phrases('EditorWord') || '|' || h:phrases('EditionWord') || '|' || h:phrases('CoauthorWord') || '|(?:19|20)\d\d\)|[Vv]ol\.|pp\.)| \([^()]{2,30}: [^()]*+\)| \[| https?:|, \(?(?:19|20)\d\d\)?(?:[.,]|$)';
declare %private variable $publication:citation-details :=
  '[,.;:]? \(?(?:(?i:v|vol|volume|no|nr|bd|band|heft|jg|pp?|pages?|s|seiten?|n°)\.? ?\d|doi|DOI|ISBN|https?:)|[,.;:] \(?\d|,? \(?\d++\)?(?: ?[(,:;]|\.(?! \p{Lu}\p{Ll}{4})|$)| \[|, (?:\p{L}++\.? )?(?:19|20)\d\d| \((?:\p{L}++\.? )?(?:19|20)\d\d';

(:~ The headings of lists of publications. In a longer heading, the singular is about something else. :)
declare function publication:titles($headings as element()*, $labelled as element()*) as element()* {
  sections:titles($headings, $labelled, 'PublicationsTitle')[@h:Words <= 2 or not(h:mentions(., 'OnePublication'))]
};

(:~ The lines under a heading such as "Publications". :)
declare function publication:announced-lines($headings as element()*, $labelled as element()*, $lines as element()*) as element()* {
  sections:under(publication:titles($headings, $labelled), $lines, $headings)?2
};

(:~ The references among lines that a heading announces. :)
declare function publication:announced($lines as element()*) as map(*)* {
  publication:candidates($lines)[publication:is-plausible(.)]
};

(:~ On a list of publications, the references that no heading announces. They have authors or a venue, or are items. :)
declare function publication:listed($lines as element()*) as map(*)* {
  publication:announced($lines)[
    h:mentions(., 'VenueWord') or (?node/@h:Item and exists(?notes?authors))
    or (exists(?notes?year) and (?notes?opens or ?node/@h:Item or ?notes?title?node/@h:Level))
  ]
};

(:~ The entries in chapters that have only a title: a short line's phrase in quotation marks, or else a whole item. :)
declare function publication:bare($chapters as array(*)*) as map(*)* {
  let $entries :=
    for $line in $chapters?2[@h:Words = (3 to 40)][not(@h:Level or h:opens(., 'ProseOpening'))]
    for $title in head((h:stretches($line, '["“„](\S++ \S++ [^"“”]++)["”“]'), stretches:trim($line[@h:Item])))
    return h:noted($line, map { 'title': $title })
  return $entries[last() > 1]
};

(:~ A cheap test that spares most pages the rest: a venue, pages, a DOI, or a surname and a year. :)
declare function publication:likely($lines as element()*) as element()* {
  $lines[@h:Words > 2][@h:Words < 90][h:mentions(., 'VenueWord') or stretches:matches(., $publication:hint)]
};

(:~ The references that need no heading. :)
declare function publication:evident($lines as element()*) as map(*)* {
  publication:candidates($lines)[publication:is-evident(.)]
};

(:~ A line belongs to the card around it, if there is one; the nearest block with further text is tried. :)
declare %private function publication:candidates($all as element()*) as map(*)* {
  let $lines := $all[@h:Words <= 150][not(@h:Code or ancestor::nav or ancestor::footer or ancestor::select)]
  let $loose := $lines[not(self::li and @h:Words > 5)]
  let $blocks := $loose/(let $words := number(@h:Words) return ancestor::*[@h:Words > $words][1])[publication:is-card(.)]
  let $cards := nodes:outermost($blocks)
  let $single := $lines except h:lines($cards)
  let $runs := $single[@h:Words < 40][not(self::li or publication:citation-has-year(.))][publication:parts-is-byline(.)] ! publication:around-byline(.)
  let $in-runs := h:lines($runs)
  let $grouped := $cards except $in-runs/ancestor::*
  for $target in ($grouped, $runs, ($single except $in-runs)[@h:Words > 3])
  return publication:parts-of(h:lines($target))[exists(?title)] ! h:noted($target, .)
};

(:~ A few lines with one year and one list of authors between them. :)
declare %private function publication:is-card($block as element()) as xs:boolean {
  $block/@h:Words < 500 and not($block/(self::body, self::ol, self::ul[li], self::table[@h:NumberOfListItems > 1]))
  and count(h:lines($block)) <= 14 and not(publication:opens-chapter(h:lines($block)[1], $block))
  and (
    let $lines := publication:parts-citing(h:lines($block))[@h:Words < 60]
    let $dated := $lines[publication:citation-has-year(.)]
    let $whole := $dated[publication:citation-is-whole(.)]
    return count($dated[@h:Words > 7]) < 2 and count($dated) < 4
      and (empty($whole) or publication:is-title-of($lines[. << $whole[1]][last()], $whole[1]))
      and count($lines[publication:parts-is-byline(.)]) < 2
  )
};

declare %private function publication:opens-chapter($line as element(), $block as element()) as xs:boolean {
  $line/@h:Words < 8 and ($line/@h:Level or ends-with(h:text($line), ':'))
  and (h:mentions($line, 'PublicationsTitle') or h:is($line, 'ChapterTitle') or ($block/self::h:section and not(matches($line, '\p{L}{3}'))))
};

(:~ Authors and a venue, below a title, look like a whole reference with nothing after its title. :)
declare %private function publication:is-title-of($above as element()?, $line as element()) as xs:boolean {
  $above/@h:Words > 2 and not(publication:citation-has-year($above)) and (
    let $parts := publication:parts-of($line)
    return empty($parts?venue) or h:mentions($parts?title, 'VenueWord')
  )
};

(:~ Where nothing groups the lines of a card: the byline, the title before or after it, and the dated line after both. :)
declare %private function publication:around-byline($byline as element()) as item()? {
  let $own := $byline/ancestor-or-self::*[@h:Words = $byline/@h:Words][last()]
  let $before := $own/preceding-sibling::*[@h:Words > 0][1][@h:Words = (2 to 35)][not(publication:citation-has-year(.))]
  let $after := lines:next-blocks($own, 2)[@h:Words < 60]
  return
    if ($after[1] ! publication:citation-has-year(.)) then $before ! h:run(., $after[1])
    else $after[2][publication:citation-has-year(.)] ! h:run($own, .)
};

(:~ Under its heading, a reference needs one sign, and must be no note about the list or the page. :)
declare %private function publication:is-plausible($entry as map(*)) as xs:boolean {
  let $parts := $entry?notes, $lead := $parts?title?node
  let $has-authors := count($parts?authors) > 1 or publication:authors-are-certain($parts?authors)
  let $is-item := $lead/ancestor-or-self::*[position() < 4]/@h:Item
  return not(publication:is-about-page($entry)) and (
    ($parts?opens and exists($parts?year) and ($lead/@h:Words > 1)) or (
      $lead/@h:Words = (3 to 90) and not(h:opens($lead, 'ProseOpening') or h:opens($lead, 'DownloadWord'))
      and not($lead/@h:Level and $lead is $entry?node and $lead/@h:Words < 9) and (
        (exists($parts?year) and not(stretches:matches($lead, ' ' || h:phrases('BeforeYearInProse') || ' \d{4}[,.]? \p{Ll}')))
        or ($is-item and $parts?opens)
        or ($has-authors and stretches:matches($parts?title, '\S+ \S+ \S'))
        or ($is-item and $lead/@h:Words > 4 and (h:mentions($entry, 'VenueWord') or h:mentions($entry, 'Forthcoming')))
      )
    )
  )
};

(:~ Authors, and a sign that neither prose nor an address has: a venue, pages, a DOI, or the year after the names. :)
declare %private function publication:is-evident($entry as map(*)) as xs:boolean {
  let $parts := $entry?notes, $lead := $parts?title?node
  let $is-sourced := h:nodes($entry)//h:span/@h:Kind = 'doi' or (
    some $line in h:lines($entry)[@h:Words < 90] satisfies h:mentions($line, 'VenueWord') or stretches:matches($line, $publication:pages)
  )
  return exists($parts?year) and stretches:matches($parts?title, '^\P{Ll}') and not(publication:is-about-page($entry)) and (
    if (not($parts?opens)) then
      $is-sourced and not(h:opens($lead, 'ProseOpening'))
      and (publication:authors-are-certain($parts?authors) and $parts?authors[1]?start < $parts?title?end + 20 or stretches:matches(publication:citation-body($lead), '^(?:["“„]|``)'))
    else if ($parts?authors[1]?node is $lead) then
      publication:authors-are-certain($parts?authors) and stretches:matches($parts?title, '\S \S')
      and ($is-sourced or (publication:citation-is-dated($parts?authors) and stretches:matches($parts?authors[1], ',')))
    else $is-sourced and $lead/@h:Words = (3 to 30) and (count($parts?authors) > 1 or stretches:matches($parts?authors, '\.'))
  )
};

(:~ A signature or a note on the last change has a name and a year too. :)
declare %private function publication:is-about-page($entry as map(*)) as xs:boolean {
  exists(h:nodes($entry)/descendant-or-self::*[self::h1 or self::address or @h:Email or @h:Kind = 'email'])
  or h:lines($entry)[@h:Words < 16][stretches:matches(., $publication:update)]
};

(:~ The authors at the opening of a stretch. They end before a word that no name holds, and do not run into it. :)
declare %private function publication:authors-opening($target as map(*)?) as map(*)* {
  for $text in $target[stretches:matches(., '^(?:\p{Ll}{1,3}[ ''’]){0,2}\p{Lu}')]
  let $stop := stretches:first($text, $publication:authors-no-name)
  where not($stop?start = $text?start)
  return publication:authors-in-any-form(stretches:before($text, $stop))[not(?end + 1 = $stop?start) or stretches:matches(., '\.$')]
};

(:~ Whether names have initials or are known as names, and so are no mere capitalised words. :)
declare %private function publication:authors-are-certain($authors as map(*)*) as xs:boolean {
  some $author in $authors satisfies stretches:matches($author, '(?<!\p{L})\p{Lu}(?:\.|\p{Lu}?$)') or publication:authors-is-known($author)
};

declare %private function publication:authors-in-any-form($target as map(*)) as map(*)* {
  let $inverted := stretches:take($target, '', $publication:authors-inverted)[not(publication:authors-is-given-name-first($target))]
  return
    if (exists($inverted)) then publication:authors-from($inverted, $target, $publication:authors-inverted || '|' || $publication:authors-abbreviated)
    else
      let $medical := stretches:take($target, '', $publication:authors-medical)
      return
        if (exists($medical)) then publication:authors-from($medical, $target, $publication:authors-medical-again || '|' || $publication:authors-abbreviated)
        else publication:authors-written-out($target)
};

declare %private function publication:authors-written-out($target as map(*)) as map(*)* {
  let $direct := stretches:take($target, '', $publication:authors-abbreviated || '|' || $publication:authors-in-full)
  let $inverted := stretches:take($target, '', $publication:authors-inverted-in-full)
  return
    if (exists($inverted) and (empty($direct) or stretches:matches($inverted, '^' || $publication:authors-surname || ','))) then
      publication:authors-from($inverted, $target, $publication:authors-inverted-in-full || '(?=[,;] \S+,|,? ?(?:[;/(:]|\d|' || $publication:authors-and || ' )|(?<=\.)|\.)|' || $publication:authors-abbreviated)
    else $direct ! publication:authors-from(., $target, $publication:authors-abbreviated)
};

(:~ "Ada Roe, B. Doe" opens as "Roe, B." does. :)
declare %private function publication:authors-is-given-name-first($target as item()) as xs:boolean {
  stretches:matches($target, '^' || $publication:authors-word || ' ' || $publication:authors-surnames || ', ' || $publication:authors-abbreviated)
  and not(stretches:matches($target, '^' || h:phrases('NameParticle')))
};

(:~ A name and those after it, which have the same form or are written in full. The name after "and" is the last. :)
declare %private function publication:authors-from($author as map(*), $target as map(*), $form as xs:string) as map(*)+ {
  $author,
  let $rest := stretches:after($author)[?start < $target?end] ! map:put(., 'end', $target?end)
  let $final := stretches:take($rest, $publication:authors-last, $form || '|' || $publication:authors-in-full)
  return
    if (exists($final)) then
      if (stretches:matches(stretches:after($final), '^(?:' || $publication:authors-firm || ')')) then publication:authors-from($final, $target, $form) else $final
    else
      let $next := stretches:take($rest, $publication:authors-comma, $form)
      return (if (exists($next)) then $next else stretches:take($rest, $publication:authors-comma, $publication:authors-in-full)[publication:authors-is-no-title(.)])
        ! publication:authors-from(., $target, $form)
};

(:~ Capitalised words after a comma may open the title. :)
declare %private function publication:authors-is-no-title($name as map(*)) as xs:boolean {
  publication:authors-is-known($name) or stretches:matches($name, '\.')
  or stretches:matches(stretches:after($name), '^(?:[*†]|\W*+$|[,.]? ?["“„]|\(?\d{4}|,? ?' || h:phrases('OtherAuthors') || '|(?:' || $publication:authors-comma || '|' || $publication:authors-last || ')(?:'
    || $publication:authors-abbreviated || '|' || $publication:authors-in-full || '))')
};

declare %private function publication:authors-is-known($name as map(*)) as xs:boolean {
  let $text := h:text($name)
  return exists($name?node//h:span[@h:Kind = 'name'][contains($text, normalize-space(.)) or contains(normalize-space(.), $text)])
};

declare %private function publication:citation-has-year($node as node()) as xs:boolean {
  matches($node, '(1[6-9]|20)\d\d') and stretches:matches($node, $publication:citation-year)
};

(:~ Whether a line has authors and a title. :)
declare %private function publication:citation-is-whole($line as element()) as xs:boolean {
  $line/@h:Words > 5 and (
    let $authors := publication:citation-authors($line)
    return exists($authors) and stretches:matches(publication:citation-rest($line, $authors), '\S+ \S+ \S')
  )
};

(:~ The line after its label. :)
declare %private function publication:citation-body($line as element()) as map(*)? {
  stretches:take($line, $publication:citation-label, '.+')
};

(:~ The authors with whom a line opens. Words that typography or quotation marks set off as the title are none. :)
declare %private function publication:citation-authors($line as element()) as map(*)* {
  let $body := publication:citation-body($line)
  let $names := publication:authors-opening(publication:citation-before-title((stretches:take($body, h:phrases('CoauthorWord') || ':? ', '.+'), $body)[1]))
  where publication:authors-are-certain($names) or count($names) > 2 or (exists($names) and publication:citation-is-dated($names))
    or (count($names) = 1 and stretches:matches($names, ',') and stretches:matches(stretches:after($names), '^[.,:]'))
  return $names
};

(:~ Whether the year follows the authors at once. :)
declare %private function publication:citation-is-dated($authors as map(*)+) as xs:boolean {
  stretches:matches(stretches:after($authors[last()]), '^' || $publication:authors-tail || $publication:citation-gap || $publication:citation-date)
};

(:~ The line from the title on. :)
declare %private function publication:citation-rest($line as element(), $authors as map(*)*) as map(*)? {
  if (empty($authors)) then publication:citation-body($line) ! (stretches:take(., $publication:citation-corporate-author, '\P{Ll}.{12,}'), .)[1]
  else stretches:take(stretches:after($authors[last()]), '(?>' || $publication:authors-tail || $publication:citation-further-names || $publication:citation-gap || '(?:' || $publication:citation-date || $publication:citation-gap || ')?)', '.*\p{L}.*')
};

(:~ The title with which $rest opens: in quotation marks, set off by typography, or up to the punctuation that ends it. :)
declare %private function publication:citation-title($rest as map(*)?, $authors as map(*)*) as map(*)? {
  for $text in $rest
  let $set-off := publication:citation-set-off($text)
  return (publication:citation-quoted($text), $set-off[?start <= $text?start + 1], publication:citation-plain(stretches:before($text, head($set-off)), $authors))[1]
    ! stretches:trim(.)
};

(:~ A title on a line of its own. :)
declare %private function publication:citation-headline($rest as map(*)?) as map(*)? {
  for $text in $rest
  return (publication:citation-quoted($text), publication:citation-set-off($text)[?start <= $text?start + 1][?end > $text?start + 3], stretches:until($text, ' \[| \((?:19|20)\d\d'))[1]
    ! stretches:trim(.)
};

(:~ The authors who are named after the title. :)
declare %private function publication:citation-coauthors($title as map(*)?) as map(*)* {
  let $after := stretches:after($title)
  let $announced := publication:authors-opening(stretches:take($after, '(?:.*?[(,.] ?|\W*+)' || h:phrases('CoauthorWord') || ':? ', '.+')
    [not(stretches:matches($after, h:phrases('EditorWord') || '\.? ' || h:phrases('CoauthorWord')))])
  return
    if (exists($announced)) then $announced
    else publication:authors-opening(stretches:take($after, '\W*+', '.+'))[not(h:mentions(., 'VenueWord'))]
      => (function($names) { $names[publication:authors-are-certain($names)] })()
};

(:~ The journal, proceedings, book or publisher with which a stretch opens, without editors, volume and pages. :)
declare %private function publication:citation-venue($rest as item()?) as map(*)? {
  let $opening := stretches:take($rest, '\W*+(?:' || $publication:citation-date || '\W*+)?+(?:(?:' || h:phrases('PublishedIn') || '|[Ii]n(?!\p{L}))\W*+)?+', '\p{L}.*|\d++\p{L}.*|\d{4} \p{L}.*')
  let $text := (stretches:take($opening, '.{4,160}?[(,] ?' || h:phrases('EditorWord') || '\.?[),:][\s,.:]*+', '\p{L}.+'), $opening)[1]
  for $venue in $text ! (publication:citation-set-off(.)[?start <= $text?start + 1][stretches:matches(., '\p{Lu}')], .)[1]
  return stretches:until($venue, $publication:citation-details || '|(?<=\p{Ll}{7}|\))\. |, ' || h:phrases('Month') || '[.,]{0,2} \d')
    [stretches:matches(., '\p{L}{2}')][not(h:is(., 'Month') or h:is(., 'Forthcoming') or stretches:matches(., '^IS[BS]N'))][not(h:opens(., 'DownloadWord') or h:opens(., 'CoauthorWord'))][?end - ?start < 200]
};

(:~ The year of publication in a stretch: the first that is no part of a name, or else the last. A date of access comes last of all. :)
declare %private function publication:citation-year-in($rest as item()?) as map(*)? {
  let $text := stretches:take($rest, '', '.+?(?=' || h:phrases('AccessWord') || '|$)')
  let $alone := stretches:take($text, '.*?(?<!\p{Lu} |\p{Lu})', $publication:citation-year || '(?=[a-z]?(?:[,.;:)\]]| \(|$))')
  return if (exists($alone)) then $alone else (stretches:take($text, '.*', $publication:citation-year), stretches:first($rest, $publication:citation-year))[1]
};

declare %private function publication:citation-quoted($text as map(*)) as map(*)? {
  stretches:take($text, '(?:["“„«»‘‚]|``?|''''?)++ ?', '.{3,}?(?=(?:["”“»«]|''''|[’''](?=[,.])|(?<=[,.?])[’''])(?:\W*+$|[,.;:]| ?[\P{Ll}&amp;&amp;\S]| in\W| by | with |(?<=[,.?!].) ))')
};

(:~ A phrase that is set off and holds small words is a title, and names end before it. :)
declare %private function publication:citation-before-title($body as map(*)?) as map(*)? {
  for $text in $body
  let $line := $text?node
  let $title := ($line//*[self::a or self::cite or @h:Emphasis != string($line/@h:Emphasis)][not(self::h:*)]
    [stretches:matches(., ' (?!' || h:phrases('NameParticle') || '|' || h:phrases('AndWord') || '|with|mit)\p{Ll}{3}| of ')]
    [string-length(h:text(.)) < $text?end - $text?start - 8])[1] ! stretches:place(., $line)
  where not($title?start <= $text?start and not(stretches:matches($text, '^\S++(?:, \p{Lu}\.| \p{Lu}\.)|^\p{Lu}\.')))
  return stretches:before($text, $title)
};

(:~ The phrases in italics, in bold or in a link that begin in a stretch. One word in a sentence is merely stressed. :)
declare %private function publication:citation-set-off($text as map(*)) as map(*)* {
  let $line := $text?node
  for $element in $line//*[self::a[@h:LinkType] or self::cite or @h:Emphasis != string($line/@h:Emphasis)][not(self::h:*)]
  for $whole in stretches:place($element, $line)[?end > $text?start + 1][?start < $text?end]
  where $whole?start >= $text?start - 1 or stretches:matches($whole, '^\[')
  let $phrase := map:put($whole, 'start', max(($whole?start, $text?start)))
  where stretches:matches(h:stretch($line, 1, $phrase?start), '(?:^|[^\p{L}\s]|\W[Ii]n)$') or $phrase?start <= $text?start + 1
  where not(matches(substring(h:text($line), $phrase?end, 2), '^\w\w'))
  where not(stretches:matches(stretches:after($phrase), '^(?!in\W|by |with |mit )\p{Ll}'))
  where stretches:matches($phrase, '\S+ \S+ \S') or not(stretches:matches(stretches:after($phrase), '^:'))
  return $phrase
};

(:~ A style that puts a comma after the authors puts one after the title too. :)
declare %private function publication:citation-plain($text as map(*), $authors as map(*)*) as map(*)? {
  let $before := h:text(h:stretch($text?node, 1, $text?start))
  let $title := stretches:until($text, $publication:citation-full-stop || '|' || $publication:citation-source || '|, (?=(?:\p{Lu}\S*+ ){0,3}' || h:phrases('VenueWord') || ')')
  let $by-commas := empty($authors) or ends-with($before, ',')
    or stretches:matches(stretches:after($title), '^\W*+(?:\d{4}\W*+)?$') and stretches:matches($title, '\d{4}\)?$|, \S+$') and not($text?end < string-length(h:text($text?node)))
  return if ($by-commas) then stretches:until($title, ', (?=\P{Ll})(?![^,.]{2,25}, and )') else $title
};

(:~ The parts, and in "opens" whether the authors open a line. :)
declare %private function publication:parts-of($all as element()*) as map(*)? {
  let $lines := publication:parts-citing($all)
  let $byline := if (count($lines) < 2) then () else $lines[position() <= 4][publication:parts-is-byline(.)][1]
  for $lead in publication:parts-lead($lines except $byline)
  let $others := ($lines except $byline)[. >> $lead][@h:Words < 45]
  let $names := if ($byline) then () else publication:citation-authors($lead)
  (: A title and a publisher in capitalised words pass for further names, and leave nothing. :)
  let $opening := if (count($names) > 1 and empty(publication:citation-rest($lead, $names)) and publication:citation-has-year($lead)) then head($names) else $names
  let $rest := publication:citation-rest($lead, $opening)
  let $title :=
    if (empty($opening) and ($byline or $others) and not(publication:citation-has-year($lead) and h:mentions($lead, 'VenueWord')))
    then publication:citation-headline($rest)
    else publication:citation-title($rest, $opening)
  let $below := if (exists($opening)) then () else ($byline, $others)[1] ! publication:citation-authors(.)
  let $coauthors := if (exists($opening) or exists($below)) then () else publication:citation-coauthors($title)
  let $after-title := stretches:after(($coauthors[last()][$coauthors[1]?start < $title?end + 20], $title)[1])
  let $sources := $others ! (if (. is $below[1]?node) then publication:citation-rest(., $below) else stretches:whole(.))
  return map {
    'opens': exists($opening) or exists($below),
    'authors': ($opening, $below, $coauthors),
    'title': $title,
    'venue': publication:parts-venue($after-title, $sources),
    'year': publication:parts-year($title, $all)
  }
};

(:~ The lines that cite: no abstract, no BibTeX and no row of links. :)
declare %private function publication:parts-citing($lines as element()*) as element()* {
  if (count($lines) = 1) then $lines
  else $lines[position() <= 7][not(@h:Code)][@h:Words <= 150][matches(., '\p{L}{2}')]
    [not(h:opens(., 'DownloadWord') and (@h:Words < 4 or @h:TotalLinkCount > 1 or matches(., '^\W*\w+:')))]
};

(:~ Whether a line names authors and nothing else. :)
declare %private function publication:parts-is-byline($line as element()) as xs:boolean {
  let $authors := publication:citation-authors($line)
  return (count($authors) > 1 or publication:authors-are-certain($authors)) and not(h:mentions($line, 'VenueWord')) and (
    let $rest := h:text(publication:citation-rest($line, $authors))
    return string-length($rest) < 4 or (count($authors) > 1 and matches($rest, '^(\(|and \d|\p{Lu}\S* ?\S*$)'))
  )
};

(:~ The line with the title: one in quotation marks, or else the first that is more than a badge or a topic. :)
declare %private function publication:parts-lead($lines as element()*) as element()? {
  if (count($lines) < 2) then $lines
  else (
    $lines[position() <= 2][matches(., '^\s*(["“„]|``)')],
    $lines[2][$lines[1]/@h:Words <= 4][$lines[3]][publication:citation-is-whole(.)],
    $lines[position() <= 2][@h:Words > 3 or (@h:Words > 1 and (@h:Emphasis or @h:Level) and not(matches(., '\d')))],
    $lines
  )[1]
};

(:~ The venue follows the title, or has a line of its own. :)
declare %private function publication:parts-venue($after-title as map(*)?, $sources as map(*)*) as map(*)? {
  let $inline := publication:citation-venue($after-title)
  return
    if (empty($sources) or $inline ! h:mentions(., 'VenueWord')) then $inline
    else (publication:citation-venue(($sources[h:mentions(., 'VenueWord') or stretches:matches(., $publication:citation-year)], $sources)[1]), $inline)[1]
};

(:~ The year stands before the title, after it, or on another line. :)
declare %private function publication:parts-year($title as map(*)?, $lines as element()*) as map(*)? {
  let $before := $title ! stretches:first(h:stretch(?node, 1, ?start), $publication:citation-year)
  return
    if (exists($before)) then $before
    else (stretches:after($title), $lines[position() <= 6][@h:Words < 60][not(@h:Code)] except $title?node)
      ! publication:citation-year-in(.) => head()
};
