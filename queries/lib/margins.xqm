(:~ What surrounds a page's main text, or stands in it without being the page's own. :)
module namespace margins = "urn:webgenre:lib:margins";

import module namespace h = "urn:webgenre:analysis";
import module namespace markup = "urn:webgenre:lib:markup" at "markup.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Whether a node stands in a comment, a quotation or a caption, whose author and date are not the page's. :)
declare function margins:in-remark($node as element()) as xs:boolean {
  exists(margins:boxes($node)[self::figcaption or self::blockquote or self::nav or markup:is-named(., 'RemarkName') or margins:is-comment(.)])
};

(:~ Whether a node stands in a sidebar or a teaser for another page. :)
declare function margins:in-sidebar($node as element()) as xs:boolean {
  exists(margins:boxes($node)[self::aside or markup:is-named(., 'SidebarName')])
};

(:~ The largest blocks that hold neither main text nor one of the spared lines. :)
declare function margins:blocks($body as element(), $spared as element()*) as element()* {
  margins:outside($body, margins:holders($spared))
};

(:~ The largest blocks that hold neither an article's prose nor one of the spared nodes. :)
declare function margins:beside-prose($body as element(), $spared as node()*) as element()* {
  margins:without-prose($body, margins:holders(($spared, $spared/descendant::*[@h:Line])))
};

(:~ The blocks, but for those that hold the page's best line. So some main text is always left. :)
declare function margins:leaving-main-text($blocks as element()*, $lines as element()*) as element()* {
  if (empty($blocks)) then ()
  else
    let $highest := string(head($lines)/ancestor-or-self::body/@h:Main)
    let $best := $lines[@h:Main = $highest]
    let $most := max($best/@h:Words)
    return $blocks except head($best[@h:Words = $most])/ancestor-or-self::*
};

(:~ Whether a line of prose is as long as a sentence. It counts characters, since some scripts have no spaces. :)
declare function margins:has-prose($lines as element()*) as xs:boolean {
  some $line in $lines satisfies $line/@h:Prose >= 0.5 and string-length($line) >= 60
};

(:~ Those of an article's headline, byline and date that stand apart from its paragraphs. :)
declare function margins:front-matter($body as element(), $found as function(*)) as node()* {
  $found($body, 'headline'),
  (('byline', 'dateline') ! $found($body, .))[not(ancestor-or-self::*[@h:Line][@h:Prose >= 0.5][string-length() > 100])]
};

(:~ A line, preformatted text and a table of data are main text as a whole or not at all. :)
declare function margins:is-indivisible($block as element()) as xs:boolean {
  $block/@h:Line or $block/self::pre or $block/self::table[@h:NumberOfListItems][not(@h:Layout)][.//th][not(.//table)]
};

(:~ The blocks around a node that are less than the page's main part, whose classes may say anything. :)
declare %private function margins:boxes($node as element()) as element()* {
  $node/ancestor-or-self::*[@h:WordShare < 0.4][not(descendant::h1)]
};

declare %private function margins:holders($nodes as node()*) as map(*) {
  map:merge($nodes/ancestor-or-self::* ! map:entry(db:node-pre(.), true()))
};

declare %private function margins:without-prose($block as element(), $spared as map(*)) as element()* {
  for $part in $block[not(margins:is-indivisible(.))]/*[@h:Main]
  return if ($part/@h:Prose >= 0.5 or $spared(db:node-pre($part))) then margins:without-prose($part, $spared) else $part
};

declare %private function margins:outside($block as element(), $spared as map(*)) as element()* {
  let $parts := $block/*[@h:Main]
  let $is-main := array { $parts ! (@h:Main >= 0.5) }
  for $part at $place in $parts
  return
    if ($is-main($place) or $spared(db:node-pre($part))) then
      $part[not(margins:is-indivisible(.))] ! margins:outside(., $spared)
    else
      let $follows := $place > 1 and $is-main($place - 1)
      let $precedes := $place < array:size($is-main) and $is-main($place + 1)
      return $part[not(
        ($precedes and margins:heads-entry(., $place)) or margins:is-in-doubt(., $follows, $precedes)
      )]
};

(:~ Whether the part is the title of the short entry that it opens. Such a title is often a link, and so scores low. :)
declare %private function margins:heads-entry($part as element(), $place as xs:integer) as xs:boolean {
  $place = 1 and $part/@h:Words < 25 and $part/@h:TotalLinkCount <= 2 and $part/../@h:Words < 200 and
  $part/../@h:WordShare < 0.5 and not($part/@h:Hidden)
};

(:~ Whether a short part with a middling score is an item, a gap or a heading amid main text. :)
declare %private function margins:is-in-doubt(
  $part as element(), $follows as xs:boolean, $precedes as xs:boolean
) as xs:boolean {
  $part/@h:Main >= 0.1 and $part/@h:Words < 30 and (
    ($part/@h:Item and $part/../@h:Main >= 0.5) or
    ($precedes and $follows and $part/@h:Main >= 0.25) or
    ($precedes and $part/@h:Words < 15 and $part/descendant-or-self::*/@h:Level)
  )
};

(:~ The word must open a class: "has-comments" is the post's. :)
declare %private function margins:is-comment($block as element()) as xs:boolean {
  some $name in $block/(@class, @id) ! tokenize(.) satisfies h:opens($name, 'CommentOpener') and markup:says($name, 'CommentOpener')
};
