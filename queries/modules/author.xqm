(:~ The names that markup or a declaration gives as the author's. :)
module namespace author = "urn:webgenre:modules:author";

import module namespace h = "urn:webgenre:analysis";
import module namespace bylines = "urn:webgenre:lib:bylines" at "../lib/bylines.xqm";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";
import module namespace sites = "urn:webgenre:lib:sites" at "../lib/sites.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $author:classes := 'author(?!i[tz])|autor|auteur|by-?line|writer|redakteur|verfasser|posted-?by|username';
declare %private variable $author:addresses := '/(authors?|autor(en|in|es)?|auteurs?|redakteure?|contributors?)/[^/]';

(:~ The authors of the first work that names any, apart from organisations and the site itself. :)
declare function author:declared($page as node()) as xs:string* {
  head(
    for $work in declarations:works($page)
    let $names := author:names(declarations:authors($work)[not(ends-with(../@h:Type, 'Organization'))])
    where exists($names)
    return array { $names }
  )?*
};

(:~ The organisation or site that an article declares as its author. :)
declare function author:corporate($page as node()) as node()? {
  head((declarations:works($page) ! declarations:authors(.), h:meta($page, 'author'))[bylines:may-be-author(h:text(.))]
    [not(matches(., '[/@]'))][not(h:mentions(., 'Company'))])
};

(:~ The names that declarations give, each once. Addresses, handles, log-in names and the site's makers are none. :)
declare function author:names($statements as node()*) as xs:string* {
  let $sites := $statements[1] ! sites:names(.)
  return distinct-values(
    $statements ! h:text(.)[not(matches(., '[/@]|^[\p{Ll}\d]+[._]\S+$'))] ! author:split(.)
  )[bylines:may-be-author(.)][not(h:mentions(., 'Company'))][not(sites:is-name(., $sites)) or author:is-person(., $statements[1])]
};

(:~ In the first of these lines that has any, the elements whose markup calls them an author. :)
declare function author:marked($lines as element()*) as item()* {
  bylines:of-first($lines, function($line) {
    let $marked := ($line/descendant-or-self::*[author:is-marked(.)], $line[not(self::li)][ancestor::*[position() <= 2][@h:Words <= 12][author:is-marked(.)]])
    return if ($marked and not(margins:in-remark($line))) then author:within(innermost($marked)) else ()
  })
};

(:~ In the first of these lines that has any, personal names that share the line with nothing but a date. :)
declare function author:bare($lines as element()*) as element()* {
  bylines:of-first($lines[@h:Words <= 14][not(@h:TagGroup = 'heading')][not(ancestor::nav)], function($line) {
    let $dated := exists($line//h:span[@h:Kind = 'date'])
    let $names := $line//h:span[@h:Kind = 'name'][@h:Score >= (if ($dated) then 0.5 else 0.9)]
    let $rest := string-join($line//text()[not(ancestor::h:span)], ' ')
    return $names[count(tokenize($rest, '\P{L}+')[string-length() > 3]) <= 2 * number($dated)]
      [not(contains($line, '©'))][not(margins:in-remark($line))]
  })
};

(:~ The lines of the page that hold an element which microformats or microdata call the author. :)
declare function author:credited($links as element()*) as element()* {
  let $credits := $links[@rel = 'author' or @itemprop = 'author' or parent::*[contains-token(@class, 'author')]]
    [not(margins:in-remark(.) or margins:in-sidebar(.))]
  return $credits[count(distinct-values($credits ! h:text(.)[.])) = 1]/ancestor::*[@h:Line][1]
};

(:~ The short lines anywhere in the page's own part that may be a byline, by their words or their markup. :)
declare function author:candidates($lines as element()*) as element()* {
  $lines[@h:Words <= 25][not(self::li and @h:LinkDensity = 1)]
    [matches(., $bylines:cue, 'j') or (.. | descendant-or-self::*)/@class[matches(., $author:classes, 'ij')]]
    [not(margins:in-sidebar(.))]
};

declare %private function author:is-marked($element as element()) as xs:boolean {
  matches(string-join($element/(@class, @rel, @itemprop), ' '), $author:classes, 'ij')
  or $element/@href[matches(., $author:addresses, 'i')]
};

(:~ The names in marked elements, which may hold a formula, a date or a position as well. :)
declare %private function author:within($marked as element()*) as item()* {
  for $element in $marked
  let $names := $element//h:span[@h:Kind = 'name']
  let $worded := bylines:after-formula($element)
  let $links := $element/descendant-or-self::a[bylines:may-be-author(h:text(.))][$names or not(ancestor::li and @h:LinkType != 'internal')]
  return
    if (exists($worded)) then $worded
    else if ($links[not(.//h:span[@h:Kind = 'name'][2])]) then $links
    else if ($names) then $names
    else $element[not(descendant-or-self::a or contains(., ','))][bylines:may-be-author(h:text(.))]
};

(:~ A personal site bears its author's name. :)
declare %private function author:is-person($name as xs:string, $page as node()) as xs:boolean {
  exists(root($page)//h:span[@h:Kind = 'name'][@h:Score >= 0.8][. = $name])
};

(:~ "Ada Roe, Ben Poe" names two, and "Roe, Ada" one. :)
declare %private function author:split($names as xs:string) as xs:string* {
  let $bare := replace($names, '^' || h:phrases('By') || ':? ', '', 'j')
  let $parts := tokenize($bare, ' ?[,;] | (und|and|&amp;) ')
  return if (count($parts[contains(., ' ')]) > 1) then $parts else $bare
};
