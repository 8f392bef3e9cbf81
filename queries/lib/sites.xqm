(:~ The name of the site that a page belongs to, so that it is taken neither for a headline nor for an author. :)
module namespace sites = "urn:webgenre:lib:sites";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A text's letters and digits, spelt as in a host name. :)
declare function sites:key($text as item()?) as xs:string {
  replace(sites:in-ascii(string($text)), '[^\p{L}\p{N}]+', '')
};

(:~ A text in lower case and without accents, as a host or a mailbox spells it. :)
declare function sites:in-ascii($text as xs:string) as xs:string {
  lower-case($text) => replace('ä', 'ae') => replace('ö', 'oe') => replace('ü', 'ue') => replace('ß', 'ss')
    => normalize-unicode('NFD') => replace('\p{M}', '')
};

(:~ The keys of the names that the page declares for its site, and of its host. :)
declare function sites:names($page as node()) as xs:string* {
  let $host := sites:host(root($page)/html/@h:Url)
  return distinct-values((
    h:meta($page, 'og:site_name'),
    h:property(root($page)/html/head/h:thing[@h:Type = 'WebSite'], 'name'),
    $host, tokenize($host, '\.')[position() < last()]
  ) ! sites:key(.))[string-length() > 2]
};

(:~ Whether a text is one of the site's names, perhaps with a word such as "online" or "Blog". :)
declare function sites:is-name($text as item(), $names as xs:string*) as xs:boolean {
  let $key := sites:key($text)
  return some $name in $names satisfies
    $key = $name or (string-length($name) > 4 and contains($key, $name) and string-length($key) <= string-length($name) + 6)
};

(:~ Whether a heading is the site's masthead: it bears the site's name, or leads to its front page. :)
declare function sites:is-named-by($heading as element(), $names as xs:string*) as xs:boolean {
  let $url := $heading/ancestor::html/@h:Url
  return
    matches($heading/@class || ' ' || $heading/@id, '(site|blog)[-_]?(title|name)|logo', 'i')
    or (some $link in $heading//a | $heading/ancestor::a satisfies
      $link/@rel = 'home' or h:target($link)[matches(., '(^|https?://[^/?]+)/?$')][.][. != $url])
    or sites:key($heading) = $names
};

(:~ An archive's address ends in the page's own. :)
declare %private function sites:host($url as xs:string?) as xs:string {
  let $own := tokenize($url, '/\d{14}/')[last()]
  return replace(string(tokenize(replace($own, '^https?://', ''), '[/:?]')[1]), '^www\d?\.', '')
};
