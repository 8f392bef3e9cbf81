// A corpus's people, one of them with their joined records, and the page that a value comes from.

import { counted, debounced, fill, form, h, load } from "../dom.js";
import { live, status } from "../live.js";
import { Pane } from "../pane.js";
import { offsetIn, paged, pager } from "../parts.js";
import { action, judge, kindName, lineOf, RecordRows } from "../records.js";
import { address, get, noteAddress, session } from "../server.js";

const SIZE = 100;
const MOST_OFFERED = 8;

/** @param {string} part The key of one of a person's mentions. @param {URLSearchParams} query */
export async function people(part, query) {
  const state = { key: part, q: query.get("q") ?? "", offset: offsetIn(query) };
  const hrefOf = (changes) => address(`#/people/${state.key}`, { q: state.q, offset: state.offset, ...changes });
  const [list, details] = [h("div.names"), h("div.side.person")];
  let shown;
  const pane = new Pane(() => shown);

  function choose(key) {
    state.key = key;
    noteAddress(list, hrefOf());
    const rows = new RecordRows(pane.show);
    let isFirst = true;
    const show = (person) => {
      shown = person;
      markShown();
      if (isFirst) pane.show(person.mentions[0]);
      isFirst = false;
      return profile(person, { rows, show: pane.show, stayWith });
    };
    const byAnotherMention = (error) => {
      const other = !isFirst && error.status === 404 && shown.mentions.find((each) => each.key !== key);
      if (!other) throw error;
      return personOf((key = other.key));
    };
    load(details, () => live(h("div.padded"), () => personOf(key).catch(byAnotherMention), show));
  }

  /** Showing the same person anew would drop what the user has begun to type. */
  function stayWith(key) {
    if (!shown.mentions.some((mention) => mention.key === key)) choose(key);
  }

  function markShown() {
    for (const button of list.querySelectorAll("button")) button.ariaCurrent = button.value === shown?.key;
  }

  const entry = (person) => h("li", h("button.name", { value: person.key, onclick: () => choose(person.key), "aria-current": person.key === shown?.key }, nameOf(person)));
  await live(list, () => paged(state.offset, SIZE, (offset) => get("/ui/people", { q: state.q, offset, limit: SIZE })), (found) => {
    if (!state.key && found.total) choose(found.people[0].key);
    return [h("b.total", counted(found.total, "person", "people")), h("ul.plain", found.people.map(entry)), pager(found.offset, SIZE, found.total, (offset) => hrefOf({ offset }))];
  });
  if (part) choose(part);

  const input = h("input", { type: "search", value: state.q, placeholder: "Name, post or place", "aria-label": "Find a person" });
  input.oninput = debounced(150, () => {
    Object.assign(state, { q: input.value, offset: 0 });
    noteAddress(list, hrefOf());
    list.refresh();
  });
  return h("div.split.beside.people", h("div.side.finder", input, list), details, pane.element);
}

const personOf = (key) => get(`/ui/people/${encodeURIComponent(key)}`);

const nameOf = ({ name, former, about }) => [h("span", h("b", name), former && h("span.quiet", " former")), h("span.quiet", about.join(", "))];

function profile(person, { rows, show, stayWith }) {
  const { name, former, values, mentions, lists, works } = person;
  const isAuthor = session.role === "author";
  const valueButton = (value) => {
    const onclick = () => {
      rows.open(value.key);
      show({ ...value, value: value.text, text: mentions.find(({ key, at }) => key === value.key && at === value.at)?.text ?? value.text });
    };
    return h("button.value-of", { onclick }, value.text);
  };
  const section = (title, entries) => entries.length > 0 && h("section", h("h2", title, h("span.quiet", ` ${entries.length}`)), entries);

  const mention = (record) => {
    const split = async () => {
      await judge("different", record);
      stayWith(mentions.find((other) => other !== record).key);
    };
    return rows.row(
      record,
      [record.title || record.url, h("span.quiet", ` ${kindName(record.kind)}`)],
      record.reason && h("p.note", `Joined by ${record.reason}.`),
      isAuthor && mentions.length > 1 && form("form.row", split, action("different", "This is another person")),
    );
  };
  return [
    h("h1", name, former && h("span.quiet", " former")),
    h("dl.facts", Object.entries(values).map(([field, each]) => each.length > 0 && [h("dt", field.replace("_", " ")), h("dd", each.map(valueButton))])),
    section("Named on", mentions.map(mention)),
    isAuthor && merger(person),
    Object.keys(status.kinds).map((kind) => section(kind, (lists[kind] ?? []).map((record) => rows.row(record, lineOf(record))))),
    section("Works", works.map((work) => rows.row(work, lineOf(work)))),
  ];
}

function merger(person) {
  const offers = h("div.suggestions");
  const input = h("input", { type: "search", placeholder: "Merge with another person", "aria-label": "Merge with another person" });
  const merge = async (key) => {
    const other = await personOf(key);
    await judge("same", person.mentions[0], { other: other.mentions[0] });
  };
  const offer = (other) => h("button.offer", { onclick: () => load(offers, () => merge(other.key)) }, nameOf(other));
  const complete = async () => {
    const others = (await get("/ui/people", { q: input.value, limit: MOST_OFFERED })).people.filter(({ key }) => key !== person.key);
    return others.length ? others.map(offer) : h("p.quiet", "Nobody else is called so.");
  };
  input.oninput = debounced(150, () => (input.value.trim() ? load(offers, complete) : fill(offers)));
  return h("div", input, offers);
}
