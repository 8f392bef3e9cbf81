(:~ The block that holds one party's details. :)
module namespace contactPoint = "urn:webgenre:modules:contactPoint";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The line that says whose contact details a card holds. :)
declare function contactPoint:card-line($card as element(), $within as function(*)) as element()? {
  head(h:lines($card)[position() <= 3][not(h:is(., 'ContactFrame'))])[not($within(., 'navigation') or @h:Item and @h:LinkDensity = 1)][matches(., '^\s*\p{L}')]
};

(:~ The largest small block around a detail that is one party's: at most one heading and postal code, and no menu. :)
declare function contactPoint:card($detail as node()) as element()? {
  head(
    $detail/ancestor::*[@h:Words <= 80][not(@h:Line or self::body or .//form)][@h:LinkDensity < 0.6]
      [count(descendant::*[@h:Level][@h:Line]) < 2][count(.//h:span[@h:Kind = 'postalCode']) < 2]
      [count(*[@h:Item][.//h:span/@h:Kind = 'email']) < 2][not(.//*[@h:NumberOfListItems > 2][@h:LinkDensity > 0.9])]
  )
};

(:~ What a card is about: its heading or label, or else a first line that holds no detail. :)
declare function contactPoint:card-title($card as element()) as element()? {
  head(h:lines($card))[@h:Words <= 8][not(.//h:span/@h:Kind = ('email', 'phone', 'street', 'postalCode', 'time'))]
    [not(h:is(., 'EmailLabel') or h:is(., 'PhoneLabel') or h:is(., 'FaxLabel'))]
};
