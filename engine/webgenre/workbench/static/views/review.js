// Queues of what deserves a second look, worst first, each entry beside its page. Every button has a key.

import { fill, form, h, load, number, percent } from "../dom.js";
import { live } from "../live.js";
import { Pane } from "../pane.js";
import { genreSelect, giveLabel, offsetIn, paged, pager } from "../parts.js";
import { action, fieldsOf, judge, kindName, lineOf, recordCard, withdraw } from "../records.js";
import { address, get, noteAddress, session } from "../server.js";

const SIZE = 25;

const ofPages = { card: pageCard, places: (page) => [page], line: (page) => [percent(page.confidence ?? 0), page.genre, titleOf(page)] };
const ofDoubts = { places: ({ record, other }) => [record, other], line: ({ confidence, record }) => [percent(confidence), kindName(record.kind), lineOf(record)] };
const QUEUES = new Map([
  ["records", { title: "Records", ...ofDoubts, card: doubtCard }],
  ["merges", { title: "Merges", ...ofDoubts, card: mergeCard }],
  ["genres", { title: "Genres", ...ofPages }],
  ["invalid", { title: "Invalid", ...ofPages }],
  ["corrected", { title: "Corrected", card: decisionCard, places: (decision) => [decision], line: ({ rows, kind, text }) => [rows.at(-1).verdict, kindName(kind), text] }],
  ["labelled", { title: "Labelled", ...ofPages }],
]);

/** @param {string} part @param {URLSearchParams} query */
export async function review(part, query) {
  const name = QUEUES.has(part) ? part : "records";
  const queue = QUEUES.get(name);
  const [panes, card, list, undoing] = [[new Pane(), new Pane()], h("div.verdict"), h("div.queue"), h("div.undoing")];
  const gone = h("p.note", { hidden: true }, "This has left the queue meanwhile.");
  const decided = new Set(); // in a large corpus, they leave the list only after some seconds
  let [offset, entries, current] = [offsetIn(query), [], undefined];
  const position = () => entries.findIndex(({ key }) => key === current?.key);

  function choose(entry) {
    current = entry;
    noteAddress(list, address(`#/review/${name}`, { offset, at: entry?.key }));
    const shows = panes.map((pane) => pane.show);
    gone.hidden = true;
    fill(card, entry ? [queue.card(entry, { decide, show: shows[0], showOther: shows[1] }), gone] : h("p.empty", "Nothing waits here."));
    for (const [index, show] of shows.entries()) show(entry && queue.places(entry)[index]);
    const buttons = [...list.querySelectorAll(".place")];
    for (const [index, button] of buttons.entries()) button.ariaCurrent = index === position();
    if (!isStacked()) buttons[position()]?.scrollIntoView({ block: "nearest" });
  }

  /** The card moves on only when its own user has decided, so that no key falls on an entry that they have not seen.
   * @type {import("../records.js").Decide} */
  async function decide(save, undo) {
    const [entry, index] = [current, Math.max(position(), 0)];
    decided.add(entry.key);
    await save().catch((error) => {
      decided.delete(entry.key);
      throw error;
    });
    const takeBack = async () => {
      await undo();
      decided.delete(entry.key);
      choose(entry);
    };
    fill(undoing, undo && h("button", { onclick: () => load(undoing, takeBack), "aria-keyshortcuts": "Z" }, "Undo"));
    const isOpen = ({ key }) => !decided.has(key);
    if (current === entry) choose(entries.slice(index).find(isOpen) ?? entries.find(isOpen));
  }

  async function step(by) {
    if (entries[position() + by]) return choose(entries[position() + by]);
    if (!list.querySelector(`.pager > a:${by < 0 ? "first" : "last"}-child`)) return;
    offset = Math.max(offset + by * SIZE, 0);
    await list.refresh();
    choose(entries.at(by < 0 ? -1 : 0));
  }

  function row(entry, index) {
    const [figure, kind, text] = queue.line(entry);
    return h("li", h("button.place", { onclick: () => choose(entry), "aria-current": index === position() }, h("code", figure), h("code", kind), h("span", text)));
  }

  await live(list, () => paged(offset, SIZE, (offset) => get(`/ui/review/${name}`, { offset, limit: SIZE })), (answer) => {
    ({ offset, entries } = answer);
    if (current) gone.hidden = position() >= 0 || decided.has(current.key);
    else choose(entries.find(({ key }) => key === query.get("at")) ?? entries.find(({ key }) => !decided.has(key)));
    return [h("ol.plain", entries.map(row)), pager(offset, SIZE, answer.total, (offset) => address(`#/review/${name}`, { offset }))];
  });

  const keyed = (key, title, by) => h("button", { onclick: () => step(by), "aria-keyshortcuts": key }, title);
  const side = h("div.side", card, h("div.row.steps", keyed("K", "Previous", -1), keyed("J", "Next", 1), undoing), list);
  const tabs = h("nav.tabs", { "aria-label": "Queues" }, [...QUEUES].map(([each, { title }]) => tab(each, title, each === name)));
  return [h("div.subtabs", tabs), h("div.split.beside", side, h("div.panes", panes.map((pane) => pane.element)))];
}

function tab(name, title, isCurrent) {
  const total = h("span.total");
  live(total, () => get(`/ui/review/${name}`, { limit: 1 }).then((answer) => number(answer.total), () => "…"), (text) => text);
  return h("a", { href: `#/review/${name}`, "aria-current": isCurrent ? "page" : null }, title, total);
}

const isStacked = () => matchMedia("(max-width: 899px)").matches;

const titleOf = ({ title, url, source }) => title ?? url ?? source;

function question({ reason, confidence, whose, record }) {
  return [h("h2", reason), h("p.quiet", [kindName(record.kind), whose, `${percent(confidence)} sure`].filter(Boolean).join(" · "))];
}

function doubtCard(doubt, view) {
  return [question(doubt), recordCard(doubt.record, view)];
}

function mergeCard(doubt, { decide, show, showOther }) {
  const { record, other } = doubt;
  const submit = (values) => decide(() => judge(values.action, record, { other }), () => withdraw(record.key, other.key));
  const buttons = form("form.row", submit, action("same", "They are one", "Y", "button.primary"), action("different", "They are two", "N"));
  return [question(doubt), h("div.pair", fieldsOf(record, show), fieldsOf(other, showOther)), session.role === "author" && buttons];
}

const SAID = { right: "It is right.", wrong: "It is wrong.", same: "It is the same as another", different: "It is not the same as another" };

function decisionCard({ subject, kind, text, other_url, rows }, { decide }) {
  const said = ({ verdict, field, value, by, date, stale }) =>
    h(
      "li",
      SAID[verdict] ?? [h("span.quiet", `${field} `), value || "is removed"],
      ["same", "different"].includes(verdict) && (other_url ? ` on ${other_url}.` : "."),
      h("span.quiet", ` ${[by, date].filter(Boolean).join(", ")}`),
      stale && h("p.problem", "This no longer fits the page, and has no effect."),
    );
  const takeBack = form("form.row", () => decide(() => withdraw(...subject)), action("back", "Take back", "U"));
  return [h("h2", kindName(kind)), h("p", text), h("ul.plain", rows.map(said)), session.role === "author" && takeBack];
}

function pageCard(page, { decide }) {
  const { key, genre, confidence, label, messages } = page;
  const about = [
    h("h2", titleOf(page)),
    h("p", h("span.genre", label ?? genre ?? "no genre"), h("span.quiet", label ? " labelled" : ` ${percent(confidence ?? 0)}`)),
    messages.slice(0, 2).map((each) => h("p.note", each)),
  ];
  if (session.role !== "author") return about;
  const choice = genreSelect(page);
  const confirm = h("button.primary", { "aria-keyshortcuts": "Y" }, "It is right");
  choice.ariaKeyShortcuts = "E";
  choice.onchange = () => fill(confirm, choice.value === (label ?? genre) ? "It is right" : `It is ${choice.value}`);
  const submit = (values) => decide(() => giveLabel(key, values.action ? null : values.genre), () => giveLabel(key, label));
  return [about, form("form.row", submit, confirm, h("label.row", choice, h("kbd", "E")), label && action("back", "Take back", "U"))];
}
