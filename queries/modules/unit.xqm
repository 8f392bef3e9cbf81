(:~ The names of a department's parts. :)
module namespace unit = "urn:webgenre:modules:unit";

import module namespace h = "urn:webgenre:analysis";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The links and headings that name a chair, a laboratory or a group, each name once. :)
declare function unit:names($lines as element()*, $headline as element()?) as element()* {
  for $line in $lines[@h:Words = (2 to 16)][not(. << $headline or . is $headline or ancestor::header)]
  for $name in ($line/descendant-or-self::a[@h:LinkType = ('internal', 'samedomain')], $line[@h:Level or self::li][not(.//a)])
  let $text := h:text($name)
  where stretches:matches($name, '^(?=\p{Lu})(?:(?!Lab(?:oratory)? \p{Lu})' || h:phrases('UnitWord') || ' (?:\p{Ll}++ )?\p{Lu}|(?:\S++ ){0,6}\p{Lu}\S*+ (?=\p{Lu})' || h:phrases('UnitWord') || '(?: \(\w++\))?$)')
  where not(contains(h:text($headline), $text) or contains(root($line)/html/head/title[1], $text) or h:mentions($name, 'PageWord') or h:opens($name, 'ProseOpening') or stretches:matches($name, '^' || h:phrases('Determiner') || ' \S++$'))
  group by $text
  return head($name)
};
