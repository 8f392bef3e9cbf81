(:~
 : Finds the references among a page's lines. Each is a target with its parts as notes (see reference-parts.xqm).
 :)
module namespace reference = "urn:webgenre:rules:references";

import module namespace h = "urn:webgenre:analysis";
import module namespace authors = "urn:webgenre:rules:authors" at "authors.xqm";
import module namespace beside = "urn:webgenre:rules:beside" at "beside.xqm";
import module namespace chapter = "urn:webgenre:rules:chapters" at "chapters.xqm";
import module namespace citation = "urn:webgenre:rules:citation" at "citation.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";
import module namespace parts = "urn:webgenre:rules:parts" at "reference-parts.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $reference:pages := '(?:pp?\.|S\.|pages|\d\)?[:,]) ?\d++ ?[–-]++ ?\d';
declare %private variable $reference:update :=
  '\d:\d\d:\d\d |^\W*+' || h:phrases('UpdateNote') || '|\p{L} ' || h:phrases('UpdateNote') || '(?::| \d| ' || h:phrases('Month') || ')';
declare %private variable $reference:hint :=
  '^.{0,8}\p{Lu}\S++(?: \S++)?(?<=,) \p{Lu}(?:\.|\p{Ll}++[ ,;.]).{0,200}?\d{4}[a-z]?[).]|10\.\d{4}|' || $reference:pages;

(:~ The headings of lists of publications. In a longer heading, the singular is about something else. :)
declare function reference:titles($headings as element()*, $labelled as element()*) as element()* {
  chapter:titles($headings, $labelled, 'PublicationsTitle')[@h:Words <= 2 or not(h:mentions(., 'OnePublication'))]
};

(:~ The lines under a heading such as "Publications". :)
declare function reference:announced-lines($headings as element()*, $labelled as element()*, $lines as element()*) as element()* {
  chapter:under(reference:titles($headings, $labelled), $lines, $headings)?2
};

(:~ The references among lines that a heading announces. :)
declare function reference:announced($lines as element()*) as map(*)* {
  reference:candidates($lines)[reference:is-plausible(.)]
};

(:~ On a list of publications, the references that no heading announces. They have authors or a venue, or are items. :)
declare function reference:listed($lines as element()*) as map(*)* {
  reference:announced($lines)[
    h:mentions(., 'VenueWord') or (?node/@h:Item and exists(?notes?authors))
    or (exists(?notes?year) and (?notes?opens or ?node/@h:Item or ?notes?title?node/@h:Level))
  ]
};

(:~ The entries in chapters that have only a title: a short line's phrase in quotation marks, or else a whole item. :)
declare function reference:bare($chapters as array(*)*) as map(*)* {
  let $entries :=
    for $line in $chapters?2[@h:Words = (3 to 40)][not(@h:Level or h:opens(., 'ProseOpening'))]
    for $title in head((h:stretches($line, '["“„](\S++ \S++ [^"“”]++)["”“]'), cut:trim($line[@h:Item])))
    return h:noted($line, map { 'title': $title })
  return $entries[last() > 1]
};

(:~ A cheap test that spares most pages the rest: a venue, pages, a DOI, or a surname and a year. :)
declare function reference:likely($lines as element()*) as element()* {
  $lines[@h:Words > 2][@h:Words < 90][h:mentions(., 'VenueWord') or cut:matches(., $reference:hint)]
};

(:~ The references that need no heading. :)
declare function reference:evident($lines as element()*) as map(*)* {
  reference:candidates($lines)[reference:is-evident(.)]
};

(:~ A line belongs to the card around it, if there is one; the nearest block with further text is tried. :)
declare %private function reference:candidates($all as element()*) as map(*)* {
  let $lines := $all[@h:Words <= 150][not(@h:Code or ancestor::nav or ancestor::footer or ancestor::select)]
  let $loose := $lines[not(self::li and @h:Words > 5)]
  let $blocks := $loose/(let $words := number(@h:Words) return ancestor::*[@h:Words > $words][1])[reference:is-card(.)]
  let $cards := chapter:outermost($blocks)
  let $single := $lines except h:lines($cards)
  let $runs := $single[@h:Words < 40][not(self::li or citation:has-year(.))][parts:is-byline(.)] ! reference:around-byline(.)
  let $in-runs := h:lines($runs)
  let $grouped := $cards except $in-runs/ancestor::*
  for $target in ($grouped, $runs, ($single except $in-runs)[@h:Words > 3])
  return parts:of(h:lines($target))[exists(?title)] ! h:noted($target, .)
};

(:~ A few lines with one year and one list of authors between them. :)
declare %private function reference:is-card($block as element()) as xs:boolean {
  $block/@h:Words < 500 and not($block/(self::body, self::ol, self::ul[li], self::table[@h:NumberOfListItems > 1]))
  and count(h:lines($block)) <= 14 and not(reference:opens-chapter(h:lines($block)[1], $block))
  and (
    let $lines := parts:citing(h:lines($block))[@h:Words < 60]
    let $dated := $lines[citation:has-year(.)]
    let $whole := $dated[citation:is-whole(.)]
    return count($dated[@h:Words > 7]) < 2 and count($dated) < 4
      and (empty($whole) or reference:is-title-of($lines[. << $whole[1]][last()], $whole[1]))
      and count($lines[parts:is-byline(.)]) < 2
  )
};

declare %private function reference:opens-chapter($line as element(), $block as element()) as xs:boolean {
  $line/@h:Words < 8 and ($line/@h:Level or ends-with(h:text($line), ':'))
  and (h:mentions($line, 'PublicationsTitle') or h:is($line, 'ChapterTitle') or ($block/self::h:section and not(matches($line, '\p{L}{3}'))))
};

(:~ Authors and a venue, below a title, look like a whole reference with nothing after its title. :)
declare %private function reference:is-title-of($above as element()?, $line as element()) as xs:boolean {
  $above/@h:Words > 2 and not(citation:has-year($above)) and (
    let $parts := parts:of($line)
    return empty($parts?venue) or h:mentions($parts?title, 'VenueWord')
  )
};

(:~ Where nothing groups the lines of a card: the byline, the title before or after it, and the dated line after both. :)
declare %private function reference:around-byline($byline as element()) as item()? {
  let $own := $byline/ancestor-or-self::*[@h:Words = $byline/@h:Words][last()]
  let $before := $own/preceding-sibling::*[@h:Words > 0][1][@h:Words = (2 to 35)][not(citation:has-year(.))]
  let $after := beside:next-blocks($own, 2)[@h:Words < 60]
  return
    if ($after[1] ! citation:has-year(.)) then $before ! h:run(., $after[1])
    else $after[2][citation:has-year(.)] ! h:run($own, .)
};

(:~ Under its heading, a reference needs one sign, and must be no note about the list or the page. :)
declare %private function reference:is-plausible($entry as map(*)) as xs:boolean {
  let $parts := $entry?notes, $lead := $parts?title?node
  let $has-authors := count($parts?authors) > 1 or authors:are-certain($parts?authors)
  let $is-item := $lead/ancestor-or-self::*[position() < 4]/@h:Item
  return not(reference:is-about-page($entry)) and (
    ($parts?opens and exists($parts?year) and ($lead/@h:Words > 1)) or (
      $lead/@h:Words = (3 to 90) and not(h:opens($lead, 'ProseOpening') or h:opens($lead, 'DownloadWord'))
      and not($lead/@h:Level and $lead is $entry?node and $lead/@h:Words < 9) and (
        (exists($parts?year) and not(cut:matches($lead, ' ' || h:phrases('BeforeYearInProse') || ' \d{4}[,.]? \p{Ll}')))
        or ($is-item and $parts?opens)
        or ($has-authors and cut:matches($parts?title, '\S+ \S+ \S'))
        or ($is-item and $lead/@h:Words > 4 and (h:mentions($entry, 'VenueWord') or h:mentions($entry, 'Forthcoming')))
      )
    )
  )
};

(:~ Authors, and a sign that neither prose nor an address has: a venue, pages, a DOI, or the year after the names. :)
declare %private function reference:is-evident($entry as map(*)) as xs:boolean {
  let $parts := $entry?notes, $lead := $parts?title?node
  let $is-sourced := h:nodes($entry)//h:span/@h:Kind = 'doi' or (
    some $line in h:lines($entry)[@h:Words < 90] satisfies h:mentions($line, 'VenueWord') or cut:matches($line, $reference:pages)
  )
  return exists($parts?year) and cut:matches($parts?title, '^\P{Ll}') and not(reference:is-about-page($entry)) and (
    if (not($parts?opens)) then
      $is-sourced and not(h:opens($lead, 'ProseOpening'))
      and (authors:are-certain($parts?authors) and $parts?authors[1]?start < $parts?title?end + 20 or cut:matches(citation:body($lead), '^(?:["“„]|``)'))
    else if ($parts?authors[1]?node is $lead) then
      authors:are-certain($parts?authors) and cut:matches($parts?title, '\S \S')
      and ($is-sourced or (citation:is-dated($parts?authors) and cut:matches($parts?authors[1], ',')))
    else $is-sourced and $lead/@h:Words = (3 to 30) and (count($parts?authors) > 1 or cut:matches($parts?authors, '\.'))
  )
};

(:~ A signature or a note on the last change has a name and a year too. :)
declare %private function reference:is-about-page($entry as map(*)) as xs:boolean {
  exists(h:nodes($entry)/descendant-or-self::*[self::h1 or self::address or @h:Email or @h:Kind = 'email'])
  or h:lines($entry)[@h:Words < 16][cut:matches(., $reference:update)]
};
