(:~ The posts of a discussion: the repeated blocks that each hold a member, a date and a message. :)
module namespace thread = "urn:webgenre:rules:thread";

import module namespace h = "urn:webgenre:analysis";
import module namespace template = "urn:webgenre:rules:template" at "template.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $thread:member-classes := 'author|user-?_?name|poster|nickname|display-?name|creator|^user$|member-?name';
declare %private variable $thread:profiles := '/(members?|users?|u|profiles?|people|mitglied(er)?|benutzer)/[^/]|member(list)?\.php|[=/]profile|/~\w+/?$';
declare %private variable $thread:message-classes := 'body|content|text|message|cooked';
declare %private variable $thread:post-classes := 'post|message|comment|answer|reply|beitrag';
declare %private variable $thread:fullest := 120;

(:~ The posts: the members of the group of like blocks that holds most discussion, and an opening post of another shape. :)
declare function thread:posts($body as element(), $lines as element()*, $headline as element()?) as item()* {
  let $dated := template:among(thread:dates($lines)/ancestor::*)
  let $signed := $body//*[self::a or @class or @itemprop][thread:is-member(.)]/ancestor::*[$dated(.)][@h:Words]
    [not(self::body or self::h:* or ancestor-or-self::blockquote or ancestor-or-self::nav)]
  let $replies := head(
    for $group in template:groups($signed[not(descendant::h1)], template:shape#1)
    let $posts := template:innermost($group?*)
    let $weight := sum($posts ! thread:weight(.))
    where $weight > 0
    order by $weight descending, count($posts) descending, sum($posts/@h:Words)
    return array { $posts }
  )?*
  let $first := head($replies)
  let $holds-replies := template:among($first/ancestor::*)
  let $before := $signed[. << $first][not($holds-replies(.))][not($headline) or . >> $headline or descendant::* intersect $headline]
  let $opening := template:best($before[thread:weight(.) >= 10], function($block) { thread:weight($block) - $block/@h:Words div 1000 })
  return ($opening, $replies ! thread:extent(.))
};

(:~ The name of a post's writer. :)
declare function thread:author($post as item()) as element()? {
  let $members := h:nodes($post)//*[thread:is-member(.)][not(ancestor::blockquote)][string-length(normalize-space()) > 1]
  return head(template:innermost($members))
};

(:~ When a post was written, as opposed to when its writer joined. :)
declare function thread:date($post as item()) as element()? {
  let $dates := thread:dates(h:lines($post))[not(ancestor::blockquote)][not(thread:is-about-member(.))]
  return head(($dates[self::time], $dates))
};

(:~ What was written, without the writer's details and signature. :)
declare function thread:message($post as item()) as element()? {
  let $is-heading := template:among((thread:author($post), thread:date($post))/ancestor-or-self::*)
  let $blocks := h:nodes($post)/descendant-or-self::*[@h:Words][not($is-heading(.))]
    [not(ancestor-or-self::*[position() <= 4][template:is-called(., 'signature|user-?(info|detail|extra)|profile')][not($is-heading(.))])]
  return template:best($blocks, function($block) {
    thread:prose($block) * (if (template:is-called($block, $thread:message-classes)) then 3 else 1) - $block/@h:Words div 1000
  })
};

declare %private function thread:is-member($element as element()) as xs:boolean {
  ($element/@href[matches(., $thread:profiles, 'ij')] or template:is-called($element, $thread:member-classes))
  and not($element/@h:Words > 4) and matches($element, '\p{L}') and string-length($element) <= 40
  and not($element//(time | h:span[@h:Kind = 'date']))
};

(:~ Time elements, dates, and short lines such as "3 days ago". :)
declare %private function thread:dates($lines as element()*) as element()* {
  for $line in $lines[@h:Words <= 25]
  let $stated := $line/descendant-or-self::*[self::time or (@h:Kind = 'date' and not(ancestor::time))]
  return
    if ($stated) then $stated
    else if (h:mentions($line, 'RecentTime')) then template:innermost($line/descendant-or-self::*[h:mentions(., 'RecentTime')])[string-length() < 40]
    else ()
};

declare %private function thread:is-about-member($date as element()) as xs:boolean {
  some $holder in $date/ancestor::*[@h:Words <= 10] satisfies h:opens($holder, 'MemberSince')
};

(:~ No single block can outweigh several posts, and a teaser for another thread weighs next to nothing. :)
declare %private function thread:weight($block as element()) as xs:double {
  min(($thread:fullest, sum(h:nodes(thread:extent($block)) ! thread:prose(.))))
    * (if (template:is-called($block, $thread:post-classes)) then 1.2 else 1)
};

declare %private function thread:prose($block as node()) as xs:double {
  sum(h:lines($block)[@h:LinkDensity < 0.5] ! (if (@h:Words >= 10 or h:sentence) then number(@h:Words) else 0.1))
};

(:~ In a table, one row may head a post and the next hold its message. :)
declare %private function thread:extent($block as element()) as item() {
  let $next := $block[self::tr][count(h:lines(.)) <= 3]/following-sibling::*[1][h:lines(.)/@h:Words >= 1]
  return if ($next and not($next//a[thread:is-member(.)][not(ancestor::blockquote)])) then h:run($block, $next) else $block
};
