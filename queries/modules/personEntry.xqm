(:~ A listed person's name. :)
module namespace personEntry = "urn:webgenre:modules:personEntry";

import module namespace h = "urn:webgenre:analysis";
import module namespace records = "urn:webgenre:lib:records" at "../lib/records.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The name, which in a table may fill two cells. :)
declare function personEntry:name($entry as item()) as item()? {
  let $cells := subsequence(h:parts($entry, 'name'), 1, 2)[h:text(.) = h:text(?node/ancestor-or-self::td[1])]?node/ancestor-or-self::td[1]
  return
    if ($cells[1]/following-sibling::td[1] is $cells[2]) then h:run($cells[1], $cells[2])
    else records:part-or-span($entry, 'name')
};
