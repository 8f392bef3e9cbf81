(:~ A page's headline: where its headings and the titles that it declares agree, and what stands around it. :)
module namespace headline = "urn:webgenre:rules:headline";

import module namespace h = "urn:webgenre:analysis";
import module namespace site = "urn:webgenre:rules:site" at "site.xqm";
import module namespace declared = "urn:webgenre:rules:declared" at "declared.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $headline:separator := '\s+(?:[-–—|·•»«›/~]|::?|--|>>?)\s+|\s*\|\s*';
declare %private variable $headline:trimmings :=
  'kicker|(top|roof|over|sub|super|pre)[-_]?(line|title|head)|dachzeile|spitzmarke|eyebrow|small( |$)|badge|sr-only|screen-reader|visually-?hidden|aural|headerlink';

(:~ The titles that the page declares, the most exact first, each without the site's name. :)
declare function headline:declared($page as node()) as xs:string* {
  let $sites := site:names($page)
  return headline:stated($page) ! headline:without-site(., $sites)[.]
};

(:~ Stray content in the head makes the parser move the title element into the body. :)
declare function headline:title-element($page as node()) as element(title)? {
  root($page)/html ! head((head/title, body//title))
};

(:~ The heading that shares most words with a declared title. An h1 needs to share fewer than a lesser heading. :)
declare function headline:confirmed($headings as element()*) as item()? {
  for $page in head($headings)
  let $sites := site:names($page)
  let $stated := headline:stated($page)
  let $titles := distinct-values($stated ! headline:without-site(., $sites))
  let $worded := distinct-values(($titles, $stated ! tokenize(., '[|»]')[count(tokenize(.)) > 4])) ! array { headline:words(.) }
  let $agreeing := function($candidates as element()*, $least as xs:double) as element()* {
    for $heading in subsequence($candidates[@h:Words <= 40], 1, 40)
    let $words := headline:words($heading)
    let $agreement := max($worded ! headline:agreement($words, ?*))
    where $agreement >= $least and not(site:is-named-by($heading, $sites))
    stable order by $agreement descending
    return $heading
  }
  let $top := $headings[self::h1]
  return head((
    $agreeing($top, 0.6), $agreeing($headings[@h:Level <= 4], 0.95), $agreeing($top, 0.3), $agreeing($headings[@h:Level <= 3], 0.65)
  )) ! headline:core(., $titles)
};

(:~ The page's only h1, not counting those that name the site or a part of its frame, if most prose follows it. :)
declare function headline:sole($headings as element()*, $lines as element()*) as item()? {
  let $own := $headings[self::h1][@h:Words <= 40][not(@h:Hidden | ancestor::nav | ancestor::aside | ancestor::footer)]
    [not(h:is(., 'FrameHeading'))]
  let $sites := head($own) ! site:names(.)
  for $heading in $own[not(site:is-named-by(., $sites))][last() = 1]
  where sum($lines[. << $heading][@h:Words >= 25]/@h:Words) <= sum($lines[. >> $heading][@h:Words >= 25]/@h:Words) div 2
  return headline:core($heading, ())
};

(:~ The element that shows the title, or failing that the first h1. :)
declare function headline:shown($title as xs:string?, $headings as element()*, $lines as element()*) as element()? {
  let $length := string-length($title)
  let $showing := function($candidates) {
    $candidates[@h:Words <= 50][contains(normalize-space(), $title)][string-length() < 2 * $length + 40]
  }
  where $title
  return head((
    let $alike := $showing($headings) return ($alike[self::h1], $alike),
    $showing($lines[@h:LinkDensity < 0.5][not(ancestor::li)]),
    $headings[self::h1][not(site:is-named-by(., site:names(.)))]
  ))
};

(:~ The short lines around a headline, where a byline or a date may stand, the nearest first. :)
declare function headline:surroundings($title as xs:string?, $headings as element()*, $lines as element()*) as element()* {
  for $headline in headline:shown($title, $headings, $lines)
  let $before := reverse($lines[. << $headline])
  let $after := subsequence($lines, count($before) + 1, 15)[not(. is $headline)]
  return (subsequence($after, 1, 3), subsequence($before, 1, 3), subsequence($after, 4, 11), subsequence($before, 4, 3))
    [@h:Words <= 40]
};

(:~ A heading may hold a kicker, a subtitle or a date beside the headline proper. Its markup or a declared title tells which. :)
declare %private function headline:core($heading as element(), $titles as xs:string*) as item() {
  let $trimmings := $heading//*[self::small or self::time or matches(@class, $headline:trimmings, 'i')]
  let $rest := normalize-space(string-join($heading//text()[not(ancestor::* intersect $trimmings)]))
  let $parts := $heading//*[not(self::h:span)][2 * string-length() > string-length($heading) - 10]
  let $keys := $titles[$parts] ! site:key(.)
  return head((
    $rest[$trimmings][contains(., ' ')],
    ($heading[count(h:lines(.)) < 2], $parts)[exists($keys)][site:key(.) = $keys],
    $heading
  ))
};

declare %private function headline:stated($page as node()) as xs:string* {
  distinct-values((
    h:meta($page, ('og:title', 'twitter:title', 'dc.title')), head(h:property(declared:works($page), 'headline')),
    headline:title-element($page)
  ) ! h:text(.))
};

(:~ What follows the site's name at the end, or a bar, is a motto or a section. After a leading name, the headline is last. :)
declare %private function headline:without-site($title as xs:string, $sites as xs:string*) as xs:string {
  let $parts := tokenize($title, $headline:separator)[.]
  let $site := head((1 to count($parts))[let $i := . return count($parts) > 1 and site:is-name($parts[$i], $sites)])
  let $bars := tokenize($title, '\s*[|»]\s*')[.]
  return
    if ($site = 1) then $parts[last()]
    else if ($site) then head(($bars[1][$bars[3]], string-join(subsequence($parts, 1, $site - 1), ' – ')))
    else if (not($bars[2])) then $title
    else if (2 * string-length($bars[1]) < string-length($bars[last()])) then $bars[last()]
    else $bars[1]
};

declare %private function headline:words($text as item()) as xs:string* {
  distinct-values(tokenize(lower-case($text), '[^\p{L}\p{N}]+')[.])
};

(:~ Dice's coefficient of two sets of words. :)
declare %private function headline:agreement($these as xs:string*, $those as xs:string*) as xs:double {
  2e0 * count($these[. = $those]) div max((1, count($these) + count($those)))
};
