// Words and facets. The address holds the whole search, so that it can be kept and passed on.

import { counted, h, number, percent, problem } from "../dom.js";
import { live } from "../live.js";
import { genreOf, offsetIn, paged, pager } from "../parts.js";
import { address, get } from "../server.js";

const FACETS = { genre: "Genre", concept: "Concept", host: "Host", language: "Language" };
const FILTERS = [...Object.keys(FACETS), "module", "sample", "distinct"];
const SIZE = 20;
const MOST_AT_FIRST = 8;

/** @param {URLSearchParams} query */
export async function search(query) {
  const asked = Object.fromEntries(["q", "literal", ...FILTERS].map((name) => [name, query.getAll(name)]));
  const hrefOf = (changes) => address("#/corpus/search", { ...asked, ...changes });
  const input = h("input", { type: "search", value: asked.q[0], "aria-label": "Words", placeholder: 'Words in any form, a "phrase", Wild*card, one OR other, -excluded, or a plain question' });
  const ask = () => paged(offsetIn(query), SIZE, (offset) => get("/api/v1/search", { ...asked, offset, limit: SIZE })).catch(({ message }) => ({ error: message }));
  const results = await live(h("div.contents"), ask, (found) => listed(found, asked, hrefOf));
  const onsubmit = (event) => {
    event.preventDefault();
    const before = location.hash;
    location.hash = hrefOf({ q: input.value, literal: null });
    if (location.hash === before) results.refresh();
  };
  return [h("form.row.searching", { onsubmit, role: "search" }, input, h("button.primary", "Search")), results];
}

function listed(found, asked, hrefOf) {
  const filters = chosen(asked, found.reading?.concepts ?? [], hrefOf);
  if (found.error) return [h("div.row", filters), problem(found.error)];
  const facets = Object.keys(FACETS).map((name) => facet(name, found, asked[name], hrefOf));
  const hits = h(
    "div",
    h("div.row", h("b.total", counted(found.total, "page")), filters),
    reading(found.reading, asked, hrefOf),
    h("ol.plain", found.hits.map(hit)),
    pager(found.offset, SIZE, found.total, (offset) => hrefOf({ offset })),
  );
  return h("div.found", h("aside.facets", facets), hits);
}

function chosen(asked, concepts, hrefOf) {
  const labelOf = (value) => concepts.find(({ iris }) => iris.includes(value))?.label ?? value;
  const chip = (name, value) =>
    h("a.chip", { href: hrefOf({ [name]: asked[name].filter((each) => each !== value) }), title: "Take this filter away" }, h("span.quiet", `${name} `), labelOf(value), " ✕");
  return FILTERS.map((name) => asked[name].map((value) => chip(name, value)));
}

function facet(name, { facets, total }, values, hrefOf) {
  const entries = facets[name].map(({ value, label, pages }) => {
    const href = hrefOf({ [name]: name === "concept" ? [...new Set([...values, value])] : value }); // concepts narrow each other
    return h("a.bar", { href, title: label, "--share": percent(pages / total) }, h("span", label), h("span.quiet", number(pages)));
  });
  const more = entries.splice(MOST_AT_FIRST);
  const isWide = matchMedia("(min-width: 900px)").matches;
  return entries.length > 0 && h("details", { open: isWide }, h("summary", FACETS[name]), entries, more.length > 0 && h("details.more", h("summary", "more"), more));
}

function reading({ genres, concepts, words }, asked, hrefOf) {
  const isRead = genres.length > 0 || concepts.length > asked.concept.length;
  const parts = { genre: genres.join(" or "), concept: concepts.map(({ label }) => label).join(" and "), words };
  const instead = (concept, { value, label, pages }) => {
    const others = concepts.filter((each) => each !== concept).map(({ iris }) => iris[0]);
    const href = hrefOf({ q: words, literal: "true", genre: genres.length > 0 ? genres : asked.genre, concept: [...others, value] });
    return h("a.chip", { href }, label, h("span.quiet", ` ${number(pages)}`));
  };
  const around = (concept) =>
    ["broader", "narrower"].map((way) => concept[way].length > 0 && h("div.row", h("span.quiet", `${way} than ${concept.label}`), concept[way].map((each) => instead(concept, each))));
  return (isRead || concepts.length > 0) && h(
    "div.reading",
    isRead && h("p", "Read as ", Object.entries(parts).map(([name, value]) => value && [`${name} `, h("b", value), " · "]), h("a", { href: hrefOf({ literal: "true" }) }, "Take the words as they are")),
    concepts.map(around),
  );
}

function hit(page) {
  const { id, title, url, source, status, language, snippet, marks } = page;
  return h(
    "li.hit",
    h("a.title", { href: `#/page/${id}` }, title ?? url ?? source),
    h("div.about", genreOf(page), status !== "valid" && h(`span.status.${status}`, status), h("span.quiet.address", language && `${language} · `, url ?? source)),
    h("p.snippet", marked([...snippet], marks)),
  );
}

function marked(letters, marks) {
  const cuts = [0, ...marks.flat(), letters.length];
  return cuts.slice(1).map((end, index) => {
    const text = letters.slice(cuts[index], end).join("");
    return index % 2 ? h("mark", text) : text;
  });
}
