(:~ A page's headline: where its headings and the titles that it declares agree. :)
module namespace title = "urn:webgenre:modules:title";

import module namespace h = "urn:webgenre:analysis";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace sites = "urn:webgenre:lib:sites" at "../lib/sites.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $title:separator := '\s+(?:[-–—|·•»«›/~]|::?|--|>>?)\s+|\s*\|\s*';

(:~ The titles that the page declares, the most exact first, each without the site's name. :)
declare function title:declared($page as node()) as xs:string* {
  let $sites := sites:names($page)
  return title:stated($page) ! title:without-site(., $sites)[.]
};

(:~ Stray content in the head makes the parser move the title element into the body. :)
declare %private function title:element($page as node()) as element(title)? {
  root($page)/html ! head((head/title, body//title))
};

(:~ A function from headings to those that share at least so much of their words with a declared title, the best first. :)
declare function title:agreeing($page as node()) as function(element()*, xs:double) as element()* {
  let $site := sites:names($page), $stated := title:stated($page)
  let $titles := distinct-values(($stated ! title:without-site(., $site), $stated ! tokenize(., '[|»]')[count(tokenize(.)) > 4]))
    ! array { title:words(.) }
  return function($headings as element()*, $least as xs:double) as element()* {
    for $heading in subsequence($headings[@h:Words <= 40], 1, 40)
    let $words := title:words($heading)
    let $agreement := max($titles ! title:agreement($words, ?*))
    where $agreement >= $least and not(sites:is-named-by($heading, $site))
    stable order by $agreement descending
    return $heading
  }
};

(:~ A heading may hold a kicker, a subtitle or a date beside the headline proper. Its markup or a declared title tells which. :)
declare function title:without-trimmings($heading as element(), $titles as xs:string*) as item() {
  let $trimmings := $heading//*[self::small or self::time or h:mentions(@class, 'KickerName')]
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
    title:element($page)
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
