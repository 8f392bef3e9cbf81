(:~ Who speaks at an event. :)
module namespace speaker = "urn:webgenre:modules:speaker";

import module namespace h = "urn:webgenre:analysis";
import module namespace margins = "urn:webgenre:lib:margins" at "../lib/margins.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The name that follows a phrase such as "a talk by", with no colon between. :)
declare function speaker:name-after-label($line as element()) as element()? {
  stretches:take($line, '.*?' || h:phrases('SpeakerLabel') || ' ', '.{1,70}') ! stretches:spans(., 'name')[1]
};

(:~ The names that open a line or follow a title. Those in a picture's credit do not count. :)
declare function speaker:leading-names($line as element()) as element()* {
  $line[not(contains(., '/') or contains(., '©') or h:opens(., 'CreditCue') or margins:in-remark(.))]
    //h:span[@h:Kind = 'name'][@h:Score > 0.7]
    [h:start(., $line) = 1 or preceding-sibling::*[1]/@h:Kind = 'honorific']
};
