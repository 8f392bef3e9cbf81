(:~ The posts of a discussion: the repeated blocks that each hold a member, a date and a message. :)
module namespace thread = "urn:webgenre:rules:thread";

import module namespace h = "urn:webgenre:analysis";
import module namespace template = "urn:webgenre:rules:template" at "template.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $thread:member-classes := 'author|user-?_?name|poster|nickname|display-?name|creator|^user$|member-?name';
declare %private variable $thread:profiles := '/(members?|users?|u|profiles?|people|mitglied(er)?|benutzer)/[^/]|member(list)?\.php|[=/]profile|/~\w+/?$';
declare %private variable $thread:message-classes := 'body|content|text|message|cooked';
declare %private variable $thread:post-classes := 'post|message|comment|answer|reply|beitrag';
declare %private variable $thread:personal-classes := 'signature|user-?(info|detail|extra)|profile';
declare %private variable $thread:fullest := 120;

(:~
 : The posts: the group of like blocks that holds most discussion, and an opening post of another shape.
 : Each has the notes "author", "date" and "message".
 :)
declare function thread:posts($lines as element()*, $headline as element()?) as map(*)* {
  let $short := $lines[@h:Words <= 25][not(ancestor::blockquote | ancestor::nav)]
  let $dates := thread:dates($short)[not(thread:is-about-member(.))]
  let $members := template:innermost($short[exists($dates)] ! thread:members(.))
  let $is-dated := template:among($dates/ancestor::*)
  let $signed := $members/ancestor::*[$is-dated(.)][@h:Words][not(self::body or self::h:*)]
  let $is-member := template:among($members), $is-date := template:among($dates)
  let $replies := thread:fullest-group($signed[not(descendant::h1)])
  let $posts := (thread:opening($signed, head($replies), $headline), $replies) ! thread:post(., $is-member, $is-date)
  return thread:without-header($posts[exists(?notes?message)])
};

declare %private function thread:fullest-group($blocks as element()*) as element()* {
  head(
    for $group in template:groups($blocks, template:shape#1)
    let $posts := template:innermost($group?*)
    let $weight := count($posts) * avg(subsequence($posts, 1, 5) ! thread:weight(.))
    where $weight > 0
    order by $weight descending, count($posts) descending, sum($posts/@h:Words)
    return array { $posts }
  )?*
};

(:~ The smallest of the fullest blocks between the headline and the first reply. :)
declare %private function thread:opening($blocks as element()*, $reply as element()?, $headline as element()?) as element()? {
  let $before := $blocks[. << $reply][not(. intersect $reply/ancestor::*)]
    [not($headline) or . >> $headline or . intersect $headline/ancestor::*]
  return template:best($before[thread:weight(.) >= 10], function($block) { thread:weight($block) - $block/@h:Words div 1e4 })
};

(:~ A thread's header repeats the author and the date of its first post. :)
declare %private function thread:without-header($posts as map(*)*) as map(*)* {
  let $signature := function($post) { h:text($post?notes?author) || h:text($post?notes?date) }
  return if ($posts[2] ! $signature(.) = $posts[1][?node//h1] ! $signature(.)) then tail($posts) else $posts
};

declare %private function thread:post(
  $block as element(), $is-member as function(node()) as xs:boolean, $is-date as function(node()) as xs:boolean
) as map(*) {
  let $post := thread:extent($block)
  let $inside := h:nodes($post)/descendant-or-self::*
  let $dates := $inside[$is-date(.)]
  let $author := head($inside[$is-member(.)]), $date := head(($dates[self::time], $dates))
  let $message := thread:message($inside[@h:Words], ($author, $dates[. = $date]))
  return h:noted($post, map { 'author': $author, 'date': $date, 'message': $message })
};

(:~ What was written: the block with most prose and least else, apart from the writer's details and signature. :)
declare %private function thread:message($blocks as element()*, $heading as element()*) as element()? {
  let $heads := template:among($heading/ancestor-or-self::*)
  let $rest := $blocks[not($heads(.))]
  let $personal := $rest[template:is-called(., $thread:personal-classes)]
  let $is-personal := template:among($personal/descendant-or-self::*), $is-mixed := template:among($personal/ancestor::*)
  let $own := $rest[not($is-personal(.))]
  let $is-named := template:among($own[template:is-called(., $thread:message-classes)])
  return template:best($own[$is-named(.) or $heads(..) or $is-mixed(..)], function($block) {
    thread:prose($block) * (if ($is-named($block)) then 3 else 1) - $block/@h:Words div 1000
  })
};

(:~ The names in a line that lead to a profile or that markup calls a member's. An avatar's initial is none. :)
declare %private function thread:members($line as element()) as element()* {
  ($line/parent::*[@h:Words <= 4] | $line/descendant-or-self::*)[@href or @class or @itemprop]
    [matches(., '^\s*\S\S.{0,38}\s*$')][@href[matches(., $thread:profiles, 'ij')] or template:is-called(., $thread:member-classes)]
    [matches(., '\p{L}')][not(descendant-or-self::time or .//h:span[@h:Kind = 'date'])]
};

(:~ Time elements, dates, and phrases such as "3 days ago". :)
declare %private function thread:dates($lines as element()*) as element()* {
  for $line in $lines
  let $stated := $line/descendant-or-self::*[self::time or (@h:Kind = 'date' and not(ancestor::time))]
  return
    if ($stated or not(h:mentions($line, 'RecentTime'))) then $stated
    else template:innermost($line/descendant-or-self::*[h:mentions(., 'RecentTime')])[string-length() < 40]
};

declare %private function thread:is-about-member($date as element()) as xs:boolean {
  some $holder in $date/ancestor::*[@h:Words <= 10] satisfies h:opens($holder, 'MemberSince')
};

(:~ No single block can outweigh several posts, and a teaser for another thread weighs next to nothing. :)
declare %private function thread:weight($block as element()) as xs:double {
  min(($thread:fullest, sum(h:nodes(thread:extent($block)) ! thread:prose(.))))
    * (if (template:is-called($block, $thread:post-classes)) then 1.2 else 1)
};

(:~ The words in sentences. Other lines count a little, and a short line with a date counts against the block. :)
declare %private function thread:prose($block as node()) as xs:double {
  sum(subsequence($block/descendant-or-self::*[@h:Line], 1, 60)[@h:LinkDensity < 0.5][not(ancestor-or-self::h1)] ! (
    if (@h:Words < 10 and .//time) then -0.3 else if (@h:Words >= 10 or h:sentence) then number(@h:Words) else 0.1
  ))
};

(:~ In a table, one row may head a post and the next hold its message. :)
declare %private function thread:extent($block as element()) as item() {
  let $next := $block[self::tr][@h:Words <= 40][count(h:lines(.)) <= 3]/following-sibling::*[1][@h:Words > 0]
  return if ($next and empty(h:lines($next)[not(ancestor::blockquote)] ! thread:members(.))) then h:run($block, $next) else $block
};
