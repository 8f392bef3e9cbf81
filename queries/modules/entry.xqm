(:~ The entries of an index or a shop: each of several like titles, with all that belongs to it alone. :)
module namespace entry = "urn:webgenre:modules:entry";

import module namespace h = "urn:webgenre:analysis";
import module namespace dates = "urn:webgenre:lib:dates" at "../lib/dates.xqm";
import module namespace markup = "urn:webgenre:lib:markup" at "../lib/markup.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "../lib/nodes.xqm";
import module namespace prices = "urn:webgenre:lib:prices" at "../lib/prices.xqm";
import module namespace repeats = "urn:webgenre:lib:repeats" at "../lib/repeats.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $entry:fewest := 3;

(:~ Where an entry leads: where its title does, or else its first link. :)
declare function entry:target($entry as map(*)) as xs:string? {
  let $links := ($entry?notes?title/(descendant-or-self::a | ancestor::a), h:nodes($entry)/descendant-or-self::a)
  return head($links[entry:leads-on(.)]) ! h:target(.)
};

(:~ An entry's date: in a short line other than its title, or opening its summary. :)
declare function entry:date($entry as map(*)) as element()? {
  let $dates := h:lines($entry) ! (let $line := . return dates:in-lines(.)[$line/@h:Words <= 25 or h:start(., $line) = 1])
  return head($dates[not(ancestor-or-self::* intersect $entry?notes?title)])
};

(:~ For each group of like titles among the lines, an array of its entries, each with the note "title". :)
declare function entry:sets-of-like-titles($lines as element()*) as array(*)* {
  fold-left(entry:title-groups($lines[@h:Words <= 40]), (), function($sets, $group) { $sets, entry:claim($group, $sets?*?node) })
};

(:~ The entries of the richest sets. Where some have prices or details, barer ones are menus. :)
declare function entry:richest($sets as array(*)*) as map(*)* {
  let $priced := $sets[entry:mostly(?*?node, function($entry) { exists(prices:first($entry)) })]
  let $detailed := $sets[entry:mostly(?*?node, function($entry) { exists(($entry//img, h:lines($entry)[2])) })]
  return (
    if (5 * count($priced?*) >= count($detailed?*) and exists($priced)) then $priced
    else if (10 * count($detailed?*) >= count($sets?*)) then $detailed
    else $sets[array:size(.) >= 5]
  )?*
};

(:~ An entry narrowed to its content, which leaves its block to the module that has it. :)
declare function entry:content($entry as map(*)) as map(*) {
  let $content := $entry?node/node()
  return if ($content) then h:noted(h:run(head($content), $content[last()]), $entry?notes) else $entry
};

(:~ Like lines that differ in their text, with their "rank". The surest and fullest groups come first. :)
declare %private function entry:title-groups($lines as element()*) as map(*)* {
  let $is-called := nodes:among(markup:called($lines/(., parent::*, *[1]), 'TitleName'))
  return subsequence(
    for $line in $lines
    let $rank := entry:rank($line, $is-called)
    where $rank > 0 and matches($line, '\p{L}{2}')
    group by $rank, $shape := repeats:shape($line) || h:parent($line) ! repeats:shape(.)
    where count($line) >= $entry:fewest
    let $once := entry:without-twins($line)
    let $titles := $once[not(h:is(., 'EntryAction') or prices:fills(.))]
    where count($titles) >= $entry:fewest and 2 * count(distinct-values($titles ! h:text(.))) > count($once) and ($rank > 2 or avg($titles/@h:Words) >= 1.3)
    order by $rank descending, sum($titles/@h:Words) descending
    return map { 'rank': $rank, 'titles': $titles },
    1, 25
  )
};

(:~ A card may be set twice, for wide and for narrow screens. Its second title has the same text and target. :)
declare %private function entry:without-twins($titles as element()*) as element()* {
  let $targets := $titles ! string((descendant-or-self::a | ancestor::a)[1]/@href)
  for $title at $place in $titles
  where not($targets[$place][.] = $targets[$place - 1] and h:text($title) = h:text($titles[$place - 1]))
  return $title
};

(:~ The entries that a group of titles adds to those already taken, if they are enough. :)
declare %private function entry:claim($group as map(*), $taken as element()*) as array(*)? {
  let $is-taken := nodes:among($taken)
  let $titles := $group?titles[not(ancestor-or-self::*[$is-taken(.)])]
  where count($titles) >= $entry:fewest
  let $entries := entry:grown($titles, nodes:among($taken/ancestor::*))[entry:is-entry(., $group?rank)]
  where count($entries) >= $entry:fewest
  return array { $entries }
};

declare %private function entry:mostly($entries as element()*, $test as function(element()) as xs:boolean) as xs:boolean {
  let $sample := subsequence($entries, 1, 12)
  return 2 * count($sample[$test(.)]) > count($sample)
};

(:~ How surely a line is an entry's title: as a heading, by its class, or as a link. 0 if it is none. :)
declare %private function entry:rank($line as element(), $is-called as function(node()) as xs:boolean) as xs:integer {
  let $linked := $line/@h:LinkDensity >= 0.5 or exists($line/ancestor::a)
  let $holders := $line/ancestor-or-self::*[position() <= 2][@h:Words = $line/@h:Words] | $line/*[1][self::a or self::span]
  return
    if ($holders[@h:TagGroup = 'heading'][not(@h:Level = 7)]) then (if ($linked) then 6 else 4)
    else if ($holders[$is-called(.)]) then (if ($linked) then 5 else 3)
    else if ($linked) then (if ($line/@h:Emphasis) then 2 else 1)
    else if ($line/@h:TotalLinkCount > 0 and $line/@h:Item) then 1
    else 0
};

(:~ For each title, the largest block that holds no other title of the group and no entry that is taken. :)
declare %private function entry:grown($titles as element()*, $holds-taken as function(node()) as xs:boolean) as map(*)* {
  let $is-shared := nodes:among(
    for $holder in $titles ! ancestor::*
    group by $place := db:node-pre($holder)
    return $holder[2]
  )
  let $entries :=
    for $title in $titles
    for $block in $title/ancestor-or-self::*[@h:Words <= 400][not($is-shared(.) or $holds-taken(.))][last()]
    return h:noted($block, map { 'title': entry:proper($title) })
  let $usual := sort($entries ! number(?node/@h:Words))[(last() + 1) idiv 2]
  return $entries[?node/@h:Words <= 4 * $usual + 30]
};

(:~ In a line that is partly a link, the longest link is the title. :)
declare %private function entry:proper($line as element()) as element() {
  (nodes:best($line[not(@h:TagGroup = 'heading')][@h:LinkDensity < 1]//a[matches(., '\p{L}')], string-length#1), $line)[1]
};

(:~ An entry leads on or has a price. A short heading over many links heads a menu, and a bare link needs a list. :)
declare %private function entry:is-entry($entry as map(*), $rank as xs:integer) as xs:boolean {
  let $block := $entry?node
  let $targets := count(distinct-values(($block/ancestor::a | $block/descendant-or-self::a)[entry:leads-on(.)] ! h:target(.)))
  return
    if ($rank > 4 or $entry?notes?title/@h:Words > 4 and $rank > 2) then $targets > 0 or exists(prices:first($block))
    else if ($rank > 2) then $targets = (1 to 3) or ($targets < 12 and exists(prices:first($block)))
    else $targets = (1 to 20) and exists($block/@h:Item | $block//img | h:lines($block)[2])
};

declare %private function entry:leads-on($link as element()) as xs:boolean {
  $link/@h:LinkType = ('internal', 'samedomain', 'external') and not(starts-with($link/@href, '#'))
};
