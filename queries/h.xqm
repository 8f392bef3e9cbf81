(:~
 : The functions that every rule may call.
 :
 : Where a function takes a "target", it takes a node, a stretch of a node's text (from h:stretch or h:stretches),
 : or a run of siblings (from h:run). A rule may return any of the three.
 :)
module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Each word list's name with its regular expression, as JSON. The engine binds it. :)
declare variable $h:word-lists as xs:string external := '{}';

declare %private variable $h:phrases as map(*) := parse-json($h:word-lists);
declare %private variable $h:whole as map(*) := h:framed('(?U)^[\W\d_]*+', '[\W\d_]*+$');
declare %private variable $h:opening as map(*) := h:framed('(?U)^[\W\d_]*+', '(?!\p{L})');
declare %private variable $h:anywhere as map(*) := h:framed('(?U)(?<!\p{L})', '(?!\p{L})');

(: Text :)

(:~ The text as a reader sees it. Analysis has put white space at every break. :)
declare function h:text($targets as item()*) as xs:string {
  normalize-space(if ($targets instance of node()) then $targets else string-join($targets ! h:raw-text(.), ' '))
};

(:~ Whether the text is a phrase of the word list, apart from case and from punctuation or numbers around it. :)
declare function h:is($target as item()?, $list as xs:string) as xs:boolean {
  h:matches($target, h:listed($h:whole, $list))
};

(:~ Whether the text opens with a phrase of the word list. :)
declare function h:opens($target as item()?, $list as xs:string) as xs:boolean {
  h:matches($target, h:listed($h:opening, $list))
};

(:~ Whether a phrase of the word list stands anywhere in the text. :)
declare function h:mentions($target as item()?, $list as xs:string) as xs:boolean {
  h:matches($target, h:listed($h:anywhere, $list))
};

(:~ The word list as a part of a regular expression. It holds no group. :)
declare function h:phrases($list as xs:string) as xs:string {
  '(?iu:(?<!\p{L})' || h:listed($h:phrases, $list) || '(?!\p{L}))'
};

(: Structure :)

(:~ The page's own child elements, seen through the elements that analysis added. :)
declare function h:children($node as node()) as element()* {
  $node/* ! (if (self::h:*) then h:children(.) else .)
};

(:~ The nearest element of the page's own above the node. :)
declare function h:parent($node as node()) as element()? {
  $node/ancestor::*[not(self::h:*)][1]
};

(:~ The items of a list, or the rows of a table, without those of lists inside it. :)
declare function h:items($list as element()) as element()* {
  ($list | $list/(tbody | thead | tfoot))/*[@h:Item]
};

(:~ The lines at or below the targets. :)
declare function h:lines($targets as item()*) as element()* {
  ($targets ! h:nodes(.))/descendant-or-self::*[@h:Line]
};

(:~ A section without its heading, or a pair's value, as a target. :)
declare function h:content($labelled as element()) as item()? {
  if ($labelled/@h:Words) then
    let $parts := tail($labelled/*[@h:Words > 0])
    return h:run(head($parts), $parts[last()])
  else
    h:stretches($labelled, '^[^:：]*[:：]\s*(.+)')
};

(: Targets :)

(:~ The siblings from $first to $last as one target. :)
declare function h:run($first as node()?, $last as node()?) as item()? {
  if (empty($first) or empty($last) or $first is $last) then $first
  else if ($first/.. is $last/.. and $first << $last) then map { 'node': $first, 'last': $last }
  else error(xs:QName('h:run'), 'h:run needs a node and a later sibling of it.')
};

(:~ A target with notes, which its fields and values read as $match?notes, so that a rule works them out once. :)
declare function h:noted($target as item(), $notes as map(*)) as map(*) {
  map:put(if ($target instance of map(*)) then $target else map { 'node': $target }, 'notes', $notes)
};

(:~ Part of a target's h:text, counted as fn:substring counts. A run cannot be cut. :)
declare function h:stretch($target as item(), $start as xs:integer, $length as xs:integer) as map(*)? {
  let $offset := $start - 1 + (if ($target instance of map(*)) then ($target?start, 0)[1] else 0)
  where $length > 0 and $start > 0
  return map { 'node': head(h:nodes($target)), 'start': $offset, 'end': $offset + $length }
};

(:~ Each match of a Java regular expression in a target's h:text: its first group, if it has one. :)
declare function h:stretches($target as item(), $pattern as xs:string) as map(*)* {
  let $unicode := '(?U)' || $pattern
  for $part in if ($target instance of map(*) and exists($target?last)) then h:nodes($target) else $target
  let $text := h:text($part)
  where matches($text, $unicode, 'j')
  let $first := if ($part instance of map(*) and substring(normalize-space($part?node), $part?start + 1, 1) = ' ') then 2 else 1
  return tail(fold-left(analyze-string($text, $unicode, 'j')/*, $first, function($found, $piece) {
    head($found) + string-length($piece),
    tail($found),
    for $group in $piece/self::fn:match/((descendant::fn:group[@nr = 1])[1], .[not(fn:group)])
    let $before := string-length(string-join($piece//text()[. << $group]))
    return h:stretch($part, head($found) + $before, string-length($group))
  }))
};

(:~ Where a node's text begins in the h:text of an element above it, counted from 1. :)
declare function h:start($node as node(), $above as node()) as xs:integer {
  let $before := string-join($above//text()[. << $node])
  let $gap := if (matches($node, '^\s')) then ' ' else ''
  return string-length(normalize-space($before || $gap || '|'))
};

(:~ The nodes that a target lies in. :)
declare function h:nodes($target as item()) as node()* {
  if ($target instance of node()) then $target
  else if (empty($target?last)) then $target?node
  else h:siblings($target?node, $target?last)
};

(: Records :)

(:~ The record that begins at a block with h:Record, as a target. :)
declare function h:record($first as element()) as item() {
  h:run($first, fold-left(2 to xs:integer($first/@h:Blocks), $first, function($block, $_) {
    $block/following-sibling::*[@h:Words][1]
  }))
};

(:~ A record's parts with these labels, in their order. Each is a stretch, with the notes "label" and "chance". :)
declare function h:parts($target as item(), $labels as xs:string*) as map(*)* {
  let $is-stretch := $target instance of map(*) and exists($target?start)
  for $line in h:lines($target)[@h:Parts], $part in tokenize($line/@h:Parts)[substring-before(., ':') = $labels]
  let $cells := tokenize($part, ':'), $start := xs:integer($cells[2]) - 1
  where not($is-stretch) or ($start >= $target?start and $start < $target?end)
  let $notes := map { 'label': $cells[1], 'chance': number($cells[4]) }
  return map { 'node': $line, 'start': $start, 'end': $start + xs:integer($cells[3]), 'notes': $notes }
};

(:~ The first part with this label, unless a later one is clearly likelier. :)
declare function h:part($target as item(), $label as xs:string) as map(*)? {
  let $parts := h:parts($target, $label)
  return if (exists($parts[2])) then head($parts[?notes?chance >= max($parts?notes?chance) - 0.15]) else $parts
};

(:~ The chance that a target is a record of its kind, and that its parts are right. :)
declare function h:confidence($target as item()) as xs:string? {
  h:record-at($target)/@h:Confidence/string()
};

(:~ The texts of the headings above a record, nearest first. :)
declare function h:above($target as item()) as text()* {
  tokenize(h:record-at($target)/@h:Headings, '\|') ! text { . }
};

(: Concepts, if a vocabulary is given :)

(:~ Whether the targets mention one of these concepts or a narrower one. Each is an IRI, a name or a preferred label. :)
declare function h:about($targets as item()*, $concepts as xs:string*) as xs:boolean {
  exists(h:concepts($targets, $concepts))
};

(:~ Each such mention as a stretch, with the notes "concept" (an IRI) and "label". With no concepts, any will do. :)
declare function h:concepts($targets as item()*, $concepts as xs:string*) as map(*)* {
  for $target in $targets, $node in h:nodes($target), $line in $node/(ancestor::* | descendant-or-self::*)[@h:Concepts]
  return h:mentioned($line, $concepts)[h:holds($target, $node, $line, ?start + 1)]
};

(: What the markup states :)

(:~ Where a link, a frame or an image leads: an absolute address, if the page's own is known. :)
declare function h:target($element as element()) as xs:string? {
  ($element/@h:Target, $element/@href, $element/@src)[1] ! normalize-space(.)
};

(:~ An attribute that HTML does not define, such as data-id. These are folded into h:Data. :)
declare function h:data($element as element(), $name as xs:string) as xs:string? {
  tokenize($element/@h:Data, ';')[starts-with(., $name || '=')][1] ! substring-after(., '=')
};

(:~ The content of the page's meta elements with these names, which are given in lower case, in their order. :)
declare function h:meta($node as node(), $names as xs:string*) as attribute()* {
  let $naming := root($node)/html/head/meta/(@name | @property | @itemprop | @http-equiv)[lower-case(.) = $names]
  for $name in $names
  return $naming[lower-case(.) = $name]/../@content[normalize-space()]
};

(:~ What the page declares in JSON-LD or microdata with one of these schema.org types. :)
declare function h:things($node as node(), $types as xs:string*) as element(h:thing)* {
  root($node)/html/head//h:thing[tokenize(@h:Type) = $types]
};

(:~ The values of a property of things: text, or further things. :)
declare function h:property($things as element()*, $name as xs:string) as element()* {
  $things/h:property[@h:Name = $name]/(h:thing, .)[1]
};

declare %private function h:record-at($target as item()) as element()? {
  (if ($target instance of node()) then $target else $target?node)/ancestor-or-self::*[@h:Record][1]
};

declare %private function h:mentioned($line as element(), $concepts as xs:string*) as map(*)* {
  let $listed := root($line)/html/head/h:concept
  let $wanted := $listed[tokenize(@h:Names, '\|') = $concepts]/tokenize(@h:Covers)
  for $mention in tokenize($line/@h:Concepts)[empty($concepts) or substring-before(., ':') = $wanted]
  let $fields := tokenize($mention, ':') ! xs:integer(.)
  let $notes := $listed[$fields[1]] ! map { 'concept': string(@h:Id), 'label': string(@h:Title) }
  return h:noted(h:stretch($line, $fields[2], $fields[3]), $notes)
};

(: Whether a position in a line's text lies in a target, of which $node is one that lies in or around the line. :)
declare %private function h:holds(
  $target as item(), $node as node(), $line as element(), $start as xs:integer
) as xs:boolean {
  let $is-stretch := $target instance of map(*) and exists($target?start)
  let $is-inside := exists($node/ancestor::* intersect $line)
  return if (not($is-stretch or $is-inside)) then true() else
    let $position := if ($is-inside) then $start - h:start($node, $line) + 1 else $start + h:start($line, $node) - 1
    let $first := if ($is-stretch) then $target?start + 1 else 1
    let $last := if ($is-stretch) then $target?end else string-length(h:text($node))
    return $position ge $first and $position le $last
};

declare %private function h:raw-text($target as item()) as xs:string {
  if (not($target instance of map(*))) then string($target)
  else if (exists($target?start)) then substring(normalize-space($target?node), $target?start + 1, $target?end - $target?start)
  else string-join(h:nodes($target))
};

declare %private function h:siblings($first as node(), $last as node()) as node()* {
  $first, if ($first is $last) then () else h:siblings($first/following-sibling::node()[1], $last)
};

(: Each inlined copy would compile its regular expression anew. :)
declare %private %basex:inline(0) function h:matches($target as item()?, $pattern as xs:string) as xs:boolean {
  matches(lower-case(h:text($target)), $pattern, 'j')
};

declare %private function h:framed($before as xs:string, $after as xs:string) as map(*) {
  map:merge(map:for-each($h:phrases, function($name, $phrases) { map:entry($name, $before || $phrases || $after) }))
};

declare %private function h:listed($lists as map(*), $name as xs:string) as xs:string {
  let $pattern := $lists($name)
  return if ($pattern) then $pattern else error(xs:QName('h:list'), 'There is no word list "' || $name || '".')
};
