(:~ The name of a course or a department. :)
module namespace subjectTitle = "urn:webgenre:modules:subjectTitle";

import module namespace h = "urn:webgenre:analysis";
import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace headlines = "urn:webgenre:lib:headlines" at "../lib/headlines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The course's title: the first of the opening headings that says more than its code, its term and its teacher. :)
declare function subjectTitle:of-course($lines as element()*, $title as xs:string?) as map(*)? {
  let $opening := $lines[position() <= 8][@h:Words < 25]
  let $coded := courses:opening-code($lines)?node
  let $headings := sort($opening[ancestor-or-self::*/@h:Level], (), function($line) { number($line/ancestor-or-self::*[@h:Level][1]/@h:Level) })
  let $stated := head($lines)/root()/html/head/title[1]
  let $candidates := (
    $coded[not(h:pair) or stretches:matches(h:pair[1]/@h:Label, '\d')], $opening[h:opens(., 'CourseKind')][stretches:matches(., '^\S++:? ["„]?\p{Lu}')][not(self::li)],
    $opening[string-length() > 8][contains($title, normalize-space())],
    ($opening[. >> $coded][1], $headings, $opening[position() <= 3][@h:Words < 9][not(@h:TotalLinkCount > 0)])
      [not(.//h:span/@h:Kind = 'time' or stretches:matches(., '^' || $courses:day || ' '))][not(h:pair) or @h:Level or headlines:key-words(h:pair[1]/@h:Label) = headlines:key-words($stated)]
  )
  return head($candidates ! courses:name(.)[subjectTitle:may-name-course(.)])
};

(:~
 : A department's name: its headline, if that is the name and no phrase about it. Or else an organisation that the
 : page's title names too, since a logo often stands in for the headline.
 :)
declare function subjectTitle:of-department($headline as element()?, $organisations as element()*) as item()? {
  let $title := head(($headline, $organisations))/root()/html/head/title[1]
  let $stated := headlines:key-words($title)
  let $is-stated := function($name) { let $words := headlines:key-words($name) return count($words[. = $stated]) >= max((0.7 * count($words), 1)) }
  let $name := headlines:without-welcome($headline)
  let $kinds := subsequence($organisations, 1, 40)[h:mentions(., 'DepartmentWord')][count(headlines:key-words(.)) > 1]
  let $is-phrase := stretches:matches($name, '\S (?i:(?:\p{L}++ )?' || h:phrases('Determiner') || ') (?:\S++ ){0,3}' || h:phrases('DepartmentWord') || '|@| / ')
  return head((
    $name[not($is-phrase)][$is-stated(.) or stretches:matches(., '^(?:\S++ )?' || h:phrases('DepartmentWord') || '\S* (?:\p{Ll}++ )\D++$')],
    $kinds[$is-stated(.)],
    $kinds intersect $headline//*
  ))
};

declare %private function subjectTitle:may-name-course($name as map(*)) as xs:boolean {
  stretches:matches($name, '^\p{Lu}.*\p{L}{3}') and not(
    h:is($name, 'CourseFrame') or h:is($name, 'MaterialsTitle') or h:opens($name, 'LecturerLabel') or h:is($name, 'HomePage')
    or h:is($name, 'DescriptionTitle') or h:is($name, 'RoomLabel') or h:is($name, 'PageWord') or stretches:matches($name, '^' || $courses:meeting)
    or stretches:matches($name, '^(?:(?:\p{L}++ ){0,3}(?:Universit|Department)|\S++\.\p{Ll}{2,3}$)')
    or stretches:spans($name, ('name', 'honorific'))[@h:Kind = 'honorific' or @h:Score > 0.8][h:start(., $name?node) <= $name?start + 1]
  )
};
