(:~ The posts of a discussion: the repeated blocks that each hold a member, a date and a message. :)
module namespace forumPost = "urn:webgenre:modules:forumPost";

import module namespace h = "urn:webgenre:analysis";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace markup = "urn:webgenre:lib:markup" at "../lib/markup.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace repeats = "urn:webgenre:lib:repeats" at "../lib/repeats.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $forumPost:profiles :=
  '/' || h:phrases('ProfilePath') || '/[^/]|member(list)?\.php|[=/]profile|/~\w+/?$';
declare %private variable $forumPost:fullest := 120;

(:~ The lines that may name a member or a date. Those in quotations and menus do not. :)
declare function forumPost:short-lines($body as element(), $lines as element()*) as element()* {
  let $is-aside := nodes:among($body//(blockquote | nav | ul[@h:NumberOfListItems > 7][@h:LinkDensity = 1])//*[@h:Line])
  return $lines[@h:Words <= 25][not($is-aside(.))]
};

(:~ Each block with the notes "author", "date" and "message". :)
declare function forumPost:with-parts($blocks as element()*, $members as element()*, $dates as element()*) as map(*)* {
  let $inside := $blocks/descendant-or-self::*[@h:Words]
  let $is := map {
    'member': nodes:among($members), 'date': nodes:among($dates),
    'personal': nodes:among(markup:called($inside, 'ProfileName')),
    'message': nodes:among(markup:called($inside, 'MessageName'))
  }
  return $blocks ! forumPost:post(., $is)
};

(:~ The blocks of one shape that hold most prose between them. :)
declare function forumPost:fullest-group($blocks as element()*) as element()* {
  head(
    for $group in repeats:groups($blocks, repeats:shape#1)
    let $posts := nodes:innermost($group?*)
    let $weight := count($posts) * avg(subsequence($posts, 1, 5) ! forumPost:weight(.))
    where $weight > 0
    order by $weight descending, count($posts) descending, sum($posts/@h:Words)
    return array { $posts }
  )?*
};

(:~ The smallest of the fullest blocks between the headline and the first reply. :)
declare function forumPost:opening($blocks as element()*, $reply as element()?, $headline as element()?) as element()? {
  let $before := $blocks[. << $reply][not(. intersect $reply/ancestor::*)]
    [not($headline) or . >> $headline or . intersect $headline/ancestor::*]
  return nodes:best($before, function($block) { forumPost:weight($block) - $block/@h:Words div 1e4 })[forumPost:weight(.) >= 10]
};

(:~ A thread's header repeats the author and the date of its first post. :)
declare function forumPost:without-header($posts as map(*)*) as map(*)* {
  let $signature := function($post) { h:text($post?notes?author) || h:text($post?notes?date) }
  return if ($posts[2] ! $signature(.) = $posts[1][?node//h1] ! $signature(.)) then tail($posts) else $posts
};

(:~ $is holds a test for each kind of part. :)
declare %private function forumPost:post($block as element(), $is as map(*)) as map(*) {
  let $post := forumPost:extent($block)
  let $inside := h:nodes($post)/descendant-or-self::*
  let $dates := $inside[$is?date(.)]
  let $author := head($inside[$is?member(.)]), $date := head(($dates[self::time], $dates))
  let $message := forumPost:message($inside[@h:Words], ($author, $dates[. = $date]), $is)
  return h:noted($post, map { 'author': $author, 'date': $date, 'message': $message })
};

(:~ What was written: the block with most prose and least else, apart from the writer's details and signature. :)
declare %private function forumPost:message($blocks as element()*, $heading as element()*, $is as map(*)) as element()? {
  let $heads := nodes:among($heading/ancestor-or-self::*)
  let $rest := $blocks[not($heads(.))]
  let $personal := $rest[$is?personal(.)]
  let $is-personal := nodes:among($personal/descendant-or-self::*), $is-mixed := nodes:among($personal/ancestor::*)
  let $own := $rest[not($is-personal(.))]
  let $is-named := $is?message
  return nodes:best($own[$is-named(.) or $heads(..) or $is-mixed(..)], function($block) {
    forumPost:prose($block) * (if ($is-named($block)) then 3 else 1) - $block/@h:Words div 1000
  })
};

(:~ The names that lead to a profile, head a member's details or are a member's by their markup. An avatar's initial is none. :)
declare function forumPost:members($lines as element()*) as element()* {
  let $parts := ($lines/parent::*[@h:Words <= 4] | $lines/descendant-or-self::*)[@href or @class or @itemprop]
  let $terms := $lines[self::dt][@h:Emphasis][@h:Words <= 3][lines:next-blocks(., 4)[self::dd][h:opens(., 'MemberSince')]]
  return ($parts[@href[matches(lower-case(.), $forumPost:profiles, 'j')]] | markup:called($parts, 'MemberName') | $parts[(@class, @id) = 'user'] | $terms)
    [matches(., '^\s*\S\S.{0,38}\s*$')][matches(., '\p{L}')][not(descendant-or-self::time or .//h:span[@h:Kind = 'date'])]
};

(:~ Time elements, dates, stamps that a script fills in, and phrases such as "3 days ago". :)
declare function forumPost:dates($lines as element()*) as element()* {
  for $line in $lines
  let $stated := $line/descendant-or-self::*[
    self::time or (@h:Kind = 'date' and not(ancestor::time)) or @title[matches(., '^\d{4}-\d\d-\d\dT')]
  ]
  return
    if ($stated or ($line/@h:LinkDensity = 1 and not($line//h:span)) or not(h:mentions($line, 'RecentTime'))) then $stated
    else nodes:innermost($line/descendant-or-self::*[h:mentions(., 'RecentTime')])[string-length() < 40]
};

declare function forumPost:is-about-member($date as element()) as xs:boolean {
  some $holder in $date/ancestor::*[@h:Words <= 10] satisfies h:opens($holder, 'MemberSince')
};

(:~ No single block can outweigh several posts, and a teaser for another thread weighs next to nothing. :)
declare %private function forumPost:weight($block as element()) as xs:double {
  min(($forumPost:fullest, sum(h:nodes(forumPost:extent($block)) ! forumPost:prose(.))))
    * (if (markup:is-called($block, 'PostName')) then 1.2 else 1)
};

(:~ The words in sentences. Other lines count a little, and a short line with a date counts against the block. :)
declare %private function forumPost:prose($block as node()) as xs:double {
  sum(subsequence($block/descendant-or-self::*[@h:Line], 1, 60)[@h:LinkDensity < 0.5][not(ancestor-or-self::h1)] ! (
    if (@h:Words < 10 and .//time) then -0.3 else if (@h:Words >= 10 or h:sentence) then number(@h:Words) else 0.1
  ))
};

(:~ In a table, one row may head a post and the next hold its message. :)
declare %private function forumPost:extent($block as element()) as item() {
  let $next := $block[self::tr][@h:Words <= 40][count(h:lines(.)) <= 3]/following-sibling::*[1][@h:Words > 0]
  return if ($next and empty(forumPost:members(h:lines($next)[not(ancestor::blockquote)]))) then h:run($block, $next) else $block
};
