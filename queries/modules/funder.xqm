(:~ The names of funders. :)
module namespace funder = "urn:webgenre:modules:funder";

import module namespace h = "urn:webgenre:analysis";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Capitalised words, with the small words that names hold. :)
declare %private variable $funder:name :=
  '\p{Lu}[\p{L}\d/&amp;-]*+(?:\.\p{Lu}\.?)?(?:(?:,(?= \p{L}++ und))? (?:(?:of|for|of the|for the|für|in der|und|der) )?\p{Lu}[\p{L}\d/&amp;-]*+){0,8}(?: \(\p{Lu}{2,8}\))?';

(:~ The funders after a label or after "funded by", and the foundations in a sentence about funding. :)
declare function funder:names($lines as element()*) as map(*)* {
  let $article := '(?:' || h:phrases('Determiner') || ' ){0,2}'
  let $labelled := labels:values($lines, 'FunderLabel')[?node/@h:Words < 25][not(h:mentions(., 'FundingWord'))] ! funder:named(stretches:take(., $article, '.+'))
  return (
    $labelled,
    for $line in $lines[h:mentions(., 'FundingWord')] except $labelled?node
    let $led := funder:named(stretches:take($line, '.*?' || h:phrases('FundedBy') || ' ' || $article, '.+'))
      [stretches:matches(., ' |\p{Lu}{2}') or h:mentions(., 'FunderName')]
    return
      if (exists($led)) then $led
      else ($line//h:sentence, $line[not(.//h:sentence)])[h:mentions(., 'FundingWord')]
        ! h:stretches(., '(?!' || h:phrases('Determiner') || ')(?<!\w)' || $funder:name)[h:mentions(., 'FunderName')][stretches:matches(., ' |\w{12}')]
  )
};

(:~ The names with which a stretch opens, as in "NSF and the Example Foundation". :)
declare %private function funder:named($text as map(*)?) as map(*)* {
  for $name in stretches:take($text, '', $funder:name)
  return ($name, funder:named(stretches:take(stretches:after($name), '(?:,? ?(?:and|und|sowie) |, (?=\p{Lu}{3}))(?:by )?(?:' || h:phrases('Determiner') || ' )?', '.+')))
};
