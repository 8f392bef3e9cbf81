(:~ What the name of a course or a department looks like. :)
module namespace subjectTitle = "urn:webgenre:modules:subjectTitle";

import module namespace h = "urn:webgenre:analysis";
import module namespace courses = "urn:webgenre:lib:courses" at "../lib/courses.xqm";
import module namespace headlines = "urn:webgenre:lib:headlines" at "../lib/headlines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether the page's title has most of a name's longer words. :)
declare function subjectTitle:is-in-title($name as item()) as xs:boolean {
  let $words := headlines:key-words($name)
  let $stated := headlines:key-words(head(root(h:nodes($name))/html/head/title))
  return count($words[. = $stated]) >= max((0.7 * count($words), 1))
};

(:~ "Institute of Logic" :)
declare function subjectTitle:names-department($text as map(*)) as xs:boolean {
  stretches:matches($text, '^(?:\S++ )?' || h:phrases('DepartmentWord') || '\S* (?:\p{Ll}++ )\D++$')
};

(:~ "Studying at the Institute of Logic" :)
declare function subjectTitle:speaks-of-department($text as map(*)) as xs:boolean {
  stretches:matches($text, '\S (?:\p{L}++ )?' || h:phrases('Determiner') || ' (?:\S++ ){0,3}' || h:phrases('DepartmentWord') || '|@| / ')
};

(:~ "Seminar: Logic" :)
declare function subjectTitle:opens-with-kind($line as element()) as xs:boolean {
  h:opens($line, 'CourseKind') and stretches:matches($line, '^\S++:? ["„]?\p{Lu}')
};

declare function subjectTitle:headings-by-rank($lines as element()*) as element()* {
  sort($lines[ancestor-or-self::*/@h:Level], (), function($line) { number($line/ancestor-or-self::*[@h:Level][1]/@h:Level) })
};

(:~ Whether a line gives a time, a weekday, or the value of a label that the page's title lacks. :)
declare function subjectTitle:is-detail($line as element()) as xs:boolean {
  $line//h:span/@h:Kind = 'time' or stretches:matches($line, '^' || $courses:day || ' ')
  or $line[h:pair][not(@h:Level)][not(headlines:key-words(h:pair[1]/@h:Label) = headlines:key-words(head(/html/head/title)))]
};

(:~ Whether a text is no label, meeting, institution, host or person. :)
declare function subjectTitle:may-name-course($name as map(*)) as xs:boolean {
  stretches:matches($name, '^\p{Lu}.*\p{L}{3}') and not(
    (some $list in ('CourseFrame', 'MaterialsTitle', 'HomePage', 'DescriptionTitle', 'RoomLabel', 'PageWord') satisfies h:is($name, $list))
    or h:opens($name, 'LecturerLabel')
    or stretches:matches($name, '^' || $courses:meeting)
    or stretches:matches($name, '^(?:(?:\p{L}++ ){0,3}(?=\p{Lu})' || h:phrases('InstitutionWord') || '|\S++\.\p{Ll}{2,3}$)')
    or stretches:spans($name, ('name', 'honorific'))[@h:Kind = 'honorific' or @h:Score > 0.8][h:start(., $name?node) <= $name?start + 1]
  )
};
