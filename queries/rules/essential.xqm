(:~ The lines that a reader would miss in the main text, however little they look like it. :)
module namespace essential = "urn:webgenre:rules:essential";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The headline with its facts, the owner's card and e-mail address, and what a contact page is there to give. :)
declare function essential:lines(
  $body as element(), $lines as element()*, $headings as element()*, $spans as function(*)
) as element()* {
  let $title := lower-case(h:text(head($body/../head/title)))
  let $headline := essential:headline($headings, $title)
  let $subject := $title || ' ' || lower-case(h:text(($headline, head($headings[@h:Level = 1]))))
  let $owner := subsequence(subsequence($spans('name'), 1, 30)[contains($subject, lower-case(h:text(.)))], 1, 4)
  return (
    $headline,
    head($headline) ! essential:facts(., $lines),
    $owner ! essential:card(.),
    essential:own-addresses($body, ($owner, head($spans('name'))), $spans('email')),
    if (h:mentions(text { $subject }, 'ReachUsTitle')) then
      essential:details($spans(('email', 'phone', 'street', 'postalCode')))
    else ()
  )
};

(:~ Whether the block tells how to reach somebody. :)
declare function essential:gives-contact($block as element()) as xs:boolean {
  exists($block/descendant-or-self::*[@h:Kind = ('email', 'phone') or @h:Email or @h:Phone])
};

(:~ The lines of the first heading of the highest rank, unless it is the site's logo. :)
declare %private function essential:headline($headings as element()*, $title as xs:string) as element()* {
  let $shown := $headings[@h:Level = 1][not(@h:Hidden)][@h:Words <= 30][not(ancestor::footer or ancestor::nav)]
  let $unlinked := $shown[@h:LinkDensity < 0.5][not(ancestor::a)]
  return h:lines(head((
    $shown[@h:Main >= 0.5], $unlinked[contains($title, lower-case(h:text(.)))], $unlinked[self::h1]
  )))
};

(:~ The lead below the headline, and the short lines around it with a date, a time, a price or a labelled value. :)
declare %private function essential:facts($headline as element(), $lines as element()*) as element()* {
  let $place := count($lines[. << $headline]) + 1
  return (
    subsequence($lines, $place + 1, 3)[@h:Words >= 5][@h:Main >= 0.1],
    subsequence($lines, $place - 4, 11)[@h:Words <= 15][.//@h:Kind = ('date', 'time', 'price') or h:pair]
  )[essential:is-plain(.)][not(ancestor::nav or ancestor::aside)]
};

(:~ The lines of a small block that has the name on a line of its own, and an organisation or a contact. :)
declare %private function essential:card($name as element()) as element()* {
  let $line := $name/ancestor::*[@h:Line][1][@h:Words <= 7][not(contains(., '©'))][not(ancestor-or-self::li)]
  let $card := $line/ancestor::*[@h:Words <= 90][not(self::body)][not(.//input)][last()]
  where $card[essential:gives-contact(.) or .//@h:Kind = 'organisation']
  return h:lines($card)[
    essential:is-plain(.) or essential:gives-contact(.) or (.//@h:Kind = 'organisation' and .//@h:LinkType = 'external')
  ]
};

(:~ The short lines with an e-mail address that is made from one of these names. :)
declare %private function essential:own-addresses($body as element(), $names as element()*, $emails as element()*) as element()* {
  let $parts := tokenize(lower-case(h:text($names)), '\P{L}+')[string-length() > 3]
  where exists($parts) and $body/@h:TotalLinkCount < 200
  for $address in ($emails/@h:Value, $body//a/@h:Email)
  where some $part in $parts satisfies contains(lower-case(substring-before($address, '@')), $part)
  return $address/ancestor::*[@h:Line][1][@h:Words < 30]
};

(:~ The lines with these spans, and the plain lines beside them, except in the site's header and footer. :)
declare %private function essential:details($spans as element()*) as element()* {
  let $lines := $spans/ancestor::*[@h:Line][1][not(@h:Hidden)][not(ancestor-or-self::*[essential:is-frame(.)])]
  return ($lines, $lines/parent::*[@h:Words <= 40]/*[@h:Line][essential:is-plain(.)])
};

declare %private function essential:is-frame($block as element()) as xs:boolean {
  $block/@h:Main < 0.5 and (
    $block/(self::header | self::footer | self::nav) or (some $name in $block/(@id, @class) satisfies h:mentions($name, 'FrameName'))
  )
};

declare %private function essential:is-plain($line as element()) as xs:boolean {
  $line/@h:LinkDensity < 0.5 and not($line/ancestor-or-self::*[self::button or self::label or self::a or @h:Hidden])
};
