(:~ Where the text shows a page's title, and what stands around it. :)
module namespace headlines = "urn:webgenre:lib:headlines";

import module namespace h = "urn:webgenre:analysis";
import module namespace sites = "urn:webgenre:lib:sites" at "sites.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~
 : The line that shows the page's title, or else a heading or a short line that opens the page. A lesser heading must
 : share a word with the title, or it heads only a part.
 :)
declare function headlines:of-subject($title as xs:string?, $lines as element()*) as element()? {
  let $short := subsequence($lines, 1, 120)[@h:Words < 40]
  let $opening := $short intersect $lines[position() <= 4]
  let $shown := $short[$title][contains(normalize-space(), $title)][string-length() < 2 * string-length($title) + 30]
    [matches(., '(?<!\p{L})\Q' || $title || '\E(?!\p{L})', 'j') or normalize-space() = $title]
  let $stated := headlines:key-words(head($lines)/root()/html/head/title[1])
  let $lesser := ($opening[ancestor-or-self::*/@h:Level] | $short[position() <= 12][self::h2 or self::h3])[not(@h:LinkDensity > 0.8 or ancestor::li)]
  return head((
    $shown[ancestor-or-self::*/@h:Level], $shown intersect $opening, $short[position() <= 25][ancestor-or-self::h1][1], $opening[ancestor-or-self::h1],
    $lesser[headlines:key-words(.) = $stated], $short[position() <= 12][self::h2][not(ends-with(normalize-space(), ':'))][empty($shown)][@h:Words > 3],
    $opening[1][@h:Words = (2 to 16)][not(@h:TotalLinkCount > 0)][stretches:matches(., '^\W?\p{Lu}.*[^.:]$')]
  )[not(h:is(., 'CourseFrame') or h:is(., 'DescriptionTitle') or h:is(., 'ChapterTitle') or h:is(., 'MembersTitle') or h:is(., 'AnnouncementTitle'))])
};

(:~ The line at the top that names the subject's kind, such as "Institute" or "Professor", or else the headline. :)
declare function headlines:of-subject($title as xs:string?, $lines as element()*, $kinds as xs:string) as element()? {
  let $headline := headlines:of-subject($title, $lines)
  let $opening := $lines[position() <= 6][@h:Words <= 16][not(stretches:matches(., '\p{Ll}[.:]$'))]
  let $plain := $headline[self::h1][. is $lines[1]][not(.//h:span/@h:Kind = 'organisation')]
  return head(($plain, ($headline, $opening[@h:Level], $opening[@h:Words <= 9][not(@h:LinkDensity > 0.8)])[h:mentions(., $kinds)], $headline))
};

(:~ A heading without the welcome around it. :)
declare function headlines:without-welcome($headline as element()?) as map(*)? {
  let $welcome := '(?:\p{L}++ )?' || h:phrases('WelcomeTo') || ' (?:' || h:phrases('Determiner') || ' )?(?:' || h:phrases('PageWord') || ' ' || h:phrases('PageOf') || ' )?'
  return stretches:until(stretches:take($headline, '(?:' || $welcome || ')?', '.+'), '(?:''s)? ' || h:phrases('HomePage') || '\W*+$| ?!++$')
    [not(h:is(., 'Determiner'))]
};

(:~ The longer words of a text, in lower case. :)
declare function headlines:key-words($text as item()?) as xs:string* {
  tokenize(lower-case(h:text($text)), '\P{L}+')[string-length() > 3]
};

(:~ The element that shows the title, or failing that the first h1. :)
declare function headlines:shown($title as xs:string?, $headings as element()*, $lines as element()*) as element()? {
  let $length := string-length($title)
  let $showing := function($candidates) {
    $candidates[@h:Words <= 50][contains(normalize-space(), $title)][string-length() < 2 * $length + 40]
  }
  where $title
  return head((
    let $alike := $showing($headings) return ($alike[self::h1], $alike),
    $showing($lines[@h:LinkDensity < 0.5][not(ancestor::li)]),
    $headings[self::h1][not(sites:is-named-by(., sites:names(.)))]
  ))
};

(:~ The short lines around a headline, where a byline or a date may stand, the nearest first. :)
declare function headlines:surroundings($title as xs:string?, $headings as element()*, $lines as element()*) as element()* {
  for $headline in headlines:shown($title, $headings, $lines)
  let $before := reverse($lines[. << $headline])
  let $after := subsequence($lines, count($before) + 1, 15)[not(. is $headline)]
  return (subsequence($after, 1, 3), subsequence($before, 1, 3), subsequence($after, 4, 11), subsequence($before, 4, 3))
    [@h:Words <= 40]
};
