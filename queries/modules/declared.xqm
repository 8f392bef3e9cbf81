(:~ What a page declares about itself in meta elements, JSON-LD and microdata. :)
module namespace declared = "urn:webgenre:modules:declared";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare variable $declared:meta-names :=
  '^(description|keywords|author|og:(title|type|description|site_name|url|image|locale)$|(article|product):|citation_|dc(terms)?\.)';
declare variable $declared:about-the-frame := (
  'BreadcrumbList', 'SiteNavigationElement', 'WPHeader', 'WPFooter', 'WPSideBar', 'WebSite', 'ImageObject', 'Comment'
);
declare %private variable $declared:repeated-properties := (
  '@id', 'articleBody', 'text', 'image', 'logo', 'thumbnailUrl', 'sameAs', 'potentialAction', 'mainEntityOfPage',
  'isPartOf', 'breadcrumb', 'itemListElement', 'comment', 'review'
);

(:~ A meta element's name, or a property's path from its thing's type, as in "Product.offers.price". :)
declare function declared:name($statement as node()) as xs:string {
  if ($statement instance of attribute()) then lower-case($statement/../(@property, @name)[1])
  else string-join((tokenize($statement/ancestor::h:thing[last()]/@h:Type)[1], $statement/ancestor-or-self::h:property/@h:Name), '.')
};

(:~ "meta", "json-ld" or "microdata". :)
declare function declared:source($statement as node()) as xs:string {
  ($statement/ancestor::h:thing/@h:Source, 'meta')[1]
};

(:~ The first statement of each name and value. :)
declare function declared:each-once($statements as node()*) as node()* {
  for $statement at $place in $statements
  group by $name := declared:name($statement), $text := string($statement)
  order by $place[1]
  return $statement[1]
};

(:~ A thing's properties, and those of the things in it down to a depth. :)
declare function declared:values($thing as element(h:thing), $depth as xs:integer) as element(h:property)* {
  for $property in $thing/h:property[not(@h:Name = $declared:repeated-properties)]
  return if ($property/h:thing) then $property/h:thing[$depth > 1] ! declared:values(., $depth - 1) else $property
};
