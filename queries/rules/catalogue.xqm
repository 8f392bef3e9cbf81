(:~ The entries of an index or a shop: each of several like titles, with all that belongs to it alone. :)
module namespace catalogue = "urn:webgenre:rules:catalogue";

import module namespace h = "urn:webgenre:analysis";
import module namespace template = "urn:webgenre:rules:template" at "template.xqm";
import module namespace price = "urn:webgenre:rules:price" at "price.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $catalogue:title-classes := '(?<!sub)title|headline|heading|titel|name';
declare %private variable $catalogue:fewest := 3;

(:~ Groups of like titles claim their entries, the surest kind first. $is-own tells the page's own part from its frame. :)
declare function catalogue:entries($lines as element()*, $is-own as function(node()) as xs:boolean) as element()* {
  let $titles := $lines[@h:Words <= 40][matches(., '\p{L}{3}')][catalogue:rank(.) > 0][$is-own(.)]
  let $groups :=
    for $group in template:groups($titles, catalogue:shape#1)[array:size(.) >= $catalogue:fewest]
    let $members := $group?*
    where 2 * count(distinct-values($members ! h:text(.))) > count($members) and avg($members/@h:Words) >= 1.5
    order by catalogue:rank(head($members)) descending, sum($members/@h:Words) descending
    return $group
  return fold-left(subsequence($groups, 1, 25), (), function($taken, $group) {
    let $is-taken := template:among($taken), $holds-taken := template:among($taken/ancestor::*)
    let $new := catalogue:grown($group?*[not(ancestor-or-self::*[$is-taken(.)])], $holds-taken)
    return ($taken, $new[catalogue:is-entry(.)][last() >= $catalogue:fewest])
  })
};

(:~ An entry's title: its link if that is the whole title, else the line. :)
declare function catalogue:title($entry as element()) as element()? {
  let $line := template:best(h:lines($entry)[@h:Words <= 40][matches(., '\p{L}{3}')][not(h:is(., 'EntryAction'))], function($line) {
    100 * catalogue:rank($line) + $line/@h:Words - 150 * number(price:fills($line))
  })
  return (template:best($line[not(@h:TagGroup = 'heading')][@h:LinkDensity < 1]//a[matches(., '\p{L}')], string-length#1), $line)[1]
};

(:~ Where an entry leads: where its title does, or else its first link. :)
declare function catalogue:target($entry as element()) as xs:string? {
  let $title := catalogue:title($entry)
  return head(($title/(descendant-or-self::a | ancestor::a), $entry/descendant-or-self::a)[catalogue:leads-on(.)]) ! h:target(.)
};

(:~ An entry's date, outside its title and its summary. :)
declare function catalogue:date($entry as element()) as element()? {
  let $title := catalogue:title($entry)
  return head(h:lines($entry)[@h:Words <= 25]/descendant-or-self::*[self::time or @h:Kind = 'date'][not(ancestor::* intersect $title)])
};

(:~ How surely a line is an entry's title: as a heading, by its class, or as a link. 0 if it is none. :)
declare %private function catalogue:rank($line as element()) as xs:integer {
  let $linked := $line/@h:LinkDensity >= 0.5 or exists($line/ancestor::a)
  let $holders := $line/ancestor-or-self::*[position() <= 2][@h:Words = $line/@h:Words] | $line/*[1][self::a or self::span]
  return
    if ($holders[@h:TagGroup = 'heading'][not(@h:Level = 7)]) then (if ($linked) then 6 else 4)
    else if ($holders[template:is-called(., $catalogue:title-classes)]) then (if ($linked) then 5 else 3)
    else if ($linked) then (if ($line/@h:Emphasis) then 2 else 1)
    else if ($line/@h:TotalLinkCount > 0 and $line/@h:Item) then 1
    else 0
};

declare %private function catalogue:shape($line as element()) as xs:string {
  string-join((catalogue:rank($line), template:shape($line), h:parent($line) ! template:shape(.)), ' ')
};

(:~ For each title, the largest block that holds no other title of the group and no entry that is taken. :)
declare %private function catalogue:grown($titles as element()*, $holds-taken as function(node()) as xs:boolean) as element()* {
  let $shared := template:among(
    for $holder in $titles ! ancestor::*
    group by $place := db:node-pre($holder)
    return $holder[2]
  )
  let $blocks := $titles ! ancestor-or-self::*[@h:Words <= 400][not($shared(.) or $holds-taken(.))][last()]
  let $usual := sort($blocks ! number(@h:Words))[(last() + 1) idiv 2]
  return $blocks[@h:Words <= 4 * $usual + 30]
};

(:~ An entry leads to one page or a few, or has a price. A bare link is one only in a list. :)
declare %private function catalogue:is-entry($block as element()) as xs:boolean {
  let $targets := count(distinct-values(($block/ancestor::a | $block/descendant-or-self::a)[catalogue:leads-on(.)] ! h:target(.)))
  let $rank := max(h:lines($block) ! catalogue:rank(.))
  return
    if ($rank = (3, 4)) then $targets = (1 to 4) or ($targets < 12 and exists(price:current($block)))
    else $targets = (1 to 20) and ($rank > 2 or $block/@h:Item or $block//img or count(h:lines($block)) > 1)
};

declare %private function catalogue:leads-on($link as element()) as xs:boolean {
  $link/@h:LinkType = ('internal', 'samedomain', 'external') and not(starts-with($link/@href, '#'))
};
