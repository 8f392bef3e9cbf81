(:~ Whose contact details a line gives: those of the page's subject, or someone else's. :)
module namespace subject = "urn:webgenre:rules:subject";

import module namespace h = "urn:webgenre:analysis";
import module namespace beside = "urn:webgenre:rules:beside" at "beside.xqm";
import module namespace reach = "urn:webgenre:rules:reach" at "reach.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ A page with more addresses than this lists people, and only the first or its owner's is its own. :)
declare %private variable $subject:most-addresses := 3;

(:~ The e-mail addresses that resemble the name in the page's title, its first heading or its URL. :)
declare function subject:owners-emails($emails as element()*) as element()* {
  for $page in head($emails)/root()/html
  let $account := tokenize($page/@h:Url, '~|%7[eE]')[2] ! tokenize(., '/')[1]
  let $headline := (
    $page/head/title,
    head($page/body/descendant::*[@h:TagGroup = 'heading']),
    head($page/body/descendant::h:span[@h:Score >= 0.7])
  )
  let $words := ($headline, $account) ! tokenize(subject:plain(.), '[^a-z]+')[string-length(.) > 2]
  let $names := distinct-values($words)[not(h:is(., 'RoleMailbox'))]
  return $emails[
    let $user := subject:plain(substring-before((@h:Value, @h:Email)[1], '@'))
    return some $name in $names satisfies
      if (string-length($name) > 3) then contains($user, substring($name, 1, 6))
      else starts-with($user, $name) or ends-with($user, $name)
  ]
};

(:~ The subject's e-mail addresses: the owner's, and those given beside them; else all of a few that are no one else's. :)
declare function subject:emails($emails as element()*) as element()* {
  let $owners := subject:owners-emails($emails)
  let $are-few := count(distinct-values($emails ! (@h:Value, @h:Email))) <= $subject:most-addresses
  let $others := (if ($are-few) then $emails except $owners else head($emails)[not($owners)])[not(subject:is-foreign(.))]
  return $owners | $others[
    not($owners) or h:opens(beside:line(.), 'EmailLabel') or beside:line(.) intersect $owners/beside:line(.)
  ]
};

(:~ The subject's numbers and addresses, and the rooms and hours that stand with those or with an e-mail address. :)
declare function subject:details($body as element(), $found as function(*)) as node()* {
  let $numbers := $found($body, 'phone')
  let $is-directory := count(distinct-values($numbers ! h:text(.))) > 2 * $subject:most-addresses
  let $direct := ($numbers, $found($body, 'fax'), $found($body, 'address'))[not($is-directory) or position() = 1]
  let $places := ($found($body, 'room'), $found($body, 'officeHours'))[not($is-directory)]
  return ($direct, $places[(beside:line(.), .)[1]/@h:Words <= 16][subject:stands-with-contact(.)])
    [not(subject:is-foreign(.))]
};

declare %private function subject:stands-with-contact($block as node()) as xs:boolean {
  ($block/ancestor::*[@h:Words <= 80][last()], $block)[1]//h:span/@h:Kind = ('email', 'phone', 'postalCode')
};

(:~ Whether a detail is given for a secretary, a webmaster or the like: in its line, just above it, or by a heading. :)
declare function subject:is-foreign($detail as node()) as xs:boolean {
  let $line := beside:line($detail)
  let $own := h:text(($line[@h:Words <= 8], $detail)[1]) || ' ' || subject:last-words(beside:before($detail))
  return h:mentions($own || ' ' || $detail/@h:Email, 'OtherParty')
    or (some $label in $detail/ancestor::*[@h:Words <= 60]/@h:Label satisfies h:is($label, 'OtherParty'))
    or subject:follows-other-party($line, 4)
};

declare %private function subject:follows-other-party($line as element()?, $steps as xs:integer) as xs:boolean {
  some $above in beside:line-above($line[$steps > 0])[@h:Words <= 10] satisfies
    if (h:opens($above, 'OtherParty')) then not($above//h:span/@h:Kind = ('phone', 'email'))
    else subject:follows-other-party($above, $steps - 1)
};

(:~ What to consume for a detail: its line if that is short, with its label or the further lines of its address. :)
declare function subject:extent($detail as node()) as item() {
  let $line := beside:line($detail)[@h:Words <= 20]
  let $labelled := $line/parent::*[self::h:pair or self::tr][@h:Label][@h:Words <= 24]
    [count(.//h:span[@h:Kind = 'email']) < 2]
  return head(($labelled, $line ! reach:address-from(.), $line, $detail))
};

(:~ The largest small block around a detail that is one party's: at most one heading and postal code, and no menu. :)
declare function subject:card($detail as node()) as element()? {
  head(
    $detail/ancestor::*[@h:Words <= 80][not(@h:Line or self::body or .//form)][@h:LinkDensity < 0.6]
      [count(descendant::*[@h:Level][@h:Line]) < 2][count(.//h:span[@h:Kind = 'postalCode']) < 2]
      [count(*[@h:Item][.//h:span/@h:Kind = 'email']) < 2][not(.//*[@h:NumberOfListItems > 2][@h:LinkDensity > 0.9])]
  )
};

(:~ What a card is about: its heading or label, or else a first line that holds no detail. :)
declare function subject:card-title($card as element()) as element()? {
  head(h:lines($card))[@h:Words <= 8][not(.//h:span/@h:Kind = ('email', 'phone', 'street', 'postalCode', 'time'))]
    [not(h:is(., 'EmailLabel') or h:is(., 'PhoneLabel') or h:is(., 'FaxLabel'))]
};

(:~ The details of any kind in the page's main text. :)
declare function subject:main-details($body as element(), $found as function(*), $within as function(*)) as node()* {
  (('email', 'phone', 'fax', 'address', 'officeHours') ! $found($body, .))[not($within(., ('navigation', 'boilerplate')))]
};

(:~ A detail as a stretch of its parent, which stays when another module takes the line. :)
declare function subject:whole($detail as node()) as item()? {
  $detail[not(@h:Words)]/.. ! h:stretch(., h:start($detail, .), string-length(h:text($detail)))
};

declare %private function subject:last-words($text as xs:string) as xs:string {
  replace(substring($text, string-length($text) - 60), '^.*\d{3}', '')
};

declare %private function subject:plain($text as xs:string) as xs:string {
  lower-case($text) => replace('ä', 'ae') => replace('ö', 'oe') => replace('ü', 'ue') => replace('ß', 'ss')
    => normalize-unicode('NFD') => replace('\p{M}', '')
};
