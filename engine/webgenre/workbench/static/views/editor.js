// An expression, its matches on the page and over a sample, and saving it as a rule.

import { counted, debounced, field, fill, form, h, latestOnly, load, pill, problem, remembered, select, source } from "../dom.js";
import { Frame } from "../frame.js";
import { change, follow, live, status } from "../live.js";
import { heading, placeButton } from "../parts.js";
import { address, get, pagePath, post, session } from "../server.js";

const MOST_LISTED = 50;
const MOST_QUOTED = 3;
const PLACEHOLDERS = { xpath: "//li[@h:Words > 5]", hel: "html.body->li[*]" };

/** It outlasts the view, so that one expression can be tried on page after page. `replacing` names a saved rule. */
const [draft, keepDraft] = remembered("draft", { expression: "", hel: false, sample: "", element: "", host: "", priority: 900, replacing: "" });

/** @param {string} id @param {object} about */
export async function editor(id, about) {
  if (session.role !== "author") throw new Error("Only authors may run rules, and your account is a reader's.");
  const samples = session.corpus ? await get("/ui/samples") : [];
  if (!samples.some(({ name }) => name === draft.sample)) draft.sample = "";

  const hint = () => h("p.quiet", "Click on the page for a suggestion.");
  const [suggestions, matches, counts] = [h("div.suggestions", hint()), h("div.matches", { "aria-live": "polite" }), h("div.counts")];
  const frame = new Frame(id, { onclick: (element) => element !== null && load(suggestions, () => suggest(element)) });
  frame.loaded.then(() => frame.skipTo(about.opening));
  const text = h("textarea", { value: draft.expression, rows: 3, "aria-label": "Expression", spellcheck: false, autocapitalize: "off" });
  const language = select({ value: draft.hel ? "hel" : "xpath", "aria-label": "Language" }, [["xpath", "XPath or XQuery"], ["hel", "HEL path"]]);
  const sample = select({ value: draft.sample, "aria-label": "Sample" }, [["", "Random pages"], ...samples.map(({ name }) => name)]);
  const saving = savingForm(id);

  const count = latestOnly(() => load(counts, async () => draft.expression.trim() && tally(await post("/ui/counts", draft), id)));
  const countSoon = debounced(500, count);
  let rules;
  const showRunning = () => {
    frame.show("matches", []);
    fill(matches, h("p.quiet", "Running …"));
  };
  const tryOut = latestOnly(async () => {
    rules = status.rules;
    const { expression, hel } = draft;
    const failed = (error) => ({ matches: [], hints: [], fault: error });
    const timer = setTimeout(showRunning, 200);
    load(counts, async () => null);
    const trial = expression.trim() ? await post(pagePath(id, "trial"), { expression, hel }).catch(failed) : null;
    await frame.loaded;
    clearTimeout(timer);
    if (expression !== draft.expression || hel !== draft.hel) return;
    frame.show("matches", (trial?.matches ?? []).filter(({ spot }) => spot).map(({ spot }) => ({ spot, kind: "match" })));
    frame.reveal("matches");
    fill(matches, trial && listed(trial, (spot) => frame.point(spot)));
    if (trial && !trial.fault) countSoon();
  });
  follow(matches, async () => rules !== status.rules && tryOut());
  const trySoon = debounced(60, tryOut);
  const changed = () => {
    Object.assign(draft, { expression: text.value, hel: language.value === "hel", sample: sample.value });
    if (draft.hel && URL.canParse(about.url)) draft.host ||= new URL(about.url).hostname;
    text.placeholder = PLACEHOLDERS[language.value];
    saving.showDraft();
    frame.point(null);
    trySoon();
  };
  text.oninput = sample.onchange = changed;
  language.onchange = () => changed(fill(suggestions, hint()));
  changed();

  function edit(name, rule) {
    Object.assign(draft, rule, { host: rule.host ?? "", replacing: name });
    [text.value, language.value] = [rule.expression, rule.hel ? "hel" : "xpath"];
    changed();
  }

  async function suggest(element) {
    const offers = await post(pagePath(id, "suggestions"), { element, hel: draft.hel });
    const button = ({ expression, reason, count }) =>
      h("button.offer", { onclick: () => changed((text.value = expression)) }, h("code", expression), h("span.quiet", `${reason}: ${counted(count, "match", "matches")}`));
    return offers.length ? offers.map(button) : hint();
  }

  const side = h(
    "div.side.editor",
    h("section", h("div.row.spread", h("h2", "Expression"), language), text, suggestions),
    h("div.results", h("section", h("h2", "On this page"), matches), h("section", h("div.row.spread", h("h2", session.corpus ? "Over a sample" : "Over the opened files"), session.corpus && sample), counts)),
    h("section", await live(h("div.saved"), () => get("/ui/rules"), (saved) => savedRules(saved, edit)), saving),
  );
  return [heading(about), h("div.split", frame.element, side)];
}

function listed({ count, matches, fault, hints }, point) {
  if (fault) return problem(`${fault.line ? `Line ${fault.line}, column ${fault.column}: ` : ""}${fault.message}`);
  const nested = matches.filter((match) => match.nested).length;
  const entry = ({ spot, value }) => h("li", spot ? placeButton(spot, point, value ?? spot.text) : h("code", value));
  return [
    h("p.count", h("b", counted(count, "match", "matches")), nested > 0 && h("span.quiet", `, of which a rule passes over ${nested} within others`)),
    hints.map((hint) => h("p.note", hint)),
    h("ul.plain.short", matches.slice(0, MOST_LISTED).map(entry)),
  ];
}

function tally(pages, ownId) {
  const hit = pages.filter(({ count, fault }) => count || fault).sort((a, b) => b.count - a.count);
  const total = hit.reduce((sum, { count }) => sum + count, 0);
  const entry = ({ id, label, count, first, fault }) =>
    h("li", h("a.place", { href: `#/rules/${id}`, title: label, "aria-current": id === ownId }, h("code", `${count}×`), h("span", fault ?? (first || label))));
  return [
    h("p.count", h("b", counted(total, "match", "matches")), ` on ${hit.filter(({ count }) => count).length} of ${counted(pages.length, "page")}`),
    h("ul.plain.short", hit.map(entry)),
  ];
}

function savedRules(rules, edit) {
  const entry = ([name, rule]) =>
    h("li", h("button.place", { onclick: () => edit(name, rule), title: `Change or remove ${name}` }, pill(rule.element), h("code", name), h("span", rule.expression)));
  return Object.keys(rules).length > 0 && [h("h2", `Saved in ${session.rules}`), h("ul.plain.short", Object.entries(rules).map(entry))];
}

function savingForm(id) {
  const actions = {
    async save() {
      if (!draft.expression.trim()) throw new Error("Type an expression first.");
      return receipt(await change("POST", pagePath(id, "rules"), draft));
    },
    async remove(name) {
      await change("DELETE", address("/ui/rules", { name }));
      return h("p.done", "Removed ", h("code", name), ". Its expression stays here, in case you want it back.");
    },
    async cancel() {},
  };
  const submit = async ({ action = "save" }) => {
    const outcome = await actions[action](draft.replacing);
    draft.replacing = "";
    saving.showDraft();
    return outcome;
  };
  const input = (name, properties) => h("input", { name, spellcheck: false, oninput: ({ target }) => keepDraft((draft[name] = target.value)), ...properties });
  const action = (value, title) => h("button", { name: "action", value, formNoValidate: true }, title);
  const buttons = h("div.row");
  const saving = form(
    "form.fields",
    submit,
    field("Element", input("element", { required: true, placeholder: "labAnimal" })),
    field("Only on host", input("host", { placeholder: "any" })),
    field("Priority", input("priority", { type: "number", min: 0, required: true })),
    buttons,
  );
  saving.showDraft = () => {
    for (const name of ["element", "host", "priority"]) saving.elements[name].value = draft[name];
    saving.elements.host.required = draft.hel;
    const title = draft.replacing ? `Change ${draft.replacing}` : session.rules ? `Save to ${session.rules}` : "Save";
    fill(buttons, h("button.primary", title), draft.replacing && [action("remove", "Remove"), action("cancel", "Cancel")]);
    fill(saving.querySelector(".outcome"));
    keepDraft();
  };
  return saving;
}

function receipt({ name, source: location, marks }) {
  const quoted = marks.slice(0, MOST_QUOTED).map((text) => `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`);
  const here = marks.length ? `It makes ${counted(marks.length, "mark")} here: ${quoted.join(", ")}${marks.length > MOST_QUOTED ? " and more" : ""}.` : "It marks nothing on this page.";
  return h("p.done", "Saved ", h("code", name), " at ", source(location), `. ${here}`);
}
