(:~
 : What is said of a course: its code, title, term, meetings, sessions and materials.
 :)
module namespace course = "urn:webgenre:rules:courses";

import module namespace h = "urn:webgenre:analysis";
import module namespace chapter = "urn:webgenre:rules:chapters" at "chapters.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";
import module namespace fact = "urn:webgenre:rules:facts" at "facts.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ CS 384G, COM S 100, 22C:123, 6.001, INF-ABC-B :)
declare variable $course:code :=
  '(?<![\w.:/-])(?!' || h:phrases('NoCourseCode') || ')(?:\p{Lu}[\p{Lu}a-z&amp;]{0,4}(?:[ /]\p{Lu}{1,4})?(?<!\p{Ll}{4})[ .-]?(?!(?:19|20)\d\d)\p{Lu}?\d{3,4}\p{L}{0,2}(?:/\d{3}|-\d{1,3})?'
  || '|(?:\p{Lu}\.){2,3} ?\d{3}|\p{Lu}?\d\d?\p{Lu}?[.:-]\d{3}\d?(?:\.\d{3})?|^\p{Ll}{2,4}\d{3}|^\p{Lu}(?:\p{Lu}{1,3}|\p{L}{3}) ?\d\d?(?=:| [/-]| \p{Lu})|^(?:\p{Lu}\p{Ll}++ ){1,2}\d{3}(?=:| -)|\p{Lu}{2,6}(?:-\p{Lu}[\p{L}\d]{0,7}){2,3})(?![\w-]|[.,:]\d)';
declare variable $course:term :=
  h:phrases('TermWord') || '(?:,| of)? ?(?:(?:19|20)\d\d|[''’]?\d\d)(?: ?[/–-] ?\d{1,4})?(?![\d.:]\d|\d)';

declare %private variable $course:day := '(?:' || h:phrases('Weekday') || '|(?<!\p{L})(?:M|Tu?|W|Th|R|F)(?!\p{L}))\.?';
declare %private variable $course:days := $course:day || '(?:(?:,? (?:and|und|&amp;) |, ?| ?[/&amp;-] ?| )' || $course:day || '){0,4}';
declare %private variable $course:clock := '\d\d?(?:[:.]\d\d)?(?: ?(?i:[ap]\.?m\.?|uhr|noon|h)(?!\p{L}))?';
declare %private variable $course:hours :=
  '(?<![\d.:/-])(?:' || $course:clock || ' ?(?:[–-]++|to|bis) ?' || $course:clock || '|\d\d?[:.]\d\d(?: ?(?i:[ap]\.?m\.?|uhr))?|\d\d? ?(?i:[ap]m|uhr))(?![\d/]|\.\d)';
declare %private variable $course:meeting :=
  $course:days || '[,:]? (?:(?:at|from|von|um) |\d\. DS,? \(?)?' || $course:hours || '|' || $course:hours || ',? (?:on )?' || $course:days;
declare %private variable $course:session :=
  '^\W*+(?:' || h:phrases('SessionWord') || ' #?\d\d?(?:-\d\d?)?|\d\d?\. ?' || h:phrases('SessionWord') || '|(?:' || $course:day || ',? )?' || '(?:\d\d?\.\d\d?\.(?:\d{4}|\d\d)?|\d\d?/\d\d?(?:/\d\d)?|'
  || h:phrases('Month') || '\.? \d\d?|\d\d?\.? ' || h:phrases('Month') || '))(?!\d)';

(:~ The course's title: the first of the opening headings that says more than its code, its term and its teacher. :)
declare function course:title($lines as element()*, $title as xs:string?) as map(*)? {
  let $opening := $lines[position() <= 8][@h:Words < 25]
  let $coded := course:opening-code($lines)?node
  let $headings := sort($opening[ancestor-or-self::*/@h:Level], (), function($line) { number($line/ancestor-or-self::*[@h:Level][1]/@h:Level) })
  let $stated := head($lines)/root()/html/head/title[1]
  let $candidates := (
    $coded[not(h:pair) or cut:matches(h:pair[1]/@h:Label, '\d')], $opening[h:opens(., 'CourseKind')][cut:matches(., '^\S++:? ["„]?\p{Lu}')][not(self::li)],
    $opening[string-length() > 8][contains($title, normalize-space())],
    ($opening[. >> $coded][1], $headings, $opening[position() <= 3][@h:Words < 9][not(@h:TotalLinkCount > 0)])
      [not(.//h:span/@h:Kind = 'time' or cut:matches(., '^' || $course:day || ' '))][not(h:pair) or @h:Level or fact:key-words(h:pair[1]/@h:Label) = fact:key-words($stated)]
  )
  return head($candidates ! course:name(.)[course:may-be-title(.)])
};

(:~
 : The code in a heading or a short line at the top. Further down, such a number is a room's or another course's, and
 : so is one that the page's title contradicts.
 :)
declare function course:opening-code($lines as element()*) as map(*)? {
  let $numbers := tokenize(head($lines)/root()/html/head/title[1] ! cut:first(., $course:code) ! h:text(.), '\D+')[.]
  let $opening := subsequence($lines, 1, 10)[position() <= 4 and @h:Words < 16 or ancestor-or-self::*/@h:Level]
  let $codes := $opening[not(h:mentions(., 'RoomLabel'))] ! cut:first(., $course:code)
  return head(
    if (exists($numbers)) then $codes[tokenize(h:text(.), '\D+') = $numbers]
    else $codes[not(?node//h:span/@h:Kind = 'time')]
  )
};

(:~ A line without the code before the title, and without what follows the title. :)
declare function course:name($line as element()) as map(*)? {
  let $plain := fact:title($line)
  let $uncoded := (cut:take($plain, '\(?[^(]{0,22}?' || $course:code || '(?:\(\w++\))?(?:\W++' || $course:code || ')?(?:\]\[[^\]]*+)?[^\p{L}\d]*+(?:' || $course:term || '\W*+)?+', '\p{L}.*'), $plain)[1]
  let $bare := (cut:take($uncoded, '(?:\[[^\]]{1,16}\] )?+\W*+(?:' || $course:term || '\W++|\d{2,3}:? )?+', '\p{L}.*'), $uncoded)[1]
  return cut:until($bare, '\W++(?:' || $course:term || '|' || $course:code || '|' || $course:meeting || ')| \(| \[|\)$|,? (?:Prof|Dr)\b')
    [not(cut:matches(., '^(?:' || $course:term || '|' || $course:code || ')'))]
};

(:~ The names after a label such as "Instructor", or before one. :)
declare function course:lecturers($lines as element()*) as item()* {
  fact:labelled($lines, 'LecturerLabel')[not(h:mentions(?node, 'AssistantWord'))] ! fact:persons(.),
  $lines[@h:Words <= 8][h:span][cut:matches(., '[,(] ?' || h:phrases('LecturerLabel') || '\)?$')]/descendant::h:span[@h:Kind = 'name'][1]
};

(:~ The names that fill one of the opening lines, alone or with their titles. A textbook's authors are none. :)
declare function course:names-at-title($lines as element()*) as element()* {
  let $line := head($lines[position() <= 8][@h:Words <= 14][not(h:pair or ancestor::*[@h:Label][1][h:is(@h:Label, 'MaterialsTitle')])][
    descendant::h:span[@h:Kind = ('name', 'honorific')][1][@h:Kind = 'honorific' or @h:Score > 0.8] ! (h:start(., ancestor::*[@h:Line][1]) = 1)
  ])
  return $line//h:span[@h:Kind = 'name']
};

(:~ Weekdays with their hours, and the hours after a label such as "Time". :)
declare function course:meetings($lines as element()*) as map(*)* {
  let $timed := $lines[@h:Words < 45][matches(., '\d')]
    [not(h:mentions(., 'NoMeeting') or ancestor::*[@h:Label][1][h:mentions(@h:Label, 'NoMeeting')])]
  let $weekly := $timed ! h:stretches(., $course:meeting)
  return (
    $weekly,
    fact:labelled($lines, 'MeetingLabel')[?node intersect ($timed except $weekly?node)]
      ! cut:first(., $course:hours)[cut:matches(., '[:.]\d\d|\p{L}')]
  )
};

(:~ The entries that open with a week, a number or a day: under a heading such as "Schedule", or four in a row. :)
declare function course:sessions($lines as element()*, $headings as element()*, $labelled as element()*) as item()* {
  let $announced := chapter:under(chapter:titles($headings, $labelled, 'ScheduleTitle'), $lines, $headings)?2
  let $opened := $lines[matches(., '^.{0,24}\d', 's')][cut:matches(., $course:session)]
  let $unannounced := ($opened except $announced)[not(ancestor::*[@h:Label][h:mentions(@h:Label, 'NewsTitle')])]
  let $heads := ($opened intersect $announced) | $unannounced[count($unannounced) > 3]
  return chapter:entries($heads, $lines[. << $heads[1]][not(ancestor::tr[1] is $heads[1]/ancestor::tr[1])][last()])
};

declare function course:session-label($session as item()) as map(*)? {
  head(h:lines($session) ! cut:trim(cut:take(., '', $course:session)))
};

(:~ What stands under headings such as "Handouts", and the links to such things elsewhere. :)
declare function course:materials($lines as element()*, $headings as element()*, $labelled as element()*) as item()* {
  let $chapters := chapter:under(chapter:titles($headings, $labelled, 'MaterialsTitle')
    [not(h:mentions(., 'ScheduleTitle') or cut:matches(., $course:code))][@h:Words <= 4 or h:mentions(., 'MaterialLink') or h:opens(., 'MaterialsTitle')], $lines, $headings)[exists(?2)]
  return (
    $chapters ! chapter:with-title(?1, ?2),
    ($lines except $chapters?*)[@h:Words < 16][not(@h:Level)][.//a[@h:LinkType][not(starts-with(@href, '#'))][h:mentions(., 'MaterialLink')]],
    $lines[@h:Words < 60][h:pair[h:is(@h:Label, 'MaterialsTitle')]] except $chapters?*
  )
};

declare %private function course:may-be-title($name as map(*)) as xs:boolean {
  cut:matches($name, '^\p{Lu}.*\p{L}{3}') and not(
    h:is($name, 'CourseFrame') or h:is($name, 'MaterialsTitle') or h:opens($name, 'LecturerLabel') or h:is($name, 'HomePage')
    or h:is($name, 'DescriptionTitle') or h:is($name, 'RoomLabel') or h:is($name, 'PageWord') or cut:matches($name, '^' || $course:meeting)
    or cut:matches($name, '^(?:(?:\p{L}++ ){0,3}(?:Universit|Department)|\S++\.\p{Ll}{2,3}$)')
    or fact:spans($name, ('name', 'honorific'))[@h:Kind = 'honorific' or @h:Score > 0.8][h:start(., $name?node) <= $name?start + 1]
  )
};
