(:~ What a page declares in JSON-LD or microdata, and where its text shows that. :)
module namespace declarations = "urn:webgenre:lib:declarations";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The works that the page declares itself to be: an article or the like, then the web page. Teasers are no such works. :)
declare function declarations:works($page as node()) as element(h:thing)* {
  let $top := root($page)/html/head/h:thing
  let $things := $top | $top/h:property[@h:Name = ('mainEntity', 'blogPost')]/h:thing
  let $articles := $things[matches(@h:Type, 'Article|Posting|Recipe|Report|Review|HowTo|Question$|CreativeWork|Episode|VideoObject|Gallery|^article$')]
    [not(@h:Type = 'JobPosting')]
  return (
    subsequence($articles[@h:Source = 'json-ld'], 1, 10)[not(declarations:is-unshown(.) and declarations:is-linked(.))],
    $articles[not(@h:Source = 'json-ld')][last() <= 2][not(declarations:is-unshown(.) and root()//h1)],
    $things[ends-with(@h:Type, 'Page')]
  )
};

(:~ The names of a work's authors. JSON-LD may give an author by reference. :)
declare function declarations:authors($work as element(h:thing)) as element()* {
  for $author in h:property($work, 'author')
  let $id := h:property($author, '@id')
  return head((
    $author[self::h:property],
    h:property($author, 'name'),
    h:property($work/ancestor::head//h:thing[h:property[@h:Name = '@id'] = $id], 'name')
  ))
};

(:~ Where the lines first show a declared text, or the name of a declared thing. :)
declare function declarations:shown($declared as element()*, $lines as element()*) as map(*)* {
  for $text in distinct-values($declared ! h:text(if (self::h:thing) then h:property(., 'name')[1] else .))[string-length() > 2]
  for $line in $lines[contains(normalize-space(), $text)][1]
  return h:stretch($line, string-length(substring-before(normalize-space($line), $text)) + 1, string-length($text))
};

(:~ The first date in the lines that is the declared day. :)
declare function declarations:shown-day($declared as element()*, $lines as element()*) as element()? {
  head($lines//h:span[@h:Kind = 'date'][@h:Value = $declared ! substring(h:text(.), 1, 10)])
};

(:~ The things of schema.org whose type ends so, as BusinessEvent ends in Event. :)
declare function declarations:property($page as node(), $type as xs:string, $property as xs:string) as element()* {
  h:property(head(root($page)/html/head//h:thing[tokenize(@h:Type)[ends-with(., $type)]]), $property)
};

(:~ Whether neither the page's title nor an h1 shows the work's headline. :)
declare %private function declarations:is-unshown($work as element(h:thing)) as xs:boolean {
  some $headline in head(h:property($work, 'headline')) ! substring(h:text(.), 1, 20), $page in root($work)/html
  satisfies not(contains(h:text($page/head/title), $headline)) and not(contains(h:text($page//h1), $headline))
};

(:~ Whether a link to another page shows the work's headline, as a teaser does. :)
declare %private function declarations:is-linked($work as element(h:thing)) as xs:boolean {
  let $opening := substring(h:text(head(h:property($work, 'headline'))), 1, 20)
  return exists(root($work)//a[@h:LinkType][contains(normalize-space(), $opening)][not(h:target(.) = root()/html/@h:Url)])
};
