(:~
 : One line of a reference → its authors, title, venue and year, as stretches.
 :)
module namespace citation = "urn:webgenre:rules:citation";

import module namespace h = "urn:webgenre:analysis";
import module namespace authors = "urn:webgenre:rules:authors" at "authors.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A year that is no part of a page range, an address or a longer number. :)
declare variable $citation:year :=
  '(?<![\d/=_\p{Ll}]|\d[.–-]|\d[–-] |\p{Ll}[.-]|pp?\. |S\. )(?:1[6-9]|20)\d\d(?![\d_]|\.\d{3}|[–-] ?\d{3}|\p{L}{2})';

(:~ Bullets, numbers and keys such as [12] or [ICSE'23], a leading year, and the dashes for "the same author". :)
declare %private variable $citation:label :=
  '[^\p{L}\d\[("“„«»‘''`]*+(?:\[[^\]]{1,24}\] ?|\(?\p{Lu}?\d{1,3}[.)] ?|\d{1,3} |\(?(?:1[6-9]|20)\d\d[a-z]?\)?[:.]? )?+[\s—–_.,:-]*+';
(:~ What stands between the authors and the title. :)
declare %private variable $citation:date :=
  '(?:[(\[](?:[^()]{0,20}?\d{4}[^()]{0,22}|' || h:phrases('Forthcoming') || '\.?)[)\]]|(?:1[6-9]|20)\d\d[a-z]?(?: ?\[\d{4}\])?(?![\d-])|' || h:phrases('Forthcoming') || '(?=[.:]))';
declare %private variable $citation:gap := '[\s,;.:*†–—-]*+';
declare %private variable $citation:corporate-author :=
  '(?:\p{Lu}{4,}\.|[^:()]{2,70}? \((?:19|20)\d\d[a-z]?\)[.:]|[^.:()]{2,60}?[.,] (?:19|20)\d\d[a-z]?\.) ';
(:~ Names that could not be told apart, up to a year in brackets. :)
declare %private variable $citation:further-names := '(?:(?:[^\p{L}("“]|\p{Lu}\p{L}*+|and){1,120}?[.,] ?(?=\(\d{4}[a-z]?\)\W++\p{L}))?';
declare %private variable $citation:full-stop :=
  '(?<!(?<![\p{L}\d''’-])\p{Lu}|\.\p{L}|(?<!\p{L})(?:vs?|St|Dr|Mrs?|Mt|[Nn]o|[Vv]ol|ca|al|spp?)| \d\d?|\.\.)\.(?: |$|(?=\p{Lu}\p{Ll}))|(?<=[?!])\.? (?=\P{Ll})|\. (?=In:? )';
declare %private variable $citation:source :=
  '[,.;] \(?(?:[Ii]n ?:|[Ii]n \p{Lu}|' || h:phrases('PublishedIn') || '|' || h:phrases('CoauthorWord') || ' \p{Lu})| In ?:|,? \((?:[^()]{0,12} )?(?:' || h:phrases('EditorWord') || '|' || h:phrases('EditionWord') || '|' || h:phrases('CoauthorWord') || '|(?:19|20)\d\d\)|[Vv]ol\.|pp\.)| \([^()]{2,30}: [^()]*+\)| \[| https?:|, \(?(?:19|20)\d\d\)?(?:[.,]|$)';
declare %private variable $citation:details :=
  '[,.;:]? \(?(?:(?i:v|vol|volume|no|nr|bd|band|heft|jg|pp?|pages?|s|seiten?|n°)\.? ?\d|doi|DOI|ISBN|https?:)|[,.;:] \(?\d|,? \(?\d++\)?(?: ?[(,:;]|\.(?! \p{Lu}\p{Ll}{4})|$)| \[|, (?:\p{L}++\.? )?(?:19|20)\d\d| \((?:\p{L}++\.? )?(?:19|20)\d\d';

declare function citation:has-year($node as node()) as xs:boolean {
  matches($node, '(1[6-9]|20)\d\d') and cut:matches($node, $citation:year)
};

(:~ Whether a line has authors and a title. :)
declare function citation:is-whole($line as element()) as xs:boolean {
  $line/@h:Words > 5 and (
    let $authors := citation:authors($line)
    return exists($authors) and cut:matches(citation:rest($line, $authors), '\S+ \S+ \S')
  )
};

(:~ The line after its label. :)
declare function citation:body($line as element()) as map(*)? {
  cut:take($line, $citation:label, '.+')
};

(:~ The authors with whom a line opens. Words that typography or quotation marks set off as the title are none. :)
declare function citation:authors($line as element()) as map(*)* {
  let $body := citation:body($line)
  let $names := authors:opening(citation:before-title((cut:take($body, h:phrases('CoauthorWord') || ':? ', '.+'), $body)[1]))
  where authors:are-certain($names) or count($names) > 2 or (exists($names) and citation:is-dated($names))
    or (count($names) = 1 and cut:matches($names, ',') and cut:matches(cut:after($names), '^[.,:]'))
  return $names
};

(:~ Whether the year follows the authors at once. :)
declare function citation:is-dated($authors as map(*)+) as xs:boolean {
  cut:matches(cut:after($authors[last()]), '^' || $authors:tail || $citation:gap || $citation:date)
};

(:~ The line from the title on. :)
declare function citation:rest($line as element(), $authors as map(*)*) as map(*)? {
  if (empty($authors)) then citation:body($line) ! (cut:take(., $citation:corporate-author, '\P{Ll}.{12,}'), .)[1]
  else cut:take(cut:after($authors[last()]), '(?>' || $authors:tail || $citation:further-names || $citation:gap || '(?:' || $citation:date || $citation:gap || ')?)', '.*\p{L}.*')
};

(:~ The title with which $rest opens: in quotation marks, set off by typography, or up to the punctuation that ends it. :)
declare function citation:title($rest as map(*)?, $authors as map(*)*) as map(*)? {
  for $text in $rest
  let $set-off := citation:set-off($text)
  return (citation:quoted($text), $set-off[?start <= $text?start + 1], citation:plain(cut:before($text, head($set-off)), $authors))[1]
    ! cut:trim(.)
};

(:~ A title on a line of its own. :)
declare function citation:headline($rest as map(*)?) as map(*)? {
  for $text in $rest
  return (citation:quoted($text), citation:set-off($text)[?start <= $text?start + 1][?end > $text?start + 3], cut:until($text, ' \[| \((?:19|20)\d\d'))[1]
    ! cut:trim(.)
};

(:~ The authors who are named after the title. :)
declare function citation:coauthors($title as map(*)?) as map(*)* {
  let $after := cut:after($title)
  let $announced := authors:opening(cut:take($after, '(?:.*?[(,.] ?|\W*+)' || h:phrases('CoauthorWord') || ':? ', '.+')
    [not(cut:matches($after, h:phrases('EditorWord') || '\.? ' || h:phrases('CoauthorWord')))])
  return
    if (exists($announced)) then $announced
    else authors:opening(cut:take($after, '\W*+', '.+'))[not(h:mentions(., 'VenueWord'))]
      => (function($names) { $names[authors:are-certain($names)] })()
};

(:~ The journal, proceedings, book or publisher with which a stretch opens, without editors, volume and pages. :)
declare function citation:venue($rest as item()?) as map(*)? {
  let $opening := cut:take($rest, '\W*+(?:' || $citation:date || '\W*+)?+(?:(?:' || h:phrases('PublishedIn') || '|[Ii]n(?!\p{L}))\W*+)?+', '\p{L}.*|\d++\p{L}.*|\d{4} \p{L}.*')
  let $text := (cut:take($opening, '.{4,160}?[(,] ?' || h:phrases('EditorWord') || '\.?[),:][\s,.:]*+', '\p{L}.+'), $opening)[1]
  for $venue in $text ! (citation:set-off(.)[?start <= $text?start + 1][cut:matches(., '\p{Lu}')], .)[1]
  return cut:until($venue, $citation:details || '|(?<=\p{Ll}{7}|\))\. |, ' || h:phrases('Month') || '[.,]{0,2} \d')
    [cut:matches(., '\p{L}{2}')][not(h:is(., 'Month') or h:is(., 'Forthcoming') or cut:matches(., '^IS[BS]N'))][not(h:opens(., 'DownloadWord') or h:opens(., 'CoauthorWord'))][?end - ?start < 200]
};

(:~ The year of publication in a stretch: the first that is no part of a name, or else the last. A date of access comes last of all. :)
declare function citation:year-in($rest as item()?) as map(*)? {
  let $text := cut:take($rest, '', '.+?(?=' || h:phrases('AccessWord') || '|$)')
  let $alone := cut:take($text, '.*?(?<!\p{Lu} |\p{Lu})', $citation:year || '(?=[a-z]?(?:[,.;:)\]]| \(|$))')
  return if (exists($alone)) then $alone else (cut:take($text, '.*', $citation:year), cut:first($rest, $citation:year))[1]
};

declare %private function citation:quoted($text as map(*)) as map(*)? {
  cut:take($text, '(?:["“„«»‘‚]|``?|''''?)++ ?', '.{3,}?(?=(?:["”“»«]|''''|[’''](?=[,.])|(?<=[,.?])[’''])(?:\W*+$|[,.;:]| ?[\P{Ll}&amp;&amp;\S]| in\W| by | with |(?<=[,.?!].) ))')
};

(:~ A phrase that is set off and holds small words is a title, and names end before it. :)
declare %private function citation:before-title($body as map(*)?) as map(*)? {
  for $text in $body
  let $line := $text?node
  let $title := ($line//*[self::a or self::cite or @h:Emphasis != string($line/@h:Emphasis)][not(self::h:*)]
    [cut:matches(., ' (?!' || h:phrases('NameParticle') || '|' || h:phrases('AndWord') || '|with|mit)\p{Ll}{3}| of ')]
    [string-length(h:text(.)) < $text?end - $text?start - 8])[1] ! cut:place(., $line)
  where not($title?start <= $text?start and not(cut:matches($text, '^\S++(?:, \p{Lu}\.| \p{Lu}\.)|^\p{Lu}\.')))
  return cut:before($text, $title)
};

(:~ The phrases in italics, in bold or in a link that begin in a stretch. One word in a sentence is merely stressed. :)
declare %private function citation:set-off($text as map(*)) as map(*)* {
  let $line := $text?node
  for $element in $line//*[self::a[@h:LinkType] or self::cite or @h:Emphasis != string($line/@h:Emphasis)][not(self::h:*)]
  for $whole in cut:place($element, $line)[?end > $text?start + 1][?start < $text?end]
  where $whole?start >= $text?start - 1 or cut:matches($whole, '^\[')
  let $phrase := map:put($whole, 'start', max(($whole?start, $text?start)))
  where cut:matches(h:stretch($line, 1, $phrase?start), '(?:^|[^\p{L}\s]|\W[Ii]n)$') or $phrase?start <= $text?start + 1
  where not(matches(substring(h:text($line), $phrase?end, 2), '^\w\w'))
  where not(cut:matches(cut:after($phrase), '^(?!in\W|by |with |mit )\p{Ll}'))
  where cut:matches($phrase, '\S+ \S+ \S') or not(cut:matches(cut:after($phrase), '^:'))
  return $phrase
};

(:~ A style that puts a comma after the authors puts one after the title too. :)
declare %private function citation:plain($text as map(*), $authors as map(*)*) as map(*)? {
  let $before := h:text(h:stretch($text?node, 1, $text?start))
  let $title := cut:until($text, $citation:full-stop || '|' || $citation:source || '|, (?=(?:\p{Lu}\S*+ ){0,3}' || h:phrases('VenueWord') || ')')
  let $by-commas := empty($authors) or ends-with($before, ',')
    or cut:matches(cut:after($title), '^\W*+(?:\d{4}\W*+)?$') and cut:matches($title, '\d{4}\)?$|, \S+$') and not($text?end < string-length(h:text($text?node)))
  return if ($by-commas) then cut:until($title, ', (?=\P{Ll})(?![^,.]{2,25}, and )') else $title
};
