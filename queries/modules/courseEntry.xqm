(:~
 : The entries of a list of courses, each with its title as a note.
 :)
module namespace courseEntry = "urn:webgenre:modules:courseEntry";

import module namespace h = "urn:webgenre:analysis";
import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace repeats = "urn:webgenre:lib:repeats" at "../lib/repeats.xqm";
import module namespace sections = "urn:webgenre:lib:sections" at "../lib/sections.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The rows of tables that have a column of titles. Cells that span rows shift the others, so count from the right. :)
declare function courseEntry:rows($lists as element()*) as map(*)* {
  for $rows in $lists[self::table] ! array { */tr }
  for $head in sort($rows?1/*[h:is(., 'CourseColumn')], (), function($cell) { -count($cell/preceding-sibling::*) })[1]
  let $from-right := count($head/following-sibling::*)
  for $row in tail($rows?*)[*[2]]
  for $title in head(h:lines($row/*[last() - $from-right]))[not(h:is(., 'CourseColumn'))]
  return courses:name($title) ! h:noted($row, map { 'title': . })
};

(:~ The entries that open with a course's code, or with its kind, as in "Seminar: …", and the other items of their lists. :)
declare function courseEntry:marked($lines as element()*) as map(*)* {
  let $heads := $lines[
    stretches:matches(., '^\W*+(?:' || $courses:term || '\W++)?(?:' || $courses:code || '|(?:' || h:phrases('CourseKind') || '(?::| ["„])|(?:V|S|Ü|PS|HS|VL) \p{Lu}))')
  ]
  let $is-head := nodes:among($heads)
  let $others := (
    for $list in $heads/ancestor-or-self::li[1]/..
    let $openings := $list/li ! head(h:lines(.))
    where 4 * count($openings[$is-head(.)]) >= count($openings)
    return $openings[stretches:matches(., '\d')]
  )
  return courseEntry:entries(($heads | $others)[count($heads) > 1])
};

(:~ Under a heading that names a term or teaching: the items, or else the linked or emphasised lines. :)
declare function courseEntry:announced($lines as element()*, $headings as element()*) as map(*)* {
  let $titles := $headings[@h:Words <= 12][h:mentions(., 'CoursesTitle') or stretches:matches(., $courses:term)]
  let $under := (sections:under($titles, $lines, $headings)?2)[@h:Words < 40 or self::li][not(h:opens(., 'ProseOpening') or h:opens(., 'DownloadWord'))]
  let $items := $under[ancestor-or-self::*[self::li or self::dt][1][not(.//li)]/h:lines(.)[1] is .]
  let $set-off := $under[@h:Words > 1][not(@h:Level < 3)][@h:Level or (.//text()[normalize-space()])[1]/ancestor::*[position() < 4][self::a or @h:Emphasis]]
  return courseEntry:entries((if (count($items) > 1) then $items else $set-off)[not(h:is(., 'CourseColumn') or h:is(., 'MaterialLink') or h:is(., 'MaterialsTitle'))])
};

(:~ An entry's code stands before its title, or beside it. :)
declare function courseEntry:code($entry as map(*)) as map(*)? {
  head(h:lines($entry)[not(. >> $entry?notes?title?node)] ! stretches:first(., $courses:code))
};

declare %private function courseEntry:entries($heads as element()*) as map(*)* {
  let $is-head := nodes:among($heads)
  for $entry in repeats:entries($heads, ())
  let $lines := h:lines($entry)
  let $head := head($lines[$is-head(.)])
  let $title := head(($head, $lines[. >> $head][1]) ! courseEntry:title(.))
  where exists($title) or $head ! stretches:matches(., $courses:code)
  return h:noted($entry, map { 'title': $title })
};

(:~ Where a line goes on after the title, a link or emphasis ends it, or else punctuation. :)
declare %private function courseEntry:title($line as element()) as map(*)? {
  for $name in courses:name($line)[stretches:matches(., '\p{L}{3}')]
  let $set-off := $line//*[self::a or @h:Emphasis][not(self::h:*)] ! stretches:place(., $line)[?start <= $name?start + 1][?end > $name?start + 6]
  return
    if (exists($set-off) and $set-off[1]?end < $name?end) then stretches:trim(map:put($name, 'end', $set-off[1]?end))
    else stretches:until($name, '(?<=\p{L}{4})\. | [–-] |; |, ' || h:phrases('CourseLevel'))
};
