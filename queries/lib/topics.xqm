(:~ The parts of a page that a heading or a label gives a topic. :)
module namespace topics = "urn:webgenre:lib:topics";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ What stands under the headings and labels that a word list names, each as far as it keeps to that topic. :)
declare function topics:titled($labelled as element()*, $headings as element()*, $list as xs:string) as item()* {
  outermost($labelled[h:is(@h:Label, $list)][not(topics:is-menu-entry(.))]) ! topics:own-part(., $list)[topics:has-substance(.)],
  $headings[@h:Words <= 6][not(following-sibling::*/@h:Words)][@h:LinkDensity < 0.5][h:is(., $list)] ! topics:after-stray(.)
};

(:~ The sentences that hold a phrase of a word list; with one that ends in a colon, the list that it announces. :)
declare function topics:stated($lines as element()*, $list as xs:string) as item()* {
  for $line in $lines[@h:Words >= 4][@h:LinkDensity < 0.9][not(@h:TagGroup = 'heading')][h:mentions(., $list)]
  let $sentences := $line//h:sentence[h:mentions(., $list)]
  let $announced := $line[ends-with(h:text(.), ':')]/following-sibling::*[@h:Words][1][@h:TagGroup = 'list']
  return
    if ($announced and $line/@h:Words <= 30) then h:run($line, $announced)
    else (
      if ($sentences) then $sentences
      else if ($line/@h:Words <= 30) then $line
      else h:stretches($line, '(?:^|[.!?] )((?:[^.!?]{0,80}? )?' || h:phrases($list) || '[^.!?]*+.?)')
    )[not(h:mentions(., 'PointsElsewhere'))]
};

(:~ Whether a target lies outside the menus and the lists that other modules have made sense of. :)
declare function topics:is-content($target as item(), $within as function(*)) as xs:boolean {
  not($within(head(h:nodes($target)), ('navigation', 'publications', 'career')))
};

(:~ Whether the nearest heading or label above a node mentions a phrase of a word list. :)
declare function topics:lies-under($node as element(), $list as xs:string) as xs:boolean {
  h:mentions($node/ancestor::*[@h:Label][1]/@h:Label, $list)
};

(:~ Headings of one rank are often set in different sizes, so a section may swallow the next topic. :)
declare %private function topics:own-part($labelled as element(), $list as xs:string) as item() {
  let $next := $labelled/h:section[*[1]/@h:Words <= 3][h:mentions(@h:Label, 'HomepageTopic')][not(h:is(@h:Label, $list))][1]
  return if ($next) then h:run($labelled/*[@h:Words][1], $next/preceding-sibling::*[@h:Words][1]) else $labelled
};

(:~ An unclosed item often swallows the next heading, whose content then follows that item. :)
declare %private function topics:after-stray($heading as element()) as item()? {
  for $holder in $heading/ancestor::*[following-sibling::*/@h:Words][1][self::li or self::dd or self::dt or self::p or self::tr]
  let $next := subsequence($holder/following-sibling::*[@h:Words], 1, 30)
  let $stop := head($next[descendant-or-self::*/@h:TagGroup = 'heading'])
  let $content := $next[not(. >> $stop)][not(. is $stop)]
  where not($heading/parent::h:section[*[1] is $heading]) and $holder/descendant::*[@h:Line][last()]/ancestor-or-self::* intersect $heading
  return h:run(head($content), $content[last()])[not(h:mentions(., 'PointsElsewhere'))]
};

(:~ A link to another page with a few words about it, such as `Teaching: notes for my courses`. :)
declare %private function topics:is-menu-entry($labelled as element()) as xs:boolean {
  empty($labelled/self::h:section) and ($labelled//a[@h:LinkType])[1]/starts-with(h:text(.), $labelled/@h:Label) = true()
};

(:~ A heading above a mere pointer, such as `For details click here`, is no module. :)
declare %private function topics:has-substance($part as item()) as xs:boolean {
  let $content := if ($part instance of element()) then $part[@h:Label] ! h:content(.) else tail(h:nodes($part))
  let $words := count(tokenize(h:text($content)))
  return $words > 0 and ($words > 25 or not(h:mentions(h:text($content), 'PointsElsewhere')))
};
