// A record with what an author can say of it, and the adding of one that was missed.

import { field, fill, form, h, percent, select } from "./dom.js";
import { change, status } from "./live.js";
import { address, pagePath, session } from "./server.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{page: string, at?: string, text?: string, value?: string}} Place Some text of a page, and a value within it. */
/** @typedef {(save: () => Promise<void>, undo?: () => Promise<void>) => Promise<void>} Decide */

const KINDS = { owner: "the page's owner", listed: "listed person", work: "work" };
const VERDICTS = { right: "confirmed", corrected: "corrected", added: "added" };
const UNSHOWN = ["url", "type", "doi"];
const DOUBTFUL = 0.9;

/** @param {string} kind */
export const kindName = (kind) => KINDS[kind] ?? kind;

/** The first field, and then the others. One that is true is shown by its name. @param {{fields: object}} record */
export function lineOf({ fields }) {
  const shown = Object.entries(fields).filter(([name]) => !UNSHOWN.includes(name));
  const [first, ...others] = shown.map(([name, values]) => (values[0] === "true" ? name : values.join("; ")));
  return [first, h("span.quiet", others.map((each) => ` · ${each}`))];
}

/** @param {{confidence: number, verdict?: string}} record */
const certaintyOf = ({ confidence, verdict }) =>
  verdict ? h("span.certainty.done", VERDICTS[verdict]) : h(confidence < DOUBTFUL ? "span.certainty.doubtful" : "span.certainty", percent(confidence));

/** @param {string} key @param {string} [other] */
export const withdraw = (key, other) => change("DELETE", address("/ui/corrections", { key, other }));

/** Where another author has decided otherwise, it asks first. */
async function send(path, body) {
  try {
    await change("POST", path, body);
  } catch (error) {
    if (error.status !== 409) throw error;
    if (!confirm(`${error.message}\nReplace that with your decision?`)) throw error;
    await change("POST", path, { ...body, overrule: true });
  }
}

/** @param {string} verdict @param {object} record @param {{other?: object, fields?: object}} [more] */
export function judge(verdict, record, { other, fields } = {}) {
  const reference = ({ page, key }) => ({ page, key });
  return send("/ui/corrections", { verdict, record: reference(record), other: other && reference(other), fields });
}

/** A button that submits its form with an `action`. @param {string} value @param {string} title @param {string} [key] */
export const action = (value, title, key, selector = "button") => h(selector, { name: "action", value, "aria-keyshortcuts": key }, title);

/** A record's fields, each of which leads to its place. @param {object} record @param {(place: Place) => void} show */
export function fieldsOf(record, show) {
  const placeOf = (value) => (record.places?.[value] ? { page: record.page, at: record.places[value], text: value } : { ...record, value });
  const button = (value) => h("button.value-of", { type: "button", onclick: () => show(placeOf(value)) }, value);
  return h("dl.facts", Object.entries(record.fields).map(([name, values]) => [h("dt", name), h("dd", values.map(button))]));
}

/** @param {object} record @param {{show: (place: Place) => void, decide?: Decide}} view */
export function recordCard(record, { show, decide = (save) => save() }) {
  const card = h("div.record");
  const undo = () => withdraw(record.key);

  function reading() {
    const submit = (values) => (values.action === "back" ? decide(undo) : decide(() => judge(values.action, record), undo));
    const edit = h("button", { type: "button", onclick: editing, "aria-keyshortcuts": "E" }, "Correct");
    const judging = record.verdict !== "added" && [!record.verdict && action("right", "It is right", "Y", "button.primary"), action("wrong", "Wrong", "N")];
    const buttons = form("form.row", submit, judging, edit, record.verdict && action("back", "Take back", "U"));
    return fill(card, fieldsOf(record, show), session.role === "author" && buttons);
  }

  function editing() {
    const before = Object.fromEntries(status.kinds[record.kind].map((name) => [name, record.fields[name]?.join("; ") ?? ""]));
    const submit = async (values) => {
      const changes = Object.entries(values).filter(([name, value]) => value.trim() !== before[name]);
      await decide(() => judge(changes.length ? "corrected" : "right", record, { fields: Object.fromEntries(changes) }), undo);
      reading();
    };
    fill(card, form("form.record-fields", submit, inputs(before), savingButtons("Save", reading))).querySelector("input").focus();
  }

  return reading();
}

/** Rows that open to show their cards. Which one is open outlasts their being drawn anew. */
export class RecordRows {
  #show;
  #open;
  #rows = new Map();

  /** @param {(place: Place) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {object} thing A record, or a work with its `records`. @param {Child} line @param {...Child} more */
  row(thing, line, ...more) {
    const { records = [thing], confidence } = thing;
    const [first] = records;
    const onclick = () => {
      this.#open = row.open ? undefined : first.key;
      if (row.open) return;
      this.#show(first);
      requestAnimationFrame(() => row.scrollIntoView({ block: "nearest" }));
    };
    const cardOf = (record) => [
      records.length > 1 && h("button.place", { onclick: () => this.#show(record) }, h("span.quiet", `On ${record.url}`)),
      recordCard(record, { show: this.#show }),
    ];
    const row = h("details.record-row", { name: "record", open: first.key === this.#open }, h("summary", { onclick }, h("span", line), certaintyOf({ confidence, verdict: first.verdict })), records.map(cardOf), more);
    this.#rows.set(first.key, row);
    return row;
  }

  /** @param {string} key */
  open(key) {
    this.#open = key;
    this.#rows.get(key).open = true;
  }
}

/** An author's bar below a page. Text that is selected goes into the field that has the focus, or else is offered as a new record. */
export class Adder {
  element = h("div.adder", { hidden: session.role !== "author" });
  #page;
  #whose;

  /** @param {string} page @param {() => ?{key: string, name: string}} [whose] The person who is being looked at. */
  constructor(page, whose = () => null) {
    [this.#page, this.#whose] = [page, whose];
    this.#rest();
  }

  /** @param {string} text */
  offer(text) {
    if (document.activeElement.matches(".record-fields input")) document.activeElement.value = text;
    else if (!this.element.querySelector("form")) {
      fill(this.element, h("div.place", h("span", `“${text}”`)), h("button", { onclick: () => this.#ask(text), "aria-keyshortcuts": "A" }, "Add as a record"));
    }
  }

  #rest(message = h("p.quiet", "To add a record that was missed, select its text.")) {
    fill(this.element, message);
  }

  #ask(text) {
    const [fields, person] = [h("div.contents"), this.#whose()];
    const kind = select({ required: true }, [["", "Choose …"], ...Object.keys(status.kinds).map((each) => [each, kindName(each)])]);
    const whose = select({}, [...(person ? [[person.key, person.name]] : []), ["", "the page's owner"]]);
    const whoseField = Object.assign(field("Whose", whose), { hidden: true });
    kind.onchange = () => {
      whoseField.hidden = ["", "owner", "listed"].includes(kind.value);
      fill(fields, inputs(Object.fromEntries((status.kinds[kind.value] ?? []).map((name, index) => [name, index ? "" : text]))));
    };
    const submit = async (values) => {
      await send(pagePath(this.#page, "records"), { kind: kind.value, text, fields: values, whose: whoseField.hidden ? "" : whose.value });
      this.#rest(h("p.done", "The record is added."));
    };
    fill(this.element, form("form.record-fields", submit, field("Kind", kind), whoseField, fields, savingButtons("Add", () => this.#rest())));
    kind.focus();
  }
}

const LONG_FIELD = 30;

function inputs(values) {
  return Object.entries(values).map(([name, value], index) => {
    const labelled = field(name, h("input", { name, value, autocomplete: "off" }));
    labelled.classList.toggle("wide", index === 0 || value.length > LONG_FIELD);
    return labelled;
  });
}

function savingButtons(title, cancel) {
  const hint = h("span.quiet", "Select on the page to fill a field. Put ; between values.");
  return h("div.row.wide", h("button.primary", title), h("button", { type: "button", onclick: () => cancel(), "aria-keyshortcuts": "Escape" }, "Cancel"), hint);
}
