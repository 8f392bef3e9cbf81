(:~
 : The entries of a list of courses, each with its title as a note.
 :)
module namespace offering = "urn:webgenre:rules:offerings";

import module namespace h = "urn:webgenre:analysis";
import module namespace chapter = "urn:webgenre:rules:chapters" at "chapters.xqm";
import module namespace course = "urn:webgenre:rules:courses" at "courses.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The rows of tables that have a column of titles. Cells that span rows shift the others, so count from the right. :)
declare function offering:rows($lists as element()*) as map(*)* {
  for $rows in $lists[self::table] ! array { */tr }
  for $head in sort($rows?1/*[h:is(., 'CourseColumn')], (), function($cell) { -count($cell/preceding-sibling::*) })[1]
  let $from-right := count($head/following-sibling::*)
  for $row in tail($rows?*)[*[2]]
  for $title in head(h:lines($row/*[last() - $from-right]))[not(h:is(., 'CourseColumn'))]
  return course:name($title) ! h:noted($row, map { 'title': . })
};

(:~ The entries that open with a course's code, or with its kind, as in "Seminar: …", and the other items of their lists. :)
declare function offering:marked($lines as element()*) as map(*)* {
  let $heads := $lines[
    cut:matches(., '^\W*+(?:' || $course:term || '\W++)?(?:' || $course:code || '|(?:' || h:phrases('CourseKind') || '(?::| ["„])|(?:V|S|Ü|PS|HS|VL) \p{Lu}))')
  ]
  let $is-head := chapter:set($heads)
  let $others := (
    for $list in $heads/ancestor-or-self::li[1]/..
    let $openings := $list/li ! head(h:lines(.))
    where 4 * count($openings[$is-head(db:node-pre(.))]) >= count($openings)
    return $openings[cut:matches(., '\d')]
  )
  return offering:entries(($heads | $others)[count($heads) > 1])
};

(:~ Under a heading that names a term or teaching: the items, or else the linked or emphasised lines. :)
declare function offering:announced($lines as element()*, $headings as element()*) as map(*)* {
  let $titles := $headings[@h:Words <= 12][h:mentions(., 'CoursesTitle') or cut:matches(., $course:term)]
  let $under := (chapter:under($titles, $lines, $headings)?2)[@h:Words < 40 or self::li][not(h:opens(., 'ProseOpening') or h:opens(., 'DownloadWord'))]
  let $items := $under[ancestor-or-self::*[self::li or self::dt][1][not(.//li)]/h:lines(.)[1] is .]
  let $set-off := $under[@h:Words > 1][not(@h:Level < 3)][@h:Level or (.//text()[normalize-space()])[1]/ancestor::*[position() < 4][self::a or @h:Emphasis]]
  return offering:entries((if (count($items) > 1) then $items else $set-off)[not(h:is(., 'CourseColumn') or h:is(., 'MaterialLink') or h:is(., 'MaterialsTitle'))])
};

(:~ The names in entries that have a title such as "Prof.", or a line of their own. :)
declare function offering:lecturers($entries as element()*) as element()* {
  for $line in h:lines($entries)[@h:Words < 16][not(h:mentions(., 'AssistantWord'))]
  return $line//h:span[@h:Kind = 'name'][
    preceding-sibling::*[1][@h:Kind = 'honorific'][not(h:opens(., 'Degree'))] or (@h:Score > 0.8 and string-length($line) < string-length(.) + 4)
  ]
};

(:~ An entry's code stands before its title, or beside it. :)
declare function offering:code($entry as map(*)) as map(*)? {
  head(h:lines($entry)[not(. >> $entry?notes?title?node)] ! cut:first(., $course:code))
};

declare %private function offering:entries($heads as element()*) as map(*)* {
  let $is-head := chapter:set($heads)
  for $entry in chapter:entries($heads, ())
  let $lines := h:lines($entry)
  let $head := head($lines[$is-head(db:node-pre(.))])
  let $title := head(($head, $lines[. >> $head][1]) ! offering:title(.))
  where exists($title) or $head ! cut:matches(., $course:code)
  return h:noted($entry, map { 'title': $title })
};

(:~ Where a line goes on after the title, a link or emphasis ends it, or else punctuation. :)
declare %private function offering:title($line as element()) as map(*)? {
  for $name in course:name($line)[cut:matches(., '\p{L}{3}')]
  let $set-off := $line//*[self::a or @h:Emphasis][not(self::h:*)] ! cut:place(., $line)[?start <= $name?start + 1][?end > $name?start + 6]
  return
    if (exists($set-off) and $set-off[1]?end < $name?end) then cut:trim(map:put($name, 'end', $set-off[1]?end))
    else cut:until($name, '(?<=\p{L}{4})\. | [–-] |; |, ' || h:phrases('CourseLevel'))
};
