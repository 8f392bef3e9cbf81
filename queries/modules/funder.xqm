(:~ The names of funders. :)
module namespace funder = "urn:webgenre:modules:funder";

import module namespace h = "urn:webgenre:analysis";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $funder:word := '\p{Lu}[\p{L}\d/&amp;-]*+';
declare %private variable $funder:link :=
  '(?:,(?= \p{L}++ ' || h:phrases('AndInName') || '))? (?:(?=\p{Ll})(?:' || h:phrases('FunderLink') || '|' || h:phrases('AndInName') || ') )?';
(:~ Capitalised words, with the small words that names hold, and perhaps an abbreviation in brackets. :)
declare %private variable $funder:name := $funder:word || '(?:\.\p{Lu}\.?)?(?:' || $funder:link || $funder:word || '){0,8}(?: \(\p{Lu}{2,8}\))?';
declare %private variable $funder:article := '(?:' || h:phrases('Determiner') || ' )';
declare %private variable $funder:separator :=
  '(?:,? ?(?:' || h:phrases('AndWord') || '|' || h:phrases('AsWellAs') || ') |, (?=\p{Lu}{3}))(?:' || h:phrases('By') || ' )?';

(:~ The names that follow a pattern at the opening of a text, as in "NSF and the Example Foundation". :)
declare function funder:names-after($text as item()?, $opening as xs:string) as map(*)* {
  for $rest in stretches:take($text, $opening || $funder:article || '{0,2}', '.+')
  for $name in stretches:take($rest, '', $funder:name)
  return ($name, funder:names-after(stretches:after($name), $funder:separator))
};

(:~ Whether a name is more than one capitalised word, or is known to be a funder's. :)
declare function funder:is-distinct($name as map(*)) as xs:boolean {
  stretches:matches($name, ' |\p{Lu}{2}') or h:mentions($name, 'FunderName')
};

(:~ The names with a word such as "Foundation", in a line's sentences about funding. :)
declare function funder:foundations($line as element()) as map(*)* {
  ($line//h:sentence, $line[not(.//h:sentence)])[h:mentions(., 'FundingWord')]
    ! h:stretches(., '(?!' || h:phrases('Determiner') || ')(?<!\w)' || $funder:name)
      [h:mentions(., 'FunderName')][stretches:matches(., ' |\w{12}')]
};
