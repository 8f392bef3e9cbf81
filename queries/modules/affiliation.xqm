(:~ The names of organisations beside a post. Many have no word such as "University" by which analysis would know them. :)
module namespace affiliation = "urn:webgenre:modules:affiliation";

import module namespace h = "urn:webgenre:analysis";
import module namespace employment = "urn:webgenre:lib:employment" at "../lib/employment.xqm";
import module namespace sites = "urn:webgenre:lib:sites" at "../lib/sites.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $affiliation:word := '(?!' || h:phrases('FunctionWord') || ')\p{Lu}[\p{L}\d&amp;-]++';
declare %private variable $affiliation:name :=
  '(?<![\w@./-])' || $affiliation:word || '(?: (?:&amp; |' || h:phrases('OfWord') || ' )?' || $affiliation:word || '){0,4}(?![\w@:]|\.\w| \d{1,3}(?!\w))';

(:~ The organisations in the lines of a card. Only in or right below the line of a post may a bare name be one. :)
declare function affiliation:in-card($lines as element()*) as item()* {
  let $has-post := $lines ! employment:names-post(.)
  for $line at $place in $lines
  return if ($has-post[$place] or $has-post[$place - 1]) then affiliation:in-text(stretches:whole($line))
    else $line//h:span[@h:Kind = 'organisation'] ! affiliation:whole(.)
};

(:~ The organisations in a text, or else the names in it that look like one. :)
declare function affiliation:in-text($text as map(*)) as item()* {
  let $sure := affiliation:sure($text)
  return if (exists($sure)) then $sure else affiliation:names($text)[affiliation:looks-like-organisation(.)]
};

(:~ The organisations that analysis knows, and the names after a word such as "at". :)
declare function affiliation:sure($text as map(*)) as item()* {
  stretches:spans($text, 'organisation') ! affiliation:whole(.),
  affiliation:names($text)[matches(h:text(h:stretch(?node, 1, ?start)), '(?:@|' || h:phrases('WorksAt') || '[''’]?)$', 'j')]
};

(:~ The organisations of a career entry. :)
declare function affiliation:of-entry($entry as item()) as item()* {
  let $known := h:nodes($entry)//h:span[@h:Kind = 'organisation']
  return if ($known) then subsequence($known, 1, 2) ! affiliation:whole(.) else h:part($entry, 'organisation')
};

(:~ The organisations that have not been named before, without clubs. :)
declare function affiliation:unnamed($organisations as item()*, $found as function(*)) as item()* {
  let $known := head($organisations) ! $found(root(head(h:nodes(.))), 'affiliation') ! sites:key(h:text(.))
  for $organisation in $organisations
  group by $name := sites:key(h:text($organisation))
  where not(exists($known[contains(., $name)]) or h:mentions(head($organisation), 'ClubWord'))
  return head($organisation)
};

(:~ A link that opens with the name and holds no other knows better where it ends: "University of Example, North Shore". :)
declare %private function affiliation:whole($span as element()) as element() {
  head(($span/parent::a[not(@h:Line)][count(*) = 1][starts-with(h:text(.), h:text($span))][count(tokenize(.)) <= 10][not(contains(., '('))], $span))
};

declare %private function affiliation:names($text as map(*)) as map(*)* {
  h:stretches($text, $affiliation:name)[not(affiliation:is-taken(.))]
};

(:~ Whether a name is something else: a post, a degree, a person, a service, or part of what analysis has marked. :)
declare %private function affiliation:is-taken($name as map(*)) as xs:boolean {
  (some $list in ('OwnersPost', 'Profession', 'Degree') satisfies h:mentions($name, $list))
  or (some $list in ('ProfileService', 'NeverName', 'DepartmentWord', 'Month', 'PostModifier') satisfies h:is($name, $list))
  or exists($name?node//h:span[not(@h:Kind = 'name' and @h:Score < 0.9)] ! stretches:place(., $name?node)[?start < $name?end and ?end > $name?start])
};

(:~ Whether a name is an acronym, a link to another site, or the domain of an e-mail address on the page. :)
declare %private function affiliation:looks-like-organisation($name as map(*)) as xs:boolean {
  let $text := h:text($name)
  let $addresses := subsequence(root($name?node)//(@h:Email | h:span[@h:Kind = 'email']/@h:Value), 1, 4)
  return matches($text, '\p{Lu}\p{L}*\p{Lu}\p{L}|\p{L}\p{Lu}{2}') and not(matches($text, '-\p{Lu}\p{Ll}'))
    or $name?node/descendant-or-self::a[@h:LinkType = 'external'][h:text(.) = $text]
    or $addresses ! tokenize(substring-after(., '@'), '\.') = tokenize(lower-case($text))
};
