(:~ Salaries, and the grades of pay scales. :)
module namespace payGrade = "urn:webgenre:modules:payGrade";

import module namespace h = "urn:webgenre:analysis";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $payGrade:amount := '\d++(?:[,.]\d++){0,3}';
declare %private variable $payGrade:sum :=
  '(?:[$£€] ?' || $payGrade:amount || 'k?|(?<![\d,.])' || $payGrade:amount || ' ?' || h:phrases('Currency') || ')';
(:~ "£33,000 to £45,000" :)
declare variable $payGrade:salary := $payGrade:sum || '(?: ?(?:[–-]|' || h:phrases('RangeWord') || ') ?' || $payGrade:sum || ')?';

declare %private variable $payGrade:scale := h:phrases('PayScale');
declare %private variable $payGrade:after-scale := '(?:' || $payGrade:scale || ' ){1,2}(?:[EAW] ?)?(?:\d\d?[ab]?|[IV]{1,3}a?)';
declare %private variable $payGrade:before-scale := '(?<!\w)E ?\d\d?(?=,? ' || $payGrade:scale || ')';
(:~ "Grade 7", "E 13 TV-L", "W2" :)
declare variable $payGrade:grade :=
  '(?:' || $payGrade:after-scale || '|' || $payGrade:before-scale || '|(?<!\w)W ?[123])(?!\w)(?:,? ' || $payGrade:scale || ')?';
