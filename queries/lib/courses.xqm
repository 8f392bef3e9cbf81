(:~ How a course is written down: its code, its name, its term and its meetings. :)
module namespace courses = "urn:webgenre:lib:courses";

import module namespace h = "urn:webgenre:analysis";
import module namespace headlines = "urn:webgenre:lib:headlines" at "headlines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $courses:code-forms := (
  (: CS 384G, COM S 100 :)
  '\p{Lu}[\p{Lu}a-z&amp;]{0,4}(?:[ /]\p{Lu}{1,4})?(?<!\p{Ll}{4})[ .-]?(?!(?:19|20)\d\d)\p{Lu}?\d{3,4}\p{L}{0,2}(?:/\d{3}|-\d{1,3})?',
  (: C.S. 100 :) '(?:\p{Lu}\.){2,3} ?\d{3}',
  (: 22C:123, 6.001 :) '\p{Lu}?\d\d?\p{Lu}?[.:-]\d{3}\d?(?:\.\d{3})?',
  (: cs100 :) '^\p{Ll}{2,4}\d{3}',
  (: CS 10: :) '^\p{Lu}(?:\p{Lu}{1,3}|\p{L}{3}) ?\d\d?(?=:| [/-]| \p{Lu})',
  (: Computer Science 100: :) '^(?:\p{Lu}\p{Ll}++ ){1,2}\d{3}(?=:| -)',
  (: INF-ABC-B :) '\p{Lu}{2,6}(?:-\p{Lu}[\p{L}\d]{0,7}){2,3}'
);
declare variable $courses:code :=
  '(?<![\w.:/-])(?!' || h:phrases('NoCourseCode') || ')(?:' || string-join($courses:code-forms, '|') || ')(?![\w-]|[.,:]\d)';
(:~ Fall 1996, WS 2001/02 :)
declare variable $courses:term :=
  h:phrases('TermWord') || '(?:,| ' || h:phrases('OfWord') || ')? ?(?:(?:19|20)\d\d|[''’]?\d\d)(?: ?[/–-] ?\d{1,4})?(?![\d.:]\d|\d)';

declare variable $courses:day := '(?:' || h:phrases('Weekday') || '|(?=\p{Lu})' || h:phrases('DayLetter') || ')\.?';
declare %private variable $courses:days :=
  $courses:day || '(?:(?:,? (?:' || h:phrases('AndWord') || '|&amp;) |, ?| ?[/&amp;-] ?| )' || $courses:day || '){0,4}';
declare %private variable $courses:hour-word := '(?: ?' || h:phrases('HourWord') || ')';
declare %private variable $courses:clock := '\d\d?(?:[:.]\d\d)?(?:' || $courses:hour-word || '| ?[hH](?!\p{L}))?';
(:~ 10-12, 2:30, 4pm :)
declare variable $courses:hours :=
  '(?<![\d.:/-])(?:' || $courses:clock || ' ?(?:[–-]++|' || h:phrases('RangeWord') || ') ?' || $courses:clock
  || '|\d\d?[:.]\d\d' || $courses:hour-word || '?|\d\d?' || $courses:hour-word || ')(?![\d/]|\.\d)';
(:~ Mon, Wed 10-12; 4pm on Fridays :)
declare variable $courses:meeting :=
  $courses:days || '[,:]? (?:' || h:phrases('TimeLead') || ' |\d\. ' || h:phrases('LessonWord') || ',? \(?)?' || $courses:hours
  || '|' || $courses:hours || ',? (?:' || h:phrases('DayLead') || ' )?' || $courses:days;

(:~
 : The code in a heading or a short line at the top. Further down, such a number is a room's or another course's, and
 : so is one that the page's title contradicts.
 :)
declare function courses:opening-code($lines as element()*) as map(*)? {
  let $numbers := tokenize(head($lines)/root()/html/head/title[1] ! stretches:first(., $courses:code) ! h:text(.), '\D+')[.]
  let $opening := subsequence($lines, 1, 10)[position() <= 4 and @h:Words < 16 or ancestor-or-self::*/@h:Level]
  let $codes := $opening[not(h:mentions(., 'RoomLabel'))] ! stretches:first(., $courses:code)
  return head(
    if (exists($numbers)) then $codes[tokenize(h:text(.), '\D+') = $numbers]
    else $codes[not(?node//h:span/@h:Kind = 'time')]
  )
};

(:~ The term that a heading names, or else its year or academic year. :)
declare function courses:term-or-year($heading as item()) as map(*)? {
  head(($courses:term, '(?<!\d)(?:19|20)\d\d(?: ?[/–-] ?\d{2,4})?(?!\d)') ! stretches:first($heading, .))
};

(:~ A line without the code before the title, and without what follows the title. :)
declare function courses:name($line as element()) as map(*)? {
  let $plain := headlines:without-welcome($line)
  let $uncoded := (stretches:take($plain, '\(?[^(]{0,22}?' || $courses:code || '(?:\(\w++\))?(?:\W++' || $courses:code || ')?(?:\]\[[^\]]*+)?[^\p{L}\d]*+(?:' || $courses:term || '\W*+)?+', '\p{L}.*'), $plain)[1]
  let $bare := (stretches:take($uncoded, '(?:\[[^\]]{1,16}\] )?+\W*+(?:' || $courses:term || '\W++|\d{2,3}:? )?+', '\p{L}.*'), $uncoded)[1]
  return stretches:until($bare, '\W++(?:' || $courses:term || '|' || $courses:code || '|' || $courses:meeting || ')| \(| \[|\)$|,? (?=\p{Lu})' || h:phrases('AcademicTitle'))
    [not(stretches:matches(., '^(?:' || $courses:term || '|' || $courses:code || ')'))]
};
