(:~ The names of a department's parts. :)
module namespace unit = "urn:webgenre:modules:unit";

import module namespace h = "urn:webgenre:analysis";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ "Chair of Logic" :)
declare %private variable $unit:kind-first :=
  '(?!' || h:phrases('TrailingUnitWord') || ' \p{Lu})' || h:phrases('UnitWord') || ' (?:\p{Ll}++ )?\p{Lu}';
(:~ "Speech Laboratory (SL)" :)
declare %private variable $unit:kind-last := '(?:\S++ ){0,6}\p{Lu}\S*+ (?=\p{Lu})' || h:phrases('UnitWord') || '(?: \(\w++\))?$';

(:~ Whether a text opens or ends with a kind of unit, and is more than "The Lab". :)
declare function unit:is-name($text as element()) as xs:boolean {
  stretches:matches($text, '^(?=\p{Lu})(?:' || $unit:kind-first || '|' || $unit:kind-last || ')')
  and not(stretches:matches($text, '^' || h:phrases('Determiner') || ' \S++$'))
};
