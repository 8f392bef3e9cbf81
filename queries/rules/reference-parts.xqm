(:~
 : The lines of one reference → its parts: a map of "authors", "title", "venue" and "year", each with stretches.
 :
 : A reference is one line, or a card in which the title, the authors and the venue have lines of their own.
 :)
module namespace parts = "urn:webgenre:rules:parts";

import module namespace h = "urn:webgenre:analysis";
import module namespace authors = "urn:webgenre:rules:authors" at "authors.xqm";
import module namespace citation = "urn:webgenre:rules:citation" at "citation.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";

(:~ The parts, and in "opens" whether the authors open a line. :)
declare function parts:of($all as element()*) as map(*)? {
  let $lines := parts:citing($all)
  let $byline := if (count($lines) < 2) then () else $lines[position() <= 4][parts:is-byline(.)][1]
  for $lead in parts:lead($lines except $byline)
  let $others := ($lines except $byline)[. >> $lead][@h:Words < 45]
  let $names := if ($byline) then () else citation:authors($lead)
  (: A title and a publisher in capitalised words pass for further names, and leave nothing. :)
  let $opening := if (count($names) > 1 and empty(citation:rest($lead, $names)) and citation:has-year($lead)) then head($names) else $names
  let $rest := citation:rest($lead, $opening)
  let $title :=
    if (empty($opening) and ($byline or $others) and not(citation:has-year($lead) and h:mentions($lead, 'VenueWord')))
    then citation:headline($rest)
    else citation:title($rest, $opening)
  let $below := if (exists($opening)) then () else ($byline, $others)[1] ! citation:authors(.)
  let $coauthors := if (exists($opening) or exists($below)) then () else citation:coauthors($title)
  let $after-title := cut:after(($coauthors[last()][$coauthors[1]?start < $title?end + 20], $title)[1])
  let $sources := $others ! (if (. is $below[1]?node) then citation:rest(., $below) else cut:whole(.))
  return map {
    'opens': exists($opening) or exists($below),
    'authors': ($opening, $below, $coauthors),
    'title': $title,
    'venue': parts:venue($after-title, $sources),
    'year': parts:year($title, $all)
  }
};

(:~ The lines that cite: no abstract, no BibTeX and no row of links. :)
declare function parts:citing($lines as element()*) as element()* {
  if (count($lines) = 1) then $lines
  else $lines[position() <= 7][not(@h:Code)][@h:Words <= 150][matches(., '\p{L}{2}')]
    [not(h:opens(., 'DownloadWord') and (@h:Words < 4 or @h:TotalLinkCount > 1 or matches(., '^\W*\w+:')))]
};

(:~ Whether a line names authors and nothing else. :)
declare function parts:is-byline($line as element()) as xs:boolean {
  let $authors := citation:authors($line)
  return (count($authors) > 1 or authors:are-certain($authors)) and not(h:mentions($line, 'VenueWord')) and (
    let $rest := h:text(citation:rest($line, $authors))
    return string-length($rest) < 4 or (count($authors) > 1 and matches($rest, '^(\(|and \d|\p{Lu}\S* ?\S*$)'))
  )
};

(:~ The line with the title: one in quotation marks, or else the first that is more than a badge or a topic. :)
declare %private function parts:lead($lines as element()*) as element()? {
  if (count($lines) < 2) then $lines
  else (
    $lines[position() <= 2][matches(., '^\s*(["“„]|``)')],
    $lines[2][$lines[1]/@h:Words <= 4][$lines[3]][citation:is-whole(.)],
    $lines[position() <= 2][@h:Words > 3 or (@h:Words > 1 and (@h:Emphasis or @h:Level) and not(matches(., '\d')))],
    $lines
  )[1]
};

(:~ The venue follows the title, or has a line of its own. :)
declare %private function parts:venue($after-title as map(*)?, $sources as map(*)*) as map(*)? {
  let $inline := citation:venue($after-title)
  return
    if (empty($sources) or $inline ! h:mentions(., 'VenueWord')) then $inline
    else (citation:venue(($sources[h:mentions(., 'VenueWord') or cut:matches(., $citation:year)], $sources)[1]), $inline)[1]
};

(:~ The year stands before the title, after it, or on another line. :)
declare %private function parts:year($title as map(*)?, $lines as element()*) as map(*)? {
  let $before := $title ! cut:first(h:stretch(?node, 1, ?start), $citation:year)
  return
    if (exists($before)) then $before
    else (cut:after($title), $lines[position() <= 6][@h:Words < 60][not(@h:Code)] except $title?node)
      ! citation:year-in(.) => head()
};
