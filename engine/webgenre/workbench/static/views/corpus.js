// The Corpus view, with its statistics and samples.

import { field, form, h, number, percent, select } from "../dom.js";
import { change, live } from "../live.js";
import { address, get, session } from "../server.js";
import { search } from "./search.js";
import { concordance, frequencies, keywords } from "./words.js";

const PARTS = new Map([
  ["search", ["Search", search]],
  ["frequencies", ["Frequencies", frequencies]],
  ["keywords", ["Keywords", keywords]],
  ["concordance", ["Concordance", concordance]],
  ["statistics", ["Statistics", statistics]],
  ["samples", ["Samples", samples]],
]);

/** @param {string} part @param {URLSearchParams} query */
export async function corpus(part, query) {
  const shown = PARTS.has(part) ? part : "search";
  const tabs = [...PARTS].map(([name, [title]]) => h("a", { href: `#/corpus/${name}`, "aria-current": name === shown ? "page" : null }, title));
  return h("div.scrolling", h("div.corpus", h("nav.tabs", { "aria-label": "Corpus" }, tabs), await PARTS.get(shown)[1](query)));
}

const MOST_BARS = 22;

function statistics() {
  return live(h("div.contents"), () => get("/ui/statistics"), charts);
}

function charts(all) {
  const hosts = Object.keys(all.hosts).length;
  const figures = { pages: number(all.pages), hosts: number(all.host_count), tokens: number(all.tokens), types: number(all.types), "of originals": size(all.original_bytes), "on disk": size(all.disk_bytes) };
  const modules = Object.fromEntries(Object.entries(all.modules).map(([name, { pages }]) => [name, pages]));
  return [
    h("div.figures", Object.entries(figures).map(([name, value]) => h("div.card", h("b", value), h("span.quiet", name)))),
    h(
      "div.charts",
      chart("Genres", all.genres, all.pages, "genre"),
      chart("Pages with a module", modules, all.pages, "module"),
      chart(hosts < all.host_count ? `The ${hosts} largest of ${number(all.host_count)} hosts` : "Hosts", all.hosts, all.pages, "host"),
      chart("Languages", all.languages, all.pages, "language"),
      chart("Validity", all.statuses, all.pages),
      chart("Media types", all.media_types, all.pages),
    ),
  ];
}

function chart(title, counts, total, filter) {
  const entries = Object.entries(counts).sort(([, a], [, b]) => b - a);
  const bars = entries.map(([name, count]) =>
    h(
      filter && name ? "a" : "div",
      { href: filter && address("#/corpus/search", { [filter]: name }), title: `${name}: ${percent(count / total)} of all pages` },
      h("span", name || "unknown"),
      h("span.meter", { "--share": percent(count / entries[0][1]) }),
      h("span.quiet", number(count)),
    ),
  );
  const more = bars.splice(MOST_BARS);
  return bars.length > 0 && h("figure.card.chart", h("figcaption", title), bars, more.length > 0 && h("details.more", h("summary", "more"), more));
}

function size(bytes) {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 4);
  return `${+(bytes / 1000 ** power).toPrecision(3)} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

async function samples() {
  const list = await live(h("div.card"), () => get("/ui/samples"), listed);
  const draw = async ({ name, size, seed, by, genre, language, host }) => {
    const words = (text) => text.split(/[\s,]+/).filter(Boolean);
    await change("POST", "/ui/samples", { name, size, seed, by: by || null, genre: words(genre), language: words(language), host: words(host) });
    return h("p.done", `The sample ${name} is kept. The rule editor can count over it.`);
  };
  const drawing = form(
    "form.fields",
    draw,
    field("Name", h("input", { name: "name", required: true })),
    field("Pages", h("input", { name: "size", type: "number", value: 100, min: 1, required: true })),
    field("Seed", h("input", { name: "seed", type: "number", value: 0, min: 0, required: true })),
    field("Stratified by", select({ name: "by" }, [["", "nothing"], "genre", "host", "language"])),
    ["genre", "language", "host"].map((name) => field(`Only of ${name}`, h("input", { name, placeholder: "any" }))),
    h("button.primary", "Draw"),
  );
  return [list, session.role === "author" && h("div.card", h("h2", "Draw a sample"), drawing)];
}

function listed(kept) {
  const deleting = (name) => form("form.row", () => change("DELETE", `/ui/samples/${encodeURIComponent(name)}`), h("button", { "aria-label": `Delete ${name}` }, "Delete"));
  const entry = ({ name, description }) =>
    h("li.row.spread", h("span", h("a.title", { href: address("#/corpus/search", { sample: name }) }, name), h("span.quiet", ` ${description}`)), session.role === "author" && deleting(name));
  return [h("h2", "Samples"), kept.length ? h("ul.plain.samples", kept.map(entry)) : h("p.quiet", "There is none yet.")];
}
