(:~
 : The functions that a query over a corpus may call. A $node is any of $pages or of $documents.
 :
 : A segment has the databases NAME-pages and NAME-documents, in both of which a page is called NUMBER-ID.xml.
 :)
module namespace corpus = "urn:webgenre:corpus";

(:~ The id by which commands know the page. :)
declare function corpus:id($node as node()) as xs:string {
  substring-before(substring-after(db:path($node), '-'), '.')
};

(:~ The page's URL, if it has one. :)
declare function corpus:url($node as node()) as xs:string? {
  root($node)/*/(@url | @Q{urn:webgenre:analysis}Url) ! string()
};

(:~ The page's genre. :)
declare function corpus:genre($node as node()) as xs:string? {
  corpus:document($node)/* ! local-name()
};

(:~ The page's annotated XHTML. :)
declare function corpus:page($node as node()) as document-node()? {
  corpus:beside($node, 'pages')
};

(:~ The page's genre XML. :)
declare function corpus:document($node as node()) as document-node()? {
  corpus:beside($node, 'documents')
};

(:~ Seen text for a cell of a table: on one line, and nothing that a spreadsheet would take for a formula. :)
declare function corpus:cell($text as item()?) as xs:string {
  let $seen := typeswitch ($text)
    case element() | document-node() return string-join($text//text()[not(parent::*:unseen)])
    default return string($text)
  return replace(normalize-space($seen), '^([=+@"\-])', "'$1")
};

(:~ The documents of one segment that have the given numbers. The engine calls it. :)
declare function corpus:numbered($documents as document-node()*, $numbers as xs:string) as document-node()* {
  let $wanted := map:merge(tokenize($numbers) ! map:entry(., true()))
  return $documents[map:contains($wanted, substring-before(db:path(.), '-'))]
};

declare %private function corpus:beside($node as node(), $kind as xs:string) as document-node()? {
  db:open(substring-before(db:name($node), '-') || '-' || $kind, db:path($node))
};
