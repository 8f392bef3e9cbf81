// The page with its modules, beside its XML, its annotations, or the reasons for a miss.

import { counted, download, fill, h, load, percent, pill, problem, select, source } from "../dom.js";
import { Frame } from "../frame.js";
import { Tree, XmlListing } from "../listings.js";
import { heading } from "../parts.js";
import { get, pagePath, request } from "../server.js";

/** @param {string} id */
export async function page(id) {
  const about = await get(pagePath(id));
  const explanation = await get(pagePath(id, "explanation"));
  document.title = `${about.title} · webgenre`;

  const frame = new Frame(id, { onclick: (element, mark) => shown.clicked?.(element, mark), labelled: true });
  frame.show("marks", explanation.marks.filter((mark) => mark.spot));
  const panels = { XML: xmlPanel, Annotations: treePanel, "Why not?": missPanel };
  const [body, tabs, made] = [h("div.panel"), h("div.tabs"), {}];
  let shown = {};
  const show = (name) => {
    const button = (each) => h("button", { onclick: () => show(each), "aria-pressed": each === name }, each);
    fill(tabs, Object.keys(panels).map(button));
    frame.point(null);
    load(body, async () => {
      shown = made[name] ??= await panels[name]({ id, frame, explanation });
      return shown.content;
    });
  };
  show("XML");
  frame.loaded.then(() => frame.skipTo(about.opening) && made.XML.skipTo(about.opening));

  const { genre, status, xml } = explanation;
  const save = () => download(new Blob([xml]), `${genre.genre}.xml`);
  return [
    heading(about, h("span.genre", genre.genre, h("span.quiet", ` ${percent(genre.confidence)}`)), h(`span.status.${status}`, status), xml && h("button", { onclick: save }, "Save XML")),
    explanation.problem && problem(explanation.problem),
    h("div.split", frame.element, h("div.side", tabs, body)),
  ];
}

function xmlPanel({ frame, explanation }) {
  const markOf = new Map(explanation.marks.toReversed().flatMap((mark) => mark.xml.map((index) => [index, mark])));
  const partsOf = (mark) => explanation.marks.filter((each) => each === mark || each.xml.some((index) => index === mark.xml[0]));
  const why = h("div.why", { "aria-live": "polite" }, ofGenre(explanation));
  const explain = (mark, { scroll }) => {
    fill(why, mark ? ofMark(mark) : ofGenre(explanation));
    frame.point(...(mark ? partsOf(mark) : []).map(({ spot }) => spot));
    listing.point(mark?.xml ?? []);
    if (scroll) listing.scrollTo(mark?.xml[0]);
  };
  const listing = new XmlListing(explanation.xml ?? "", new Set(markOf.keys()), (lineage) =>
    explain(lineage.map((index) => markOf.get(index)).find(Boolean), { scroll: false }),
  );
  const onchange = ({ target }) => listing.element.classList.toggle("in-full", target.checked);
  const toggle = h("label.toggle", h("input", { type: "checkbox", onchange }), "All attributes");
  const skipTo = ({ start }) => listing.scrollTo(explanation.marks.find(({ spot }) => spot?.start >= start)?.xml[0]);
  return { content: [toggle, listing.element, why], clicked: (_, mark) => explain(mark, { scroll: true }), skipTo };
}

async function treePanel({ id, frame }) {
  const xhtml = await (await request("GET", pagePath(id, "annotated"))).text();
  const tree = new Tree(xhtml, (spot) => frame.point(spot));
  return { content: tree.element, clicked: (element) => element !== null && tree.reveal(element) };
}

async function missPanel({ id, frame }) {
  const { genres, modules } = await get("/ui/ontology");
  const names = new Set(modules.map((module) => module.element).sort());
  for (const genre of genres.filter((genre) => genre.condition)) names.add(genre.element);
  const answer = h("div", h("p.quiet", "Choose what you expected, to see which test its nearest candidates fail."));
  const ask = async (name) => name && ofMiss(await get(pagePath(id, "why-not"), { name }), (spot) => frame.point(spot));
  const onchange = ({ target }) => load(answer, () => ask(target.value));
  return { content: h("div.padded", select({ onchange, "aria-label": "Module" }, [["", "Why not …"], ...names]), answer) };
}

const DECIDED = { classifier: "by the classifier", condition: "by its condition", caller: "as told" };

const facts = (entries) =>
  h("dl.facts", Object.entries(entries).map(([name, value]) => value && [h("dt", name), h("dd", value)]));

const cited = (rule) => [h("code", rule.name), h("span.quiet", ` priority ${rule.priority} · `), source(rule.source)];

/** @param {object} explanation As the server gives it. */
export function ofGenre({ genre, status, messages }) {
  const others = genre.runners_up.map(([name, share]) => `${name} ${percent(share)}`).join(", ");
  return [
    h("h2", h("a", { href: `#/ontology/${genre.genre}` }, genre.genre), h("span.quiet", ` ${percent(genre.confidence)}, ${DECIDED[genre.by]}`)),
    messages.map(status === "valid" ? (message) => h("p.note", message) : problem),
    facts({ Evidence: genre.evidence.join(" · "), Condition: genre.source && source(genre.source), "Runners-up": others }),
  ];
}

/** @param {object} mark */
export function ofMark({ element, kind, rule, round, spot, value, losers = [] }) {
  const lost = losers.map((loser) => h("div", pill(loser.element), " ", h("code", loser.rule.name), h("span.quiet", ` to ${loser.to}: `), loser.text));
  return [
    h("h2", pill(element), h("span.quiet", ` ${kind}, found in round ${round}`)),
    facts({
      Rule: cited(rule),
      Source: spot && [spot.line && `line ${spot.line} · `, h("code", spot.at)],
      Value: value && h("code", value),
      Lost: lost.length > 0 && lost,
    }),
  ];
}

/** @param {object} miss @param {(spot: Spot) => void} point */
export function ofMiss({ element, found, notes, attempts, is_genre }, point) {
  const note = (text) => h("p.note", text);
  return [
    found > 0 && !is_genre && note(`The page has ${counted(found, "mark")} of ${element}. These candidates are the nearest others.`),
    notes.map(note),
    attempts.map((attempt) => h("section.attempt", h("h3", cited(attempt.rule)), attempt.notes.map(note), attempt.candidates.map((each) => candidate(each, point)))),
  ];
}

function candidate({ place, checks, function: inFunction, source: location }, point) {
  return h(
    "div.candidate",
    place ? placeButton(place, point) : h("span.quiet", "The page as a whole"),
    inFunction && h("div.quiet", "in ", h("code", inFunction), " ", location && source(location)),
    checks.map(({ test, passed, values, passing, tried }) =>
      h(
        passed ? "div.check.passed" : "div.check.failed",
        h("b", passed ? "passes" : "fails"),
        h(
          "div",
          h("code", test),
          !passed && tried > 1 && h("span.quiet", ` ${passing} of ${tried} candidates pass`),
          values.map(([part, value]) => h("div.quiet", h("code", part), " is ", h("code.value", value))),
        ),
      ),
    ),
  );
}

/** @param {object} spot @param {(spot: Spot) => void} point */
export function placeButton(spot, point, text = spot.text) {
  return h("button.place", { onclick: () => point(spot), title: spot.line ? `Line ${spot.line}` : null }, h("code", spot.tag), h("span", text));
}
