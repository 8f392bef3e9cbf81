(:~ Which image shows a page's owner, or a listed person. :)
module namespace portrait = "urn:webgenre:modules:portrait";

import module namespace h = "urn:webgenre:analysis";
import module namespace owners = "urn:webgenre:lib:owners" at "../lib/owners.xqm";

declare default element namespace "http://www.w3.org/1999/xhtml";

declare %private variable $portrait:candidates := 8;
declare %private variable $portrait:convincing := 2;
declare %private variable $portrait:near := 60 (: words :);

(:~ Of the page's first images, the one that most signs speak for. One sign is enough only if it is a name. :)
declare function portrait:of-owner($body as element()?, $identified as function(*), $within as function(*)) as element()? {
  let $images := subsequence($body//img[not(@h:TagGroup = ('icon', 'banner', 'separator'))], 1, $portrait:candidates)
    [portrait:may-be(.)][not($within(., ('person', 'member', 'publication')))]
  for $name in $images[1] ! $identified()
  let $words := owners:words($name)[string-length() > 2]
  return head(
    for $image at $place in $images
    let $weight := sum((
      2[portrait:names($image, $words)],
      2[h:mentions(portrait:description($image), 'PortraitName')],
      1[portrait:is-photo($image)],
      1[h:opens(portrait:file($image), 'PhotoName')],
      1[$place = 1 and abs(portrait:position($image) - portrait:position($name)) * $body/@h:Words < $portrait:near]
    ))
    where $weight >= $portrait:convincing
    stable order by $weight descending
    return $image
  )
};

(:~ The first fitting image in the person's entry, or else on the card that holds this entry and no other, or right before it. :)
declare function portrait:of-entry($entry as item()) as element()? {
  let $nodes := h:nodes($entry), $first := head($nodes)[@h:Record]
  let $cards := $first/ancestor::*[position() <= 3][@h:Words <= sum($nodes/@h:Words) + 100][empty((.//*[@h:Record])[2])]
  let $before := $first/preceding-sibling::*[1][not(@h:Words)]
  return head(
    for $place in ($nodes, reverse($cards), $before)[$first][empty(h:parts($entry, 'name')[2])]
    return $place/descendant-or-self::img[portrait:may-be(.)]
  )
};

(:~ Not if its use, its shape, its pixels or its name speak against it. :)
declare %private function portrait:may-be($image as element()) as xs:boolean {
  not($image/@h:TagGroup = ('icon', 'banner', 'separator') or $image/@h:ImageKind = 'drawing')
  and not($image/@h:Width > 1.6 * $image/@h:Height or $image/@h:Height > 2 * $image/@h:Width)
  and matches($image/@src, '\S') and not(matches($image/@src, '^\s*data:|\.svg(\?|$)', 'i'))
  and not(h:mentions(portrait:file($image) || ' ' || $image/@alt, 'NoPortraitName'))
};

(:~ Without its file, the format tells. :)
declare %private function portrait:is-photo($image as element()) as xs:boolean {
  $image/@h:ImageKind = 'photo' or matches($image/@src, '\.(jpe?g|jfif|avif|webp)(\?|$)', 'i')
};

declare %private function portrait:names($image as element(), $words as xs:string*) as xs:boolean {
  let $shown := owners:words(($image/@alt, portrait:file($image)))
  return some $word in $words satisfies $shown = $word or (string-length($word) > 4 and (some $each in $shown satisfies contains($each, $word)))
};

declare %private function portrait:description($image as element()) as xs:string {
  string-join((portrait:file($image), ($image, $image/..)/(@class, @id), $image/@alt[string-length() < 25]), ' ')
};

declare %private function portrait:file($image as element()) as xs:string {
  replace(replace($image/@src, '^.*/|\?.*$', ''), '[_\d]', ' ')
};

(:~ The share of the page's words before the node, as far as its neighbours tell. :)
declare %private function portrait:position($node as element()) as xs:double {
  let $next := head(reverse($node/ancestor-or-self::*) ! (.[@h:Line], following-sibling::*[@h:Position][1]))
  return number(($next/@h:Position, 1)[1])
};
