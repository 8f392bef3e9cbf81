(:~
 : Forward chaining over the pages of a segment: rules fire, level by level, until none can.
 :
 : A rule is a marker (see marks.xqm) with "name", "rank" and "role". A level is an array of rules, strongest first.
 : The result for each page is one line of JSON. Spaces follow that fill BaseX's output buffer, so that the line is sent
 : at once, and the caller knows on which page a rule hangs.
 :)
module namespace chain = "urn:webgenre:chain";

import module namespace h = "urn:webgenre:analysis";
import module namespace marks = "urn:webgenre:marks" at "marks.xqm";
import module namespace state = "urn:webgenre:state" at "state.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The end of a page's line. :)
declare variable $chain:flush as xs:string := '&#10;' || string-join((1 to 4096) ! ' ');

(:~ Fire the rules that all genres share, and test the genres' conditions on what they found. :)
declare function chain:open($document as document-node(), $levels as array(*)*, $conditions as map(*)*) as xs:string {
  let $page := chain:page($document)
  let $state := fold-left($levels, $state:empty, chain:level(chain:fire($page, ?, ?), ?, ?))
  let $seeing := chain:seeing($page, $state)
  let $outcomes :=
    for $condition in $conditions
    return try {
      if ($condition?test($document, $seeing, ())) then map { 'genre': $condition?genre } else ()
    } catch * {
      map { 'message': 'the condition of genre ' || $condition?genre || ' failed: ' || $err:description }
    }
  return chain:result($document, map:put($state, 'messages', ($state?messages, $outcomes?message)), 0, $outcomes?genre)
};

(:~ Go on from a result of chain:open with the rules of the page's genre. Its marks are given by their number. :)
declare function chain:close($document as document-node(), $opened as xs:string, $levels as array(*)*) as xs:string {
  let $earlier := parse-json($opened)
  let $page := chain:page($document)
  let $closed := fold-left($levels, state:restored($earlier), chain:level(chain:fire($page, ?, ?), ?, ?))
  return chain:result($document, $closed, array:size($earlier?marks), $earlier?genres?*)
};

(:~ The scans that most rules begin with, made once. :)
declare function chain:page($document as document-node()) as map(*) {
  let $body := $document/html/*[last()]
  let $blocks := $body/descendant-or-self::*[@h:Words]
  let $records := $blocks[@h:Record]
  let $spans := map:merge(for $span in $body//h:span group by $kind := string($span/@h:Kind) return map:entry($kind, $span))
  return map {
    'document': $document,
    'body': $body,
    'blocks': $blocks,
    'lines': $blocks[@h:Line],
    'headings': $blocks[@h:TagGroup = 'heading'],
    'lists': $blocks[@h:TagGroup = 'list'],
    'labelled': $body//*[@h:Label],
    'links': $body//*[self::a or self::area or self::frame][@h:LinkType],
    'spans': function($kinds as xs:string*) as element()* { ($kinds ! $spans(.))/. },
    'records': function($kinds as xs:string*) as item()* { $records[@h:Record = $kinds] ! h:record(.) }
  }
};

(:~ The page with the variables that depend on what has been marked. :)
declare function chain:seeing($page as map(*), $state as map(*)) as map(*) {
  $page
    => map:put('found', state:found($state, ?, ?))
    => map:put('value', state:value($state, ?))
    => map:put('within', state:within($state, ?, ?))
    => map:put('metadata', function($element as xs:string) as xs:string* { $state?metadata($element)?*?text })
};

(:~ Fire a level's rules, then its recursive ones again while they make marks. Each mark outranks what it ousts, so this ends. :)
declare function chain:level($fire as function(*), $state as map(*), $level as array(*)) as map(*) {
  let $next := array:fold-left($level, $state, $fire)
  let $recursive := array:filter($level, function($rule) { boolean($rule?recursive) })
  return
    if (count($next?marks) = count($state?marks) or array:size($recursive) = 0) then $next
    else chain:level($fire, $next, $recursive)
};

(:~ An error costs the page a message, and the rule's marks on it. :)
declare function chain:fire($page as map(*), $state as map(*), $rule as map(*)) as map(*) {
  try {
    let $seeing := chain:seeing($page, $state)
    return switch ($rule?role)
      case 'metadata' return chain:copy($seeing, $state, $rule)
      case 'field' return state:note($state, marks:targets($rule, $seeing) ! chain:mark($seeing, $rule, .))
      default return fold-left(marks:targets($rule, $seeing), $state, function($so-far, $target) {
        (chain:mark($seeing, $rule, $target) ! state:claim($so-far, $rule, ., h:nodes($target)), $so-far)[1]
      })
  } catch * {
    map:put($state, 'messages', distinct-values(($state?messages, 'rule ' || $rule?name || ' failed: ' || $err:description)))
  }
};

declare %private function chain:mark($page as map(*), $rule as map(*), $target as item()) as map(*)? {
  marks:mark($rule, $target, $page) ! map:put(., 'rank', $rule?rank)
};

(:~ Of the rules for one kind of metadata, the strongest that finds anything is taken. :)
declare %private function chain:copy($page as map(*), $state as map(*), $rule as map(*)) as map(*) {
  let $copies :=
    if ($state?metadata($rule?element)?1?rank <= $rule?rank) then ()
    else marks:copies($rule, $page) ! map:put(., 'rank', $rule?rank)
  return
    if (empty($copies)) then $state
    else map:put($state, 'metadata', map:put($state?metadata, $rule?element, array { $copies }))
};

declare %private function chain:result(
  $document as document-node(), $state as map(*), $known as xs:integer, $genres as xs:string*
) as xs:string {
  serialize(
    map {
      'pre': db:node-pre($document),
      'marks': array { state:marks($state) ! (if (?id <= $known) then ?id else .) },
      'metadata': $state?metadata,
      'messages': array { $state?messages },
      'genres': array { $genres }
    },
    map { 'method': 'json', 'indent': false() }
  )
};
