(:~
 : What a project or a department says of itself: its members, its funders and its units.
 :)
module namespace organisation = "urn:webgenre:rules:organisations";

import module namespace h = "urn:webgenre:analysis";
import module namespace chapter = "urn:webgenre:rules:chapters" at "chapters.xqm";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";
import module namespace fact = "urn:webgenre:rules:facts" at "facts.xqm";
import module namespace staff = "urn:webgenre:rules:staff" at "staff.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Capitalised words, with the small words that names hold. :)
declare %private variable $organisation:name :=
  '\p{Lu}[\p{L}\d/&amp;-]*+(?:\.\p{Lu}\.?)?(?:(?:,(?= \p{L}++ und))? (?:(?:of|for|of the|for the|für|in der|und|der) )?\p{Lu}[\p{L}\d/&amp;-]*+){0,8}(?: \(\p{Lu}{2,8}\))?';

(:~
 : A department's name: its headline, if that is the name and no phrase about it. Or else an organisation that the
 : page's title names too, since a logo often stands in for the headline.
 :)
declare function organisation:department($headline as element()?, $organisations as element()*) as item()? {
  let $title := head(($headline, $organisations))/root()/html/head/title[1]
  let $stated := fact:key-words($title)
  let $is-stated := function($name) { let $words := fact:key-words($name) return count($words[. = $stated]) >= max((0.7 * count($words), 1)) }
  let $name := fact:title($headline)
  let $kinds := subsequence($organisations, 1, 40)[h:mentions(., 'DepartmentWord')][count(fact:key-words(.)) > 1]
  let $is-phrase := cut:matches($name, '\S (?i:(?:\p{L}++ )?' || h:phrases('Determiner') || ') (?:\S++ ){0,3}' || h:phrases('DepartmentWord') || '|@| / ')
  return head((
    $name[not($is-phrase)][$is-stated(.) or cut:matches(., '^(?:\S++ )?' || h:phrases('DepartmentWord') || '\S* (?:\p{Ll}++ )\D++$')],
    $kinds[$is-stated(.)],
    $kinds intersect $headline//*
  ))
};

(:~ The line that says whose contact details a card holds. :)
declare function organisation:card-line($card as element(), $within as function(*)) as element()? {
  head(h:lines($card)[position() <= 3][not(h:is(., 'ContactFrame'))])[not($within(., 'navigation') or @h:Item and @h:LinkDensity = 1)][matches(., '^\s*\p{L}')]
};

(:~ The headings and labels of lists of members. :)
declare function organisation:member-titles($headings as element()*, $labelled as element()*) as element()* {
  chapter:titles($headings, $labelled, 'MembersTitle')[h:is(., 'MembersTitle')]
};

(:~ The entries of a chapter of members, found as on a staff list. One that outgrows the chapter is left out. :)
declare function organisation:listed($chapter as array(*), $within as function(*)) as item()* {
  staff:entries($chapter?2[@h:Words < 40]//h:span[@h:Kind = 'name'], $within)[empty(h:lines(.) except $chapter?2)]
};

(:~ The names after a label such as "Team" that are no member's yet. :)
declare function organisation:labelled-members($lines as element()*, $within as function(*)) as element()* {
  fact:labelled($lines, 'MembersTitle') ! fact:spans(., 'name')[@h:Score > 0.3][not($within(., 'member'))]
};

(:~ The funders after a label or after "funded by", and the foundations in a sentence about funding. :)
declare function organisation:funders($lines as element()*) as map(*)* {
  let $article := '(?:' || h:phrases('Determiner') || ' ){0,2}'
  let $labelled := fact:labelled($lines, 'FunderLabel')[?node/@h:Words < 25][not(h:mentions(., 'FundingWord'))] ! organisation:named(cut:take(., $article, '.+'))
  return (
    $labelled,
    for $line in $lines[h:mentions(., 'FundingWord')] except $labelled?node
    let $led := organisation:named(cut:take($line, '.*?' || h:phrases('FundedBy') || ' ' || $article, '.+'))
      [cut:matches(., ' |\p{Lu}{2}') or h:mentions(., 'FunderName')]
    return
      if (exists($led)) then $led
      else ($line//h:sentence, $line[not(.//h:sentence)])[h:mentions(., 'FundingWord')]
        ! h:stretches(., '(?!' || h:phrases('Determiner') || ')(?<!\w)' || $organisation:name)[h:mentions(., 'FunderName')][cut:matches(., ' |\w{12}')]
  )
};

(:~ The links and headings that name a chair, a laboratory or a group, each name once. :)
declare function organisation:units($lines as element()*, $headline as element()?) as element()* {
  for $line in $lines[@h:Words = (2 to 16)][not(. << $headline or . is $headline or ancestor::header)]
  for $name in ($line/descendant-or-self::a[@h:LinkType = ('internal', 'samedomain')], $line[@h:Level or self::li][not(.//a)])
  let $text := h:text($name)
  where cut:matches($name, '^(?=\p{Lu})(?:(?!Lab(?:oratory)? \p{Lu})' || h:phrases('UnitWord') || ' (?:\p{Ll}++ )?\p{Lu}|(?:\S++ ){0,6}\p{Lu}\S*+ (?=\p{Lu})' || h:phrases('UnitWord') || '(?: \(\w++\))?$)')
  where not(contains(h:text($headline), $text) or contains(root($line)/html/head/title[1], $text) or h:mentions($name, 'PageWord') or h:opens($name, 'ProseOpening') or cut:matches($name, '^' || h:phrases('Determiner') || ' \S++$'))
  group by $text
  return head($name)
};

(:~ The names with which a stretch opens, as in "NSF and the Example Foundation". :)
declare %private function organisation:named($text as map(*)?) as map(*)* {
  for $name in cut:take($text, '', $organisation:name)
  return ($name, organisation:named(cut:take(cut:after($name), '(?:,? ?(?:and|und|sowie) |, (?=\p{Lu}{3}))(?:by )?(?:' || h:phrases('Determiner') || ' )?', '.+')))
};
