(:~ What a reference leaves unsaid: its type, and the name that a dash stands for. :)
module namespace publication = "urn:webgenre:modules:publication";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The CSL item type, by the reference's own words and parts, and else by the heading above it. :)
declare function publication:type($reference as item()) as xs:string {
  let $has := function($label) { exists(h:parts($reference, $label)) }
  let $venue := h:part($reference, 'venue'), $heading := head(h:above($reference)[not(matches(., '^\d'))])
  let $rest := text { substring-after(h:text(subsequence(h:lines($reference), 1, 4)[@h:Words < 70]), h:text(h:part($reference, 'title'))) }
  return
    if (h:mentions($venue, 'ConferenceWord') and not($has('issue'))) then 'paper-conference'
    else if (h:mentions($venue, 'PreprintWord')) then 'article'
    else if ($has('volume') and exists($venue) and not($has('publisher') or $has('editor'))) then 'article-journal'
    else if (h:mentions($rest, 'ThesisWord') or h:opens($heading, 'ThesisWord')) then 'thesis'
    else if (exists($venue) and ($has('editor') or $has('publisher') or h:mentions($heading, 'ChaptersTitle'))) then 'chapter'
    else if ($has('publisher') or h:is($heading, 'BooksTitle')) then 'book'
    else if (exists($venue) and (h:mentions($heading, 'ConferenceWord') or matches($venue ! h:text(.), '^\p{Lu}\p{L}{0,4}\p{Lu}{2}$')))
      then 'paper-conference'
    else if (exists($venue)) then 'article-journal'
    else if (h:mentions($heading, 'PreprintWord') or h:mentions($rest, 'PreprintWord')) then 'article'
    else 'document'
};

(:~ The editors of a whole book or issue stand in its authors' place, as they do in a citation. :)
declare function publication:authors($reference as item()) as item()* {
  let $authors := h:parts($reference, 'author'), $parts := h:parts($reference, ('editor', 'title', 'venue'))
  let $is-edited := head($parts)?notes?label = 'editor' or not($parts?notes?label = 'venue')
  return if (empty($authors) and $is-edited) then h:parts($reference, 'editor') else $authors
};

(:~ Whether an author is written as dashes or "Ders." :)
declare function publication:is-ditto($author as item()) as xs:boolean {
  let $text := h:text($author)
  return string-length($text) < 12 and (not(matches($text, '\p{L}')) or h:is($author, 'SameAuthor'))
};

(:~ The first author of the nearest reference above that names one. :)
declare function publication:name-above($ditto as item()) as item()? {
  let $first-author := function($line) { head(h:parts($line, 'author'))[not(publication:is-ditto(.))] }
  return head(h:nodes($ditto))/preceding::*[@h:Parts][exists($first-author(.))][1] ! $first-author(.)
};
