(:~
 : What the queries that `explain --why-not` generates are made of.
 :
 : They return reports: targets with a "report", which names a "gate" and has an entry in "failures" for each of its
 : tests: null if the target passed, or else the values that the test looked at.
 :)
module namespace why = "urn:webgenre:why";

import module namespace h = "urn:webgenre:analysis";

declare function why:report($candidate as item(), $gate as xs:integer, $failures as array(*)) as map(*) {
  map:put(
    if ($candidate instance of map(*)) then $candidate else map { 'node': $candidate },
    'report', map { 'gate': $gate, 'failures': $failures }
  )
};

(:~ The item, if it is a target; or else the candidate that it was derived from. :)
declare function why:candidate($item as item()*, $outer as item()) as item() {
  typeswitch ($item)
    case attribute() return ($item/.., $outer)[1]
    case node() return if (root($item) instance of document-node()) then $item else $outer
    case map(*) return if ($item?node instance of node()) then $item else $outer
    default return $outer
};

(:~ The kind of record that each line lies in, by the line's generate-id(). :)
declare function why:record-kinds($blocks as element()*) as map(*) {
  map:merge(
    for $first in $blocks[@h:Record], $line in h:lines(h:record($first))
    return map:entry(generate-id($line), string($first/@h:Record))
  )
};

(:~ A value for a person to read. :)
declare function why:shown($items as item()*) as xs:string {
  if (empty($items)) then 'nothing'
  else string-join(subsequence($items, 1, 3) ! why:item(.), ', ') || (if ($items[4] => exists()) then ' and ' || count($items) - 3 || ' more' else '')
};

declare %private function why:item($item as item()) as xs:string {
  typeswitch ($item)
    case xs:boolean | xs:integer return string($item)
    case xs:numeric return string(round($item, 3))
    case attribute() return if (matches($item, '^-?[0-9.]+$')) then string($item) else why:quoted($item)
    case xs:anyAtomicType return why:quoted(string($item))
    case element() return if (h:text($item)) then why:quoted(h:text($item)) else '<' || name($item) || '>'
    case node() return why:quoted(h:text($item))
    case map(*) return if ($item?node instance of node()) then why:quoted(h:text($item)) else 'a map'
    default return 'a function'
};

declare %private function why:quoted($text as xs:string) as xs:string {
  '"' || (if (string-length($text) > 60) then substring($text, 1, 59) || '…' else $text) || '"'
};
