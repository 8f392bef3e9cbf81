// Queues of what deserves a second look, worst first, each entry beside its page. Every button has a key.

import { fill, form, h, number, percent } from "../dom.js";
import { live } from "../live.js";
import { Pane } from "../pane.js";
import { genreSelect, giveLabel, offsetIn, paged, pager } from "../parts.js";
import { address, get, noteAddress, session } from "../server.js";

const SIZE = 25;
const QUEUES = new Map([
  ["genres", "Genres"],
  ["invalid", "Invalid"],
  ["labelled", "Labelled"],
]);

/** @param {string} part @param {URLSearchParams} query */
export async function review(part, query) {
  const queue = QUEUES.has(part) ? part : QUEUES.keys().next().value;
  const [pane, card, tabs, list] = [new Pane(), h("div.verdict"), h("nav.tabs", { "aria-label": "Queues" }), h("div.queue")];
  let [offset, entries, current] = [offsetIn(query), [], undefined];
  const position = () => entries.findIndex(({ key }) => key === current?.key);

  function choose(entry) {
    current = entry;
    if (list.isConnected) noteAddress(address(`#/review/${queue}`, { offset, at: entry?.key }));
    fill(card, entry ? ofPage(entry, decide) : h("p.empty", "Nothing waits here."));
    markCurrent()?.scrollIntoView({ block: "nearest" });
    pane.show(entry);
  }

  function markCurrent() {
    const buttons = [...list.querySelectorAll(".place")];
    for (const [index, button] of buttons.entries()) button.ariaCurrent = index === position();
    return isStacked() ? null : buttons[position()];
  }

  /** The card moves on only when its own user has decided, so that no key falls on an entry that they have not seen. */
  async function decide(save) {
    const [decided, index] = [current, Math.max(position(), 0)];
    await save();
    if (current === decided) choose(entries[position()] ?? entries[index] ?? entries.at(-1));
  }

  async function step(by) {
    const next = position() + by;
    const turn = next < 0 ? -1 : +(next >= entries.length);
    if (!turn) return choose(entries[next]);
    if (!list.querySelector(`.pager a:${turn < 0 ? "first" : "last"}-child`)) return choose(entries.at(turn < 0 ? 0 : -1));
    offset = Math.max(offset + turn * SIZE, 0);
    await list.refresh();
    choose(entries.at(turn < 0 ? -1 : 0));
  }

  const ask = () => paged(offset, SIZE, (offset) => get(`/ui/review/${queue}`, { offset, limit: SIZE }));
  await live(list, ask, (answer) => {
    ({ offset, entries } = answer);
    const tab = ([name, title]) => h("a", { href: `#/review/${name}`, "aria-current": name === queue ? "page" : null }, title, h("span.total", number(answer.totals[name])));
    const row = (entry, index) =>
      h("li", h("button.place", { onclick: () => choose(entry), "aria-current": index === position() }, h("code", percent(entry.confidence ?? 0)), h("code", entry.genre), h("span", entry.title ?? entry.url ?? entry.source)));
    fill(tabs, [...QUEUES].map(tab));
    return [h("ol.plain", entries.map(row)), pager(offset, SIZE, answer.total, (offset) => address(`#/review/${queue}`, { offset }))];
  });
  choose(entries.find(({ key }) => key === query.get("at")) ?? entries[0]);

  const keyed = (key, title, by) => h("button", { onclick: () => step(by), "aria-keyshortcuts": key }, title);
  const steps = h("div.row.steps", keyed("K", "Previous", -1), keyed("J", "Next", 1));
  return [h("div.subtabs", tabs), h("div.split.beside", h("div.side", card, steps, list), pane.element)];
}

const isStacked = () => matchMedia("(max-width: 899px)").matches;

function ofPage(page, decide) {
  const { key, title, url, source, genre, confidence, label, messages } = page;
  const about = [
    h("h2", title ?? url ?? source),
    h("p", h("span.genre", label ?? genre ?? "no genre"), h("span.quiet", label ? " labelled" : ` ${percent(confidence ?? 0)}`)),
    messages.slice(0, 2).map((each) => h("p.note", each)),
  ];
  if (session.role !== "author") return about;
  const choice = genreSelect(page);
  const confirm = h("button.primary", { "aria-keyshortcuts": "Y" }, "It is right");
  choice.ariaKeyShortcuts = "E";
  choice.onchange = () => fill(confirm, choice.value === (label ?? genre) ? "It is right" : `It is ${choice.value}`);
  const takeBack = label && h("button", { name: "back", value: "true", "aria-keyshortcuts": "U" }, "Take back");
  return [about, form("form.row", (values) => decide(() => giveLabel(key, values.back ? null : values.genre)), confirm, h("label.row", choice, h("kbd", "E")), takeBack)];
}
