(:~
 : Finds the references on a page and their parts. An entry is one line, or a card whose title, authors and venue
 : have lines of their own.
 :)
module namespace reference = "urn:webgenre:rules:references";

import module namespace h = "urn:webgenre:analysis";
import module namespace authors = "urn:webgenre:rules:authors" at "authors.xqm";
import module namespace citation = "urn:webgenre:rules:citation" at "citation.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $reference:longest-line := 150;
declare %private variable $reference:longest-card := 14;

(:~ The references among lines that a heading or the genre announces as such. :)
declare function reference:announced($lines as element()*) as element()* {
  ($lines[reference:may-cite(.)][reference:has-year(.) or @h:Item or @h:Words < 40] ! reference:entry(.))/.
    [reference:is-plausible(.)]
};

(:~ The references that need no heading, found from the years and DOIs of a page. :)
declare function reference:evident($spans as element()*) as element()* {
  let $lines := $spans/ancestor::*[@h:Line][@h:Words > 2][reference:may-cite(.)]
    [cut:matches(., '^.{0,50}?(?:\p{Lu}\.|\p{Ll}, \p{Lu}|\p{Ll} \p{Lu}{1,2},|\(\d{4})|' || h:phrases('VenueWord'))]
  return ($lines ! reference:entry(.))/.[reference:is-evident(.)]
};

declare function reference:authors($entry as element()) as map(*)* {
  let $lines := reference:lines($entry)
  let $named := (reference:byline($lines), reference:lead($lines))[1] ! citation:authors(.)
  return if (exists($named)) then $named else citation:coauthors(reference:title($entry))
};

declare function reference:title($entry as element()) as map(*)? {
  let $lines := reference:lines($entry)
  let $byline := reference:byline($lines)
  for $lead in reference:lead($lines except $byline)
  let $authors := if ($byline) then () else citation:authors($lead)
  let $rest := citation:rest($lead, $authors)
  return
    if (empty($authors) and $lines[. >> $lead] and not(reference:has-year($lead) and h:mentions($lead, 'VenueWord')))
    then citation:headline($rest)
    else citation:title($rest, $authors)
};

(:~ The venue follows the title, or has a line of its own. :)
declare function reference:venue($entry as element()) as map(*)? {
  for $title in reference:title($entry)
  let $lines := reference:lines($entry)
  let $others := ($lines except reference:byline($lines))[. >> $title?node][@h:Words < 45]
  let $coauthors := if ($title?start < 12) then citation:coauthors($title)[last()] else ()
  let $inline := citation:venue(cut:after(($coauthors[?start < $title?end + 14], $title)[1]))
  return (
    $inline[empty($others) or h:mentions(., 'VenueWord')],
    ($others[h:mentions(., 'VenueWord') or reference:has-year(.)], $others)[1] ! citation:venue(cut:whole(.)),
    $inline
  )[1]
};

(:~ The year stands before the title, after it, or on another line. :)
declare function reference:year($entry as element()) as map(*)? {
  let $title := reference:title($entry)
  return (
    $title ! cut:first(h:stretch(?node, 1, ?start), $citation:year),
    citation:year-in(cut:after($title)),
    (h:lines($entry)[position() <= 6][@h:Words < 60][not(@h:Code)] except $title?node) ! citation:year-in(.)
  )[1]
};

declare %private function reference:may-cite($line as element()) as xs:boolean {
  $line/@h:Words <= $reference:longest-line and not($line/@h:Code or $line/ancestor::*[self::nav or self::footer or self::select])
};

declare %private function reference:has-year($node as element()) as xs:boolean {
  matches($node, '(1[6-9]|20)\d\d') and cut:matches($node, $citation:year)
};

(:~ A line that is a whole reference stands alone. Any other belongs to the card around it, if there is one. :)
declare %private function reference:entry($line as element()) as element() {
  if ($line/@h:Item and $line/@h:Words > 5 and not($line/parent::h:list/@h:Marker = 'break') or reference:is-whole($line)) then $line
  else ($line/ancestor::*[@h:Words > number($line/@h:Words)][1][@h:Words < 500][reference:is-card(.)], $line)[1]
};

declare %private function reference:is-whole($line as element()) as xs:boolean {
  $line/@h:Words > 5 and reference:has-year($line) and
  (let $authors := citation:authors($line) return exists($authors) and cut:matches(citation:rest($line, $authors), '\S+ \S+ \S'))
};

(:~ A few lines with one year and one list of authors between them. :)
declare %private function reference:is-card($block as element()) as xs:boolean {
  not($block/(self::body, self::ol, self::ul[li], self::table[@h:NumberOfListItems > 1]))
  and count(h:lines($block)) <= $reference:longest-card
  and (
    let $lines := reference:lines($block)[@h:Words < 60]
    let $dated := $lines[reference:has-year(.)]
    return count($dated[@h:Words > 7]) < 2 and count($dated) < 4 and count($lines[reference:is-byline(.)]) < 2
      and not(h:lines($block)[1][@h:Words < 8][@h:Level or ends-with(h:text(.), ':')][h:mentions(., 'PublicationsTitle') or h:is(., 'ChapterTitle')])
      and not($block/self::h:section and h:lines($block)[1][not(matches(., '\p{L}{3}'))])
      and not($dated[reference:is-whole(.)])
  )
};

(:~ The lines of an entry that cite: no abstract, no BibTeX and no row of links. :)
declare %private function reference:lines($entry as element()) as element()* {
  if ($entry/@h:Line) then $entry
  else h:lines($entry)[position() <= 7][not(@h:Code)][@h:Words <= $reference:longest-line][matches(., '\p{L}{2}')]
    [not(h:opens(., 'DownloadWord') and (@h:Words < 4 or @h:TotalLinkCount > 1 or matches(., '^\W*\w+:')))]
};

(:~ The line that names the authors and nothing else. :)
declare %private function reference:byline($lines as element()*) as element()? {
  if (count($lines) < 2) then () else $lines[position() <= 4][reference:is-byline(.)][1]
};

declare %private function reference:is-byline($line as element()) as xs:boolean {
  let $authors := citation:authors($line)
  return (count($authors) > 1 or authors:are-certain($authors)) and not(h:mentions($line, 'VenueWord')) and (
    let $rest := h:text(citation:rest($line, $authors))
    return string-length($rest) < 4 or (count($authors) > 1 and matches($rest, '^(\(|and \d|\p{Lu}\S* ?\S*$)'))
  )
};

(:~ The line with the title: the first that is more than a badge. :)
declare %private function reference:lead($lines as element()*) as element()? {
  ($lines[position() <= 2][@h:Words > 3 or (@h:Words > 1 and (@h:Emphasis or @h:Level) and not(matches(., '\d')))], $lines)[1]
};

declare %private function reference:is-plausible($entry as element()) as xs:boolean {
  let $lead := reference:lead(reference:lines($entry))
  return $entry/@h:Words > 3 and exists($lead) and not($entry/@h:Level and $entry/@h:Line and $entry/@h:Words < 9) and (
    reference:is-whole($lead) or (
      not(h:opens($lead, 'ProseOpening') or h:opens($lead, 'DownloadWord')) and $lead/@h:Words < 70 and (
        if ($entry/@h:Line) then
          not(reference:is-byline($entry)) and (
            reference:has-year($entry) and $entry/@h:Words > 4 and not(cut:matches($entry, ' ' || h:phrases('BeforeYearInProse') || ' \d{4}[,.]? \p{Ll}'))
            or exists($entry/ancestor-or-self::*[position() < 3]/@h:Item) and (h:mentions($entry, 'VenueWord') or h:mentions($entry, 'Forthcoming'))
            or $entry/@h:Words > 6 and authors:are-certain(citation:authors($entry))
          )
        else reference:has-year($entry) or h:mentions($entry, 'VenueWord') or exists(reference:byline(reference:lines($entry)))
      )
    )
  )
};

(:~ Authors, and a sign that neither prose nor an address has: a venue, page numbers, a DOI, or the year after the names. :)
declare %private function reference:is-evident($entry as element()) as xs:boolean {
  let $lines := reference:lines($entry)
  let $byline := reference:byline($lines)
  let $lead := reference:lead($lines except $byline)
  let $authors := ($byline, $lead)[1] ! citation:authors(.)
  let $is-sourced := function() {
    $entry//h:span/@h:Kind = 'doi' or cut:matches($lines[@h:Words < 90] => string-join(' ') => (function($t) { text { $t } })(),
      h:phrases('VenueWord') || '|(?:pp?\.|S\.|pages|\d\)?[:,]) ?\d+ ?[–-]+ ?\d')
  }
  return exists($lead) and not(h:opens($lead, 'ProseOpening') and empty($authors)) and $lead/@h:Words < 90 and (
    if ($byline) then $lead/@h:Words > 2 and $lead/@h:Words < 30 and (count($authors) > 1 or cut:matches($authors, '\.')) and $is-sourced()
    else if (exists($authors)) then
      cut:matches(citation:rest($lead, $authors), '^\P{Ll}\S* \S+ \S') and authors:are-certain($authors)
      and ($is-sourced() or (citation:is-dated($authors) and cut:matches($authors[1], ',')))
    else cut:matches(citation:body($lead), '^(?:["“„]|``)') and $is-sourced()
  )
};
