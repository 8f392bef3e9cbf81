// An expression, its matches on the page and over a sample, and saving it as a rule.

import { counted, debounced, field, fill, form, h, load, problem, select, source } from "../dom.js";
import { Frame } from "../frame.js";
import { heading } from "../parts.js";
import { get, pagePath, post, session } from "../server.js";
import { placeButton } from "./page.js";

const MOST_LISTED = 50;
const PLACEHOLDERS = { xpath: "//li[@h:Words > 5]", hel: "html.body->li[*]" };

/** It outlasts the view, so that one expression can be tried on page after page, and the browser's reload too. */
const draft = { expression: "", hel: false, sample: "", ...JSON.parse(sessionStorage.getItem("draft")) };

/** @param {string} id */
export async function editor(id) {
  if (session.role !== "author") throw new Error("Only authors may run rules, and your account is a reader's.");
  const [about, samples] = await Promise.all([get(pagePath(id)), session.corpus ? get("/ui/samples") : []]);
  if (!samples.some(({ name }) => name === draft.sample)) draft.sample = "";

  const hint = () => h("p.quiet", "Click on the page for a suggestion.");
  const [suggestions, matches, counts] = [h("div.suggestions", hint()), h("div.matches", { "aria-live": "polite" }), h("div.counts")];
  const frame = new Frame(id, { onclick: (element) => element !== null && load(suggestions, () => suggest(element)) });
  frame.loaded.then(() => frame.skipTo(about.opening));
  const text = h("textarea", { value: draft.expression, rows: 3, "aria-label": "Expression", spellcheck: false, autocapitalize: "off" });
  const language = select({ value: draft.hel ? "hel" : "xpath", "aria-label": "Language" }, [["xpath", "XPath or XQuery"], ["hel", "HEL path"]]);
  const sample = select({ value: draft.sample, "aria-label": "Sample" }, [["", "Random pages"], ...samples.map(({ name }) => name)]);
  const saving = savingForm();

  const count = latestOnly(() => load(counts, async () => draft.expression.trim() && tally(await post("/ui/counts", draft), id)));
  const countSoon = debounced(500, count);
  const tryOut = latestOnly(async () => {
    const { expression, hel } = draft;
    const failed = (error) => ({ matches: [], hints: [], fault: error });
    const trial = expression.trim() ? await post(pagePath(id, "trial"), { expression, hel }).catch(failed) : null;
    await frame.loaded;
    if (expression !== draft.expression) return;
    frame.show("matches", (trial?.matches ?? []).filter(({ spot }) => spot).map(({ spot }) => ({ spot, kind: "match" })));
    frame.reveal("matches");
    fill(matches, trial && listed(trial, (spot) => frame.point(spot)));
    if (trial && !trial.fault) countSoon();
    else load(counts, async () => null);
  });
  const trySoon = debounced(60, tryOut);
  const changed = () => {
    Object.assign(draft, { expression: text.value, hel: language.value === "hel", sample: sample.value });
    sessionStorage.setItem("draft", JSON.stringify(draft));
    text.placeholder = PLACEHOLDERS[language.value];
    saving.elements.host.required = draft.hel;
    if (draft.hel && URL.canParse(about.url)) saving.elements.host.value ||= new URL(about.url).hostname;
    frame.point(null);
    trySoon();
  };
  text.oninput = sample.onchange = changed;
  language.onchange = () => changed(fill(suggestions, hint()));
  changed();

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
    h("section", saving),
  );
  return [heading(about), h("div.split", frame.element, side)];
}

/** Runs one `action` at a time. Calls that come meanwhile become a single further run. */
function latestOnly(action) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    for (isRunning = true; isWanted; await action()) isWanted = false;
    isRunning = false;
  };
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

function savingForm() {
  const save = async ({ element, host, priority }) => {
    if (!draft.expression.trim()) throw new Error("Type an expression first.");
    const added = await post("/ui/rules", { expression: draft.expression, hel: draft.hel, element, host, priority });
    return h("p.done", "Saved ", h("code", added.name), " at ", source(added.source), ". The Page view uses it from now on.");
  };
  return form(
    "form.fields",
    save,
    field("Element", h("input", { name: "element", required: true, placeholder: "labAnimal", spellcheck: false })),
    field("Only on host", h("input", { name: "host", placeholder: "any", spellcheck: false })),
    field("Priority", h("input", { name: "priority", type: "number", value: 900, min: 0, required: true })),
    h("button.primary", session.rules ? `Save to ${session.rules}` : "Save"),
  );
}
