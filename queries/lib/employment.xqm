(:~ The sentences in which someone holds a post. :)
module namespace employment = "urn:webgenre:lib:employment";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ Sentences in which someone holds a post. The owner's come early. :)
declare function employment:present($lines as element()*) as element()* {
  for $line in subsequence($lines[@h:Words >= 5], 1, 25)
  where h:mentions($line, 'HoldsPost')
  return (if ($line//h:sentence) then $line//h:sentence else $line)[h:mentions(., 'HoldsPost')]
};

(:~ Such a sentence from each of its verbs up to where it turns to the past or to others. :)
declare function employment:present-parts($sentence as element()) as map(*)* {
  let $turns := (h:stretches($sentence, h:phrases('PastOrOthers'))?start, string-length(h:text($sentence)))
  for $from in h:stretches($sentence, h:phrases('HoldsPost'))?start
  let $to := head($turns[. > $from])
  return h:stretch($sentence, $from + 1, $to - $from)
};
