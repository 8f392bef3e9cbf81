(:~ The names that markup or a declaration gives as the author's. :)
module namespace author = "urn:webgenre:modules:author";

import module namespace h = "urn:webgenre:analysis";
import module namespace bylines = "urn:webgenre:lib:bylines" at "../lib/bylines.xqm";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";
import module namespace markup = "urn:webgenre:lib:markup" at "../lib/markup.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace sites = "urn:webgenre:lib:sites" at "../lib/sites.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The names that declarations give, each once. Addresses, handles, log-in names and the site's makers are none. :)
declare function author:names($statements as node()*) as xs:string* {
  let $sites := $statements[1] ! sites:names(.)
  return distinct-values(
    $statements ! h:text(.)[not(matches(., '[/@]|^[\p{Ll}\d]+[._]\S+$'))] ! author:split(.)
  )[bylines:may-be-author(.)][not(h:mentions(., 'Company'))][not(sites:is-name(., $sites)) or author:is-person(., $statements[1])]
};

(:~ In the first of these lines that has any, the elements whose markup calls them an author. :)
declare function author:marked-up($lines as element()*) as item()* {
  nodes:first-found($lines, function($line) {
    let $marked := (
      $line/descendant-or-self::*[author:is-marked(.)],
      $line[not(self::li)][ancestor::*[position() <= 2][@h:Words <= 12][author:is-marked(.)]]
    )
    return if ($marked and not(margins:in-remark($line))) then author:within(innermost($marked)) else ()
  })
};

(:~ The personal names that share a line with nothing but a date. :)
declare function author:alone-in($line as element()) as element()* {
  let $is-dated := exists($line//h:span[@h:Kind = 'date'])
  let $other-words := tokenize(string-join($line//text()[not(ancestor::h:span)], ' '), '\P{L}+')[string-length() > 3]
  where count($other-words) <= 2 * number($is-dated)
  return $line//h:span[@h:Kind = 'name'][@h:Score >= (if ($is-dated) then 0.5 else 0.9)]
};

(:~ Whether a line has the words or the markup of a byline, and is no entry of a menu. :)
declare function author:may-be-byline($line as element()) as xs:boolean {
  not($line/self::li and $line/@h:LinkDensity = 1)
  and (matches($line, $bylines:cue, 'j') or $line/(.. | descendant-or-self::*)/@class[markup:says(., 'AuthorName')])
};

declare %private function author:is-marked($element as element()) as xs:boolean {
  markup:says(string-join($element/(@class, @rel, @itemprop), ' '), 'AuthorName')
  or $element/@href[matches(., '/' || h:phrases('AuthorPath') || '/[^/]', 'j')]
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
  let $parts := tokenize($bare, ' ?[,;] |' || $bylines:and, 'j')
  return if (count($parts[contains(., ' ')]) > 1) then $parts else $bare
};
