(:~ The names after a formula such as "by". :)
module namespace bylines = "urn:webgenre:lib:bylines";

import module namespace h = "urn:webgenre:analysis";
import module namespace margins = "urn:webgenre:lib:margins" at "margins.xqm";
import module namespace nodes = "urn:webgenre:lib:nodes" at "nodes.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $bylines:word := "\p{Lu}(?:\p{Ll}{0,3}\.(?= \p{Lu})|[\p{L}'’-]{0,30}(?:\.\p{L}{1,30})?)";
declare %private variable $bylines:name :=
  $bylines:word || '(?: (?:(?=\p{Ll})' || h:phrases('NameParticle') || ' ){0,2}(?!' || h:phrases('AfterAuthor') || ')' || $bylines:word || '){0,3}';
declare variable $bylines:and := ' (?:&amp;|(?=\p{Ll})' || h:phrases('AndWord') || ') ';
declare variable $bylines:cue := h:phrases('WrittenBy') || '|' || h:phrases('By');
declare %private variable $bylines:formula :=
  '(?:^|[|·•/–—,] ?|\d\.? |' || h:phrases('HourWord') || ' |(?=' || h:phrases('WrittenBy') || '))(?:' || $bylines:cue || ') ?:? ?';
declare %private variable $bylines:named :=
  $bylines:formula || '(' || $bylines:name || '(?:(?:, |' || $bylines:and || ')' || $bylines:word || ' ' || $bylines:name || '){0,5})'
  || '(?= ?$| ?[^\p{L}\s]| ' || h:phrases('AfterAuthor') || ')';

(:~ In the first of these lines that has any, the names after "by", "von" or "Text:". :)
declare function bylines:names-after-formula($lines as element()*) as item()* {
  nodes:first-found($lines[@h:Words <= 25], function($line) {
    let $names := bylines:after-formula($line)
    where exists($names) and not(margins:in-remark($line))
    return $names[. instance of node() or contains(h:text(.), ' ') or $line//h:span[@h:Kind = 'date'] or h:mentions($line, 'WrittenBy')]
  })
};

declare function bylines:after-formula($element as element()) as item()* {
  if (not(matches($element, $bylines:cue, 'j'))) then ()
  else
    let $text := h:text($element)
    let $linked := $element//a[bylines:may-be-author(h:text(.))]
      [matches(substring($text, 1, h:start(., $element) - 1), '(?U)' || $bylines:formula || '$', 'j')]
    let $names := head(h:stretches($element, $bylines:named)) ! h:stretches(., '(?:^|, |' || $bylines:and || ')((?:(?!, |' || $bylines:and || ').)+)')
    return if ($linked and count($names) < 2) then $linked[1] else $names[bylines:may-be-author(h:text(.))]
};

declare function bylines:may-be-author($name as xs:string) as xs:boolean {
  matches($name, '^\p{L}[^\s:|?!]*( [^\s:|?!\d]+){0,5}$') and string-length($name) > 1 and not(h:is($name, 'NoAuthor'))
  and not(h:opens($name, 'By')) and not(h:opens($name, 'WrittenBy'))
};
