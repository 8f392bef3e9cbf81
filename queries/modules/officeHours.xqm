(:~ Hours within a line. :)
module namespace officeHours = "urn:webgenre:modules:officeHours";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

(:~ The hours that follow their label within a line, up to the next label. :)
declare function officeHours:in-line($line as element()) as item()* {
  let $label := h:phrases('OfficeHoursLabel') || '(?:[^:\d]{0,30}:)?[ :–-]*+'
  let $next-label := ' \p{Lu}[\p{L}-]+: (?!\d\d?[:.-])'
  let $stray-bracket := '(?<!\([^)]{0,160})\)\.?$'
  return h:stretches($line, $label || '(.{4,160}?)(?:' || $next-label || '|' || $stray-bracket || '|$)')
    [matches(h:text(.), '\d') or h:mentions(., 'ByAppointment')]
};
