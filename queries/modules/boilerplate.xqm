(:~ Footers and legal notices, and the lines that a reader would miss in the main text, however little they look like it. :)
module namespace boilerplate = "urn:webgenre:modules:boilerplate";

import module namespace h = "urn:webgenre:analysis";
import module namespace contacts = "urn:webgenre:lib:contacts" at "../lib/contacts.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The headline with its facts, the owner's card and e-mail address, and what a contact page is there to give. :)
declare function boilerplate:spared-lines(
  $body as element(), $lines as element()*, $headings as element()*, $spans as function(*)
) as element()* {
  let $title := lower-case(h:text(head($body/../head/title)))
  let $headline := boilerplate:headline($headings, $title)
  let $subject := $title || ' ' || lower-case(h:text(($headline, head($headings[@h:Level = 1]))))
  let $owner := subsequence(subsequence($spans('name'), 1, 30)[contains($subject, lower-case(h:text(.)))], 1, 4)
  return (
    $headline,
    head($headline) ! boilerplate:facts(., $lines),
    $owner ! boilerplate:card(.),
    boilerplate:own-addresses($body, ($owner, head($spans('name'))), $spans('email')),
    if (h:mentions(text { $subject }, 'ReachUsTitle')) then
      boilerplate:details($spans(('email', 'phone', 'street', 'postalCode')))
    else ()
  )
};

(:~ The lines of a bibliography or a list of people, which are the page's own though they are no prose. :)
declare function boilerplate:listed-records($lines as element()*, $within as function(*)) as element()* {
  let $listed := $lines[@h:Main >= 0.5][$within(., ('publication', 'person', 'member', 'careerEntry', 'courseEntry', 'talk', 'award'))]
  return $listed[count($listed) > 2]
};

(:~ Whether the line claims a copyright, credits the site's software or links to its legal pages. :)
declare function boilerplate:is-legal-notice($line as element()) as xs:boolean {
  (
    starts-with(h:text($line), '©') or
    (h:opens($line, 'LegalNoticeOpening') and not($line/@h:Item or $line/@h:Level)) or
    ($line/@h:LinkDensity >= 0.6 and h:opens($line, 'LegalPageTitle'))
  ) and not(contacts:gives-any($line))
};

(:~ Whether a footer is the page's, and not a post's or a quotation's, and holds no contact. :)
declare function boilerplate:is-page-footer($footer as element()) as xs:boolean {
  not($footer/(ancestor::article, ancestor::blockquote, ancestor::figure)) and not(contacts:gives-any($footer))
};

(:~ The lines of the first heading of the highest rank, unless it is the site's logo. :)
declare %private function boilerplate:headline($headings as element()*, $title as xs:string) as element()* {
  let $shown := $headings[@h:Level = 1][not(@h:Hidden)][@h:Words <= 30][not(ancestor::footer or ancestor::nav)]
  let $unlinked := $shown[@h:LinkDensity < 0.5][not(ancestor::a)]
  return h:lines(head((
    $shown[@h:Main >= 0.5], $unlinked[contains($title, lower-case(h:text(.)))], $unlinked[self::h1]
  )))
};

(:~ The lead below the headline, and the short lines around it with a date, a time, a price or a labelled value. :)
declare %private function boilerplate:facts($headline as element(), $lines as element()*) as element()* {
  let $place := count($lines[. << $headline]) + 1
  return (
    subsequence($lines, $place + 1, 3)[@h:Words >= 5][@h:Main >= 0.1],
    subsequence($lines, $place - 4, 11)[@h:Words <= 15][.//@h:Kind = ('date', 'time', 'price') or h:pair]
  )[boilerplate:is-plain(.)][not(ancestor::nav or ancestor::aside)]
};

(:~ The lines of a small block that has the name on a line of its own, and an organisation or a contact. :)
declare %private function boilerplate:card($name as element()) as element()* {
  let $line := $name/ancestor::*[@h:Line][1][@h:Words <= 7][not(contains(., '©'))][not(ancestor-or-self::li)]
  let $card := $line/ancestor::*[@h:Words <= 90][not(self::body)][not(.//input)][last()]
  where $card[contacts:gives-any(.) or .//@h:Kind = 'organisation']
  return h:lines($card)[
    boilerplate:is-plain(.) or contacts:gives-any(.) or (.//@h:Kind = 'organisation' and .//@h:LinkType = 'external')
  ]
};

(:~ The short lines with an e-mail address that is made from one of these names. :)
declare %private function boilerplate:own-addresses($body as element(), $names as element()*, $emails as element()*) as element()* {
  let $parts := tokenize(lower-case(h:text($names)), '\P{L}+')[string-length() > 3]
  where exists($parts) and $body/@h:TotalLinkCount < 200
  for $address in ($emails/@h:Value, $body//a/@h:Email)
  where some $part in $parts satisfies contains(lower-case(substring-before($address, '@')), $part)
  return $address/ancestor::*[@h:Line][1][@h:Words < 30]
};

(:~ The lines with these spans, and the plain lines beside them, except in the site's header and footer. :)
declare %private function boilerplate:details($spans as element()*) as element()* {
  let $lines := $spans/ancestor::*[@h:Line][1][not(@h:Hidden)][not(ancestor-or-self::*[boilerplate:is-frame(.)])]
  return ($lines, $lines/parent::*[@h:Words <= 40]/*[@h:Line][boilerplate:is-plain(.)])
};

declare %private function boilerplate:is-frame($block as element()) as xs:boolean {
  $block/@h:Main < 0.5 and (
    $block/(self::header | self::footer | self::nav) or (some $name in $block/(@id, @class) satisfies h:mentions($name, 'FrameName'))
  )
};

declare %private function boilerplate:is-plain($line as element()) as xs:boolean {
  $line/@h:LinkDensity < 0.5 and not($line/ancestor-or-self::*[self::button or self::label or self::a or @h:Hidden])
};
