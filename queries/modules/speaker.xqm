(:~ Who speaks at an event. :)
module namespace speaker = "urn:webgenre:modules:speaker";

import module namespace h = "urn:webgenre:analysis";
import module namespace declarations = "urn:webgenre:lib:declarations" at "../lib/declarations.xqm";
import module namespace labels = "urn:webgenre:lib:labels" at "../lib/labels.xqm";
import module namespace lines = "urn:webgenre:lib:lines" at "../lib/lines.xqm";
import module namespace stretches = "urn:webgenre:lib:stretches" at "../lib/stretches.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The declared and the labelled speakers, or else the titled names of a programme, or else a name beside the headline. :)
declare function speaker:names($lines as element()*, $headline as element()?) as item()* {
  let $declared := declarations:shown(head($lines) ! declarations:property(., 'Event', 'performer'), $lines)
  let $labelled := labels:values($lines, 'SpeakerLabel') ! labels:persons(.)
  let $named := $lines[h:mentions(., 'SpeakerLabel')] ! stretches:take(., '.*?' || h:phrases('SpeakerLabel') || ' ', '.{1,70}') ! stretches:spans(., 'name')[1]
  let $titled := $lines[. >> $headline][@h:Words <= 14][*[1]/@h:Kind = 'honorific'][not(ancestor::*[@h:Label][1][h:mentions(@h:Label, 'HostLabel')])]
    /h:span[@h:Kind = 'name'][1]
  return
    if (exists($declared)) then $declared
    else if (exists($labelled) or exists($named)) then ($labelled, $named)
    else if ($titled[2]) then $titled
    else head(
      $lines[not(. << $headline)][position() <= 5][@h:Words <= 14][not(contains(., '/') or contains(., '©'))]
        //h:span[@h:Kind = 'name'][@h:Score > 0.7][h:start(., lines:of(.)) = 1 or preceding-sibling::*[1]/@h:Kind = 'honorific']
    )
};
