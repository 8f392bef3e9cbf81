(:~ The details by which someone is reached. :)
module namespace contacts = "urn:webgenre:lib:contacts";

import module namespace h = "urn:webgenre:analysis";
import module namespace labels = "urn:webgenre:lib:labels" at "labels.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "lines.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether the block tells how to reach somebody. :)
declare function contacts:gives-any($block as element()) as xs:boolean {
  exists($block/descendant-or-self::*[@h:Kind = ('email', 'phone') or @h:Email or @h:Phone])
};

(:~
 : The words that label a number: those in brackets after it, else those before it, else a last word after it.
 : In "Tel. 123 Fax 456" the word between belongs to the second number, and in "123 voice 456 fax" to the first.
 :)
declare function contacts:number-label($number as element()) as xs:string {
  let $line := lines:of($number), $passage := h:text(lines:passage($number))
  return
    if ($line/@h:Words <= 200 and $passage = h:text($number)) then contacts:label-outside($number, $line)
    else
      let $before := replace(lines:text-before($number), '^.*\d\)?', '')
      let $after := lines:text-after($number)
      let $labels-follow := matches($passage, '^\W*\d.*\p{L}\W*$')
      return head((
        $after[matches(., '^[(\[]\p{L}[^\d)\]]{0,30}[)\]]')] ! replace(., '[)\]].*', ''),
        replace($after, '\d.*', '')[$labels-follow][string-length(.) < 16][matches(., '\p{L}[^:]*$')],
        replace($before, '^.*[)\]|•·]', '')[matches(., '\p{L}')] ! substring(., string-length(.) - 24),
        $after[matches(., '^\W*\p{L}+\W*$')],
        ''
      ))
};

(:~ The details of any kind in the page's main text. :)
declare function contacts:main-details($body as element(), $found as function(*), $within as function(*)) as node()* {
  (('email', 'phone', 'fax', 'address', 'officeHours') ! $found($body, .))[not($within(., ('navigation', 'boilerplate')))]
};

(:~ For a number that is a line of its own: an icon's alternative text, its column's head, or a short line above. :)
declare %private function contacts:label-outside($number as element(), $line as element()) as xs:string {
  let $icon := ($number, $line) ! preceding-sibling::*[1]/self::img/@alt
  let $head := labels:column-head($line)[not(matches(., '\d'))][h:opens(., 'PhoneLabel') or h:opens(., 'FaxLabel')]
  let $labels := head(($head, lines:previous($line)))[@h:Words <= 3][not(matches(., '\d'))]
  return h:text(head(($icon, $labels)[h:mentions(., 'FaxLabel')]))
};
