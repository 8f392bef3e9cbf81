// Words and facets. The address holds the whole search, so that it can be kept and passed on.

import { counted, h, number, percent, problem } from "../dom.js";
import { address, get } from "../server.js";

const FACETS = { genre: "Genre", concept: "Concept", host: "Host", language: "Language" };
const FILTERS = [...Object.keys(FACETS), "module", "sample"];
const SIZE = 20;
const MOST_AT_FIRST = 8;

/** @param {URLSearchParams} query */
export async function search(query) {
  const asked = Object.fromEntries(["q", "literal", ...FILTERS].map((name) => [name, query.getAll(name)]));
  const offset = Math.max(parseInt(query.get("offset"), 10) || 0, 0);
  const hrefOf = (changes) => address("#/corpus/search", { ...asked, ...changes });
  const input = h("input", { type: "search", value: asked.q[0], "aria-label": "Words", placeholder: 'Words in any form, a "phrase", or a plain question' });
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = hrefOf({ q: input.value, literal: null });
  };
  const bar = h("form.row.searching", { onsubmit, role: "search" }, input, h("button.primary", "Search"));
  const found = await get("/api/v1/search", { ...asked, offset, limit: SIZE }).catch((error) => error);
  const filters = chosen(asked, found.reading?.concepts ?? [], hrefOf);
  if (found instanceof Error) return [bar, h("div.row", filters), problem(found)];

  const facets = Object.keys(FACETS).map((name) => facet(name, found, asked[name], hrefOf));
  const hits = h(
    "div",
    h("div.row", h("b.total", counted(found.total, "page")), filters),
    reading(found.reading, asked, hrefOf),
    h("ol.plain", found.hits.map((each) => hit(each))),
    pager(offset, SIZE, found.total, (offset) => hrefOf({ offset })),
  );
  return [bar, h("div.found", h("aside.facets", facets), hits)];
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
    const href = hrefOf({ q: words, genre: [...asked.genre, ...genres], concept: [...others, value] });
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

/** @param {object} page As the API describes a hit. @param {...import("../dom.js").Child} more */
export function hit({ id, title, url, source, genre, confidence, status, language, snippet, marks = [] }, ...more) {
  return h(
    "li.hit",
    h(
      "div",
      h("a.title", { href: `#/page/${id}` }, title ?? url ?? source),
      h("p.about", genre && h("span.genre", genre, h("span.quiet", ` ${percent(confidence)}`)), status !== "valid" && h(`span.status.${status}`, status), h("span.quiet.address", language && `${language} · `, url ?? source)),
      h("p.snippet", marked([...snippet], marks)),
    ),
    more,
  );
}

function marked(letters, marks) {
  const cuts = [0, ...marks.flat(), letters.length];
  return cuts.slice(1).map((end, index) => {
    const text = letters.slice(cuts[index], end).join("");
    return index % 2 ? h("mark", text) : text;
  });
}

/** @param {number} offset @param {number} size @param {number} total @param {(offset: number) => string} hrefOf */
export function pager(offset, size, total, hrefOf) {
  return total > size && h(
    "nav.row.pager",
    { "aria-label": "Pages" },
    offset > 0 && h("a.button", { href: hrefOf(Math.max(offset - size, 0)) }, "Previous"),
    h("span.quiet", `${number(offset + 1)} to ${number(Math.min(offset + size, total))} of ${number(total)}`),
    offset + size < total && h("a.button", { href: hrefOf(offset + size) }, "Next"),
  );
}
