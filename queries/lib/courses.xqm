(:~ How a course is written down: its code, its name, its term and its meetings. :)
module namespace courses = "urn:webgenre:lib:courses";

import module namespace h = "urn:webgenre:analysis";
import module namespace headlines = "urn:webgenre:lib:headlines" at "headlines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ CS 384G, COM S 100, 22C:123, 6.001, INF-ABC-B :)
declare variable $courses:code :=
  '(?<![\w.:/-])(?!' || h:phrases('NoCourseCode') || ')(?:\p{Lu}[\p{Lu}a-z&amp;]{0,4}(?:[ /]\p{Lu}{1,4})?(?<!\p{Ll}{4})[ .-]?(?!(?:19|20)\d\d)\p{Lu}?\d{3,4}\p{L}{0,2}(?:/\d{3}|-\d{1,3})?'
  || '|(?:\p{Lu}\.){2,3} ?\d{3}|\p{Lu}?\d\d?\p{Lu}?[.:-]\d{3}\d?(?:\.\d{3})?|^\p{Ll}{2,4}\d{3}|^\p{Lu}(?:\p{Lu}{1,3}|\p{L}{3}) ?\d\d?(?=:| [/-]| \p{Lu})|^(?:\p{Lu}\p{Ll}++ ){1,2}\d{3}(?=:| -)|\p{Lu}{2,6}(?:-\p{Lu}[\p{L}\d]{0,7}){2,3})(?![\w-]|[.,:]\d)';
declare variable $courses:term :=
  h:phrases('TermWord') || '(?:,| of)? ?(?:(?:19|20)\d\d|[''’]?\d\d)(?: ?[/–-] ?\d{1,4})?(?![\d.:]\d|\d)';
declare variable $courses:day := '(?:' || h:phrases('Weekday') || '|(?<!\p{L})(?:M|Tu?|W|Th|R|F)(?!\p{L}))\.?';
declare %private variable $courses:days := $courses:day || '(?:(?:,? (?:and|und|&amp;) |, ?| ?[/&amp;-] ?| )' || $courses:day || '){0,4}';
declare %private variable $courses:clock := '\d\d?(?:[:.]\d\d)?(?: ?(?i:[ap]\.?m\.?|uhr|noon|h)(?!\p{L}))?';
declare variable $courses:hours :=
  '(?<![\d.:/-])(?:' || $courses:clock || ' ?(?:[–-]++|to|bis) ?' || $courses:clock || '|\d\d?[:.]\d\d(?: ?(?i:[ap]\.?m\.?|uhr))?|\d\d? ?(?i:[ap]m|uhr))(?![\d/]|\.\d)';
declare variable $courses:meeting :=
  $courses:days || '[,:]? (?:(?:at|from|von|um) |\d\. DS,? \(?)?' || $courses:hours || '|' || $courses:hours || ',? (?:on )?' || $courses:days;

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

(:~ A line without the code before the title, and without what follows the title. :)
declare function courses:name($line as element()) as map(*)? {
  let $plain := headlines:without-welcome($line)
  let $uncoded := (stretches:take($plain, '\(?[^(]{0,22}?' || $courses:code || '(?:\(\w++\))?(?:\W++' || $courses:code || ')?(?:\]\[[^\]]*+)?[^\p{L}\d]*+(?:' || $courses:term || '\W*+)?+', '\p{L}.*'), $plain)[1]
  let $bare := (stretches:take($uncoded, '(?:\[[^\]]{1,16}\] )?+\W*+(?:' || $courses:term || '\W++|\d{2,3}:? )?+', '\p{L}.*'), $uncoded)[1]
  return stretches:until($bare, '\W++(?:' || $courses:term || '|' || $courses:code || '|' || $courses:meeting || ')| \(| \[|\)$|,? (?:Prof|Dr)\b')
    [not(stretches:matches(., '^(?:' || $courses:term || '|' || $courses:code || ')'))]
};
