(:~
 : The authors that open a stretch of text, one stretch each, in the forms that citation styles use.
 :)
module namespace authors = "urn:webgenre:rules:authors";

import module namespace h = "urn:webgenre:analysis";
import module namespace cut = "urn:webgenre:rules:cut" at "cut.xqm";

declare %private variable $authors:no-name := '(?=\p{Lu})(?<![''’-])' || h:phrases('NoNameWord') || '(?![''’-])';
declare %private variable $authors:word := '(?:[dl][''’])?\p{Lu}[\p{L}\p{M}''’´¨_]++(?:-\p{L}++){0,2}';
declare %private variable $authors:particles := '(?:(?=\p{Ll})' || h:phrases('NameParticle') || ' ){0,2}';
declare %private variable $authors:surname := $authors:particles || $authors:word;
declare %private variable $authors:surnames := $authors:surname || '(?: ' || $authors:surname || '){0,2}';
declare %private variable $authors:initial := '(?:\p{Lu}|Ch|Th|Ph|Yu|St)(?:-\p{L})?\.(?: ?-\p{L}\.)?';
declare %private variable $authors:initials := $authors:initial || '(?: ?' || $authors:initial || '){0,3}';
declare %private variable $authors:capitals := '\p{Lu}(?:[ .-]{0,2}\p{Lu}){0,3}(?![\p{L}\d''’-])';
declare %private variable $authors:junior := '(?:,? (?:Jr\.?|Sr\.|III|II)(?!\p{L}))?';
declare %private variable $authors:and := '(?:&amp;|u\.|' || h:phrases('AndWord') || ')';
(: A name that does not end in a full stop must be followed by something that is no word. :)
declare %private variable $authors:ends :=
  '(?= ?[,;.:()\[/*†‡"“„«`–—·]| ?\d| -| ' || $authors:and || ' |$)';

(:~ Roe, A. B. :)
declare %private variable $authors:inverted :=
  $authors:surnames || $authors:junior || ', ?(?:' || $authors:initials || '(?: ?\p{Lu}(?=[,;(]| \())?|' || $authors:capitals
  || $authors:ends || ')(?: ' || h:phrases('NameParticle') || $authors:ends || ')?' || $authors:junior;
(:~ Roe AB :)
declare %private variable $authors:medical :=
  $authors:surnames || ' (?:(?>' || $authors:initials || ')(?!\p{Lu}| ' || $authors:surname || '(?:[,.:;]| ' || $authors:and || '| \(|$))|'
  || $authors:capitals || '(?!\.)' || $authors:ends || '|\p{Lu}{2,3}(?=\.))' || $authors:junior;
(:~ Roe A. as the last of several such names, where the title's first word may look like a surname :)
declare %private variable $authors:medical-again :=
  $authors:surnames || ' (?:' || $authors:initials || '|' || $authors:capitals || $authors:ends || ')' || $authors:junior;
(:~ A. B. Roe :)
declare %private variable $authors:abbreviated :=
  '(?:' || $authors:initials || ' ?|[B-HJ-Z]\p{Lu}? |[AI]\p{Lu}? (?=\p{L}++, \p{Lu}{1,2} ))' || $authors:surname || '(?: (?:' || $authors:initials || ' )?' || $authors:surname || '){0,2}' || $authors:junior || $authors:ends;
(:~ Roe, Ada B. :)
declare %private variable $authors:inverted-in-full :=
  $authors:surname || '(?: ' || $authors:surname || ')?, ' || $authors:word || '(?: ' || $authors:word || '){0,2}(?: ' || $authors:initials
  || '| \p{Lu}' || $authors:ends || '|(?: ' || h:phrases('NameParticle') || ')?' || $authors:ends || ')';
(:~ Ada B. Roe :)
declare %private variable $authors:in-full :=
  $authors:word || '(?: ' || $authors:word || '| \(\p{L}++\))?(?: ' || $authors:initials || '| \p{Lu}(?= ))? ' || $authors:surname
  || '(?: ' || $authors:surname || ')?' || $authors:junior || $authors:ends;

declare %private variable $authors:marks := '(?: ?[*†‡\d]{1,2}(?!\d))?';
declare %private variable $authors:comma := $authors:marks || '(?: ?[,;/·]++ ?\*?(?:(?:…|\. ?\. ?\.) ?)?| – )';
declare %private variable $authors:last := $authors:marks || '[,;]? ?' || $authors:and || ' ';
declare %private variable $authors:firm := '(?: ?[;/] ?|,? ?' || $authors:and || ' )';

(:~ The authors at the opening of a stretch. They end before a word that no name holds, and do not run into it. :)
declare function authors:opening($target as map(*)?) as map(*)* {
  for $text in $target[cut:matches(., '^(?:\p{Ll}{1,3}[ ''’]){0,2}\p{Lu}')]
  let $stop := cut:first($text, $authors:no-name)
  where not($stop?start = $text?start)
  return authors:in-any-form(cut:before($text, $stop))[not(?end + 1 = $stop?start) or cut:matches(., '\.$')]
};

(:~ Whether names have initials or are known as names, and so are no mere capitalised words. :)
declare function authors:are-certain($authors as map(*)*) as xs:boolean {
  some $author in $authors satisfies cut:matches($author, '(?<!\p{L})\p{Lu}(?:\.|\p{Lu}?$)') or authors:is-known($author)
};

(:~ What may follow the names before the title: "et al.", "(eds.)". :)
declare variable $authors:tail :=
  '(?:[\s,;.*†]*+(?:' || $authors:and || ' )?[(\[]?(?:' || h:phrases('OtherAuthors') || '|' || h:phrases('EditorWord') || '(?=[.,:)\]]))\.?[)\]]?){0,2}';

declare %private function authors:in-any-form($target as map(*)) as map(*)* {
  let $inverted := cut:take($target, '', $authors:inverted)[not(authors:is-given-name-first($target))]
  return
    if (exists($inverted)) then authors:from($inverted, $target, $authors:inverted || '|' || $authors:abbreviated)
    else
      let $medical := cut:take($target, '', $authors:medical)
      return
        if (exists($medical)) then authors:from($medical, $target, $authors:medical-again || '|' || $authors:abbreviated)
        else authors:written-out($target)
};

declare %private function authors:written-out($target as map(*)) as map(*)* {
  let $direct := cut:take($target, '', $authors:abbreviated || '|' || $authors:in-full)
  let $inverted := cut:take($target, '', $authors:inverted-in-full)
  return
    if (exists($inverted) and (empty($direct) or cut:matches($inverted, '^' || $authors:surname || ','))) then
      authors:from($inverted, $target, $authors:inverted-in-full || '(?=[,;] \S+,|,? ?(?:[;/(:]|\d|' || $authors:and || ' )|(?<=\.)|\.)|' || $authors:abbreviated)
    else $direct ! authors:from(., $target, $authors:abbreviated)
};

(:~ "Ada Roe, B. Doe" opens as "Roe, B." does. :)
declare %private function authors:is-given-name-first($target as item()) as xs:boolean {
  cut:matches($target, '^' || $authors:word || ' ' || $authors:surnames || ', ' || $authors:abbreviated)
  and not(cut:matches($target, '^' || h:phrases('NameParticle')))
};

(:~ A name and those after it, which have the same form or are written in full. The name after "and" is the last. :)
declare %private function authors:from($author as map(*), $target as map(*), $form as xs:string) as map(*)+ {
  $author,
  let $rest := cut:after($author)[?start < $target?end] ! map:put(., 'end', $target?end)
  let $final := cut:take($rest, $authors:last, $form || '|' || $authors:in-full)
  return
    if (exists($final)) then
      if (cut:matches(cut:after($final), '^(?:' || $authors:firm || ')')) then authors:from($final, $target, $form) else $final
    else
      let $next := cut:take($rest, $authors:comma, $form)
      return (if (exists($next)) then $next else cut:take($rest, $authors:comma, $authors:in-full)[authors:is-no-title(.)])
        ! authors:from(., $target, $form)
};

(:~ Capitalised words after a comma may open the title. :)
declare %private function authors:is-no-title($name as map(*)) as xs:boolean {
  authors:is-known($name) or cut:matches($name, '\.')
  or cut:matches(cut:after($name), '^(?:[*†]|\W*+$|[,.]? ?["“„]|\(?\d{4}|,? ?' || h:phrases('OtherAuthors') || '|(?:' || $authors:comma || '|' || $authors:last || ')(?:'
    || $authors:abbreviated || '|' || $authors:in-full || '))')
};

declare %private function authors:is-known($name as map(*)) as xs:boolean {
  let $text := h:text($name)
  return exists($name?node//h:span[@h:Kind = 'name'][contains($text, normalize-space(.)) or contains(normalize-space(.), $text)])
};
