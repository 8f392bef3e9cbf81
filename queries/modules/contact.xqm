(:~ Whose contact details a line gives: those of the page's subject, or someone else's. :)
module namespace contact = "urn:webgenre:modules:contact";

import module namespace h = "urn:webgenre:analysis";
import module namespace addresses = "urn:webgenre:lib:addresses" at "../lib/addresses.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace sites = "urn:webgenre:lib:sites" at "../lib/sites.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ What to consume for a detail: its line if that is short, with its label or the further lines of its address. :)
declare function contact:extent($detail as node()) as item() {
  let $line := lines:of($detail)[@h:Words <= 20]
  let $labelled := $line/parent::*[self::h:pair or self::tr][@h:Label][@h:Words <= 24]
    [count(.//h:span[@h:Kind = 'email']) < 2]
  return head(($labelled, $line ! addresses:starting-at(.), $line, $detail))
};

(:~ A detail as a stretch of its parent, which stays when another module takes the line. :)
declare function contact:as-stretch($detail as node()) as item()? {
  $detail[not(@h:Words)]/.. ! h:stretch(., h:start($detail, .), string-length(h:text($detail)))
};

(:~ The e-mail addresses that resemble the name in the page's title, its first heading or its URL. :)
declare function contact:named-like-owner($emails as element()*) as element()* {
  for $page in head($emails)/root()/html
  let $account := tokenize($page/@h:Url, '~|%7[eE]')[2] ! tokenize(., '/')[1]
  let $headline := (
    $page/head/title,
    head($page/body/descendant::*[@h:TagGroup = 'heading']),
    head($page/body/descendant::h:span[@h:Score >= 0.7])
  )
  let $words := ($headline, $account) ! tokenize(sites:in-ascii(.), '[^a-z]+')[string-length(.) > 2]
  let $names := distinct-values($words)[not(h:is(., 'RoleMailbox'))]
  return $emails[
    let $user := sites:in-ascii(substring-before((@h:Value, @h:Email)[1], '@'))
    return some $name in $names satisfies
      if (string-length($name) > 3) then contains($user, substring($name, 1, 6))
      else starts-with($user, $name) or ends-with($user, $name)
  ]
};

(:~ Whether a room or hours share a small block with an e-mail address, a number or a postal code. :)
declare function contact:stands-with-contact($block as node()) as xs:boolean {
  ($block/ancestor::*[@h:Words <= 80][last()], $block)[1]//h:span/@h:Kind = ('email', 'phone', 'postalCode')
};

(:~ Whether a detail is given for a secretary, a webmaster or the like: in its line, just above it, or by a heading. :)
declare function contact:is-other-party($detail as node()) as xs:boolean {
  let $line := lines:of($detail)
  let $own := h:text(($line[@h:Words <= 8], $detail)[1]) || ' ' || contact:last-words(lines:text-before($detail))
  return h:mentions($own || ' ' || $detail/@h:Email, 'OtherParty')
    or (some $label in $detail/ancestor::*[@h:Words <= 60]/@h:Label satisfies h:is($label, 'OtherParty'))
    or contact:follows-other-party($line, 4)
};

declare %private function contact:follows-other-party($line as element()?, $steps as xs:integer) as xs:boolean {
  some $above in lines:above($line[$steps > 0])[@h:Words <= 10] satisfies
    if (h:opens($above, 'OtherParty')) then not($above//h:span/@h:Kind = ('phone', 'email'))
    else contact:follows-other-party($above, $steps - 1)
};

declare %private function contact:last-words($text as xs:string) as xs:string {
  replace(substring($text, string-length($text) - 60), '^.*\d{3}', '')
};
