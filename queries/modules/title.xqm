(:~ A page's headline: where its headings and the titles that it declares agree, and what stands around it. :)
module namespace title = "urn:webgenre:modules:title";

import module namespace h = "urn:webgenre:analysis";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace sites = "urn:webgenre:lib:sites" at "../lib/sites.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $title:separator := '\s+(?:[-–—|·•»«›/~]|::?|--|>>?)\s+|\s*\|\s*';
declare %private variable $title:trimmings :=
  'kicker|(top|roof|over|sub|super|pre)[-_]?(line|title|head)|dachzeile|spitzmarke|eyebrow|small( |$)|badge|sr-only|screen-reader|visually-?hidden|aural|headerlink';

(:~ The titles that the page declares, the most exact first, each without the site's name. :)
declare function title:declared($page as node()) as xs:string* {
  let $sites := sites:names($page)
  return title:stated($page) ! title:without-site(., $sites)[.]
};

(:~ Stray content in the head makes the parser move the title element into the body. :)
declare function title:title-element($page as node()) as element(title)? {
  root($page)/html ! head((head/title, body//title))
};

(:~ The heading that shares most words with a declared title. An h1 needs to share fewer than a lesser heading. :)
declare function title:confirmed($headings as element()*) as item()? {
  for $page in head($headings)
  let $sites := sites:names($page)
  let $stated := title:stated($page)
  let $titles := distinct-values($stated ! title:without-site(., $sites))
  let $worded := distinct-values(($titles, $stated ! tokenize(., '[|»]')[count(tokenize(.)) > 4])) ! array { title:words(.) }
  let $agreeing := function($candidates as element()*, $least as xs:double) as element()* {
    for $heading in subsequence($candidates[@h:Words <= 40], 1, 40)
    let $words := title:words($heading)
    let $agreement := max($worded ! title:agreement($words, ?*))
    where $agreement >= $least and not(sites:is-named-by($heading, $sites))
    stable order by $agreement descending
    return $heading
  }
  let $top := $headings[self::h1]
  return head((
    $agreeing($top, 0.6), $agreeing($headings[@h:Level <= 4], 0.95), $agreeing($top, 0.3), $agreeing($headings[@h:Level <= 3], 0.65)
  )) ! title:core(., $titles)
};

(:~ The page's only h1, not counting those that name the site or a part of its frame, if most prose follows it. :)
declare function title:sole($headings as element()*, $lines as element()*) as item()? {
  let $own := $headings[self::h1][@h:Words <= 40][not(@h:Hidden | ancestor::nav | ancestor::aside | ancestor::footer)]
    [not(h:is(., 'FrameHeading'))]
  let $sites := head($own) ! sites:names(.)
  for $heading in $own[not(sites:is-named-by(., $sites))][last() = 1]
  where sum($lines[. << $heading][@h:Words >= 25]/@h:Words) <= sum($lines[. >> $heading][@h:Words >= 25]/@h:Words) div 2
  return title:core($heading, ())
};

(:~ A heading may hold a kicker, a subtitle or a date beside the headline proper. Its markup or a declared title tells which. :)
declare %private function title:core($heading as element(), $titles as xs:string*) as item() {
  let $trimmings := $heading//*[self::small or self::time or matches(@class, $title:trimmings, 'i')]
  let $rest := normalize-space(string-join($heading//text()[not(ancestor::* intersect $trimmings)]))
  let $parts := $heading//*[not(self::h:span)][2 * string-length() > string-length($heading) - 10]
  let $keys := $titles[$parts] ! sites:key(.)
  return head((
    $rest[$trimmings][contains(., ' ')],
    ($heading[count(h:lines(.)) < 2], $parts)[exists($keys)][sites:key(.) = $keys],
    $heading
  ))
};

declare %private function title:stated($page as node()) as xs:string* {
  distinct-values((
    h:meta($page, ('og:title', 'twitter:title', 'dc.title')), head(h:property(declarations:works($page), 'headline')),
    title:title-element($page)
  ) ! h:text(.))
};

(:~ What follows the site's name at the end, or a bar, is a motto or a section. After a leading name, the headline is last. :)
declare %private function title:without-site($title as xs:string, $sites as xs:string*) as xs:string {
  let $parts := tokenize($title, $title:separator)[.]
  let $site := head((1 to count($parts))[let $i := . return count($parts) > 1 and sites:is-name($parts[$i], $sites)])
  let $bars := tokenize($title, '\s*[|»]\s*')[.]
  return
    if ($site = 1) then $parts[last()]
    else if ($site) then head(($bars[1][$bars[3]], string-join(subsequence($parts, 1, $site - 1), ' – ')))
    else if (not($bars[2])) then $title
    else if (2 * string-length($bars[1]) < string-length($bars[last()])) then $bars[last()]
    else $bars[1]
};

declare %private function title:words($text as item()) as xs:string* {
  distinct-values(tokenize(lower-case($text), '[^\p{L}\p{N}]+')[.])
};

(:~ Dice's coefficient of two sets of words. :)
declare %private function title:agreement($these as xs:string*, $those as xs:string*) as xs:double {
  2e0 * count($these[. = $those]) div max((1, count($these) + count($those)))
};
