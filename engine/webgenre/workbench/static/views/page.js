// The page with its modules, beside its XML, its annotations, the reasons for a miss, or its records.

import { counted, download, fill, h, load, percent, pill, problem, select, source } from "../dom.js";
import { Frame } from "../frame.js";
import { Tree, XmlListing } from "../listings.js";
import { live } from "../live.js";
import { pointAt } from "../pane.js";
import { genreOf, heading, placeButton } from "../parts.js";
import { Adder, kindName, lineOf, RecordRows } from "../records.js";
import { get, pagePath, request } from "../server.js";

/** @param {string} id @param {object} about */
export function page(id, about) {
  document.title = `${about.title} · webgenre`;
  const frame = new Frame(id, { onclick: (element, mark) => shown.clicked?.(element, mark), labelled: true });
  const [verdict, tabs, side] = [h("div.contents"), h("div.tabs"), h("div.side")];
  const xml = h("div.panel", { "aria-busy": "true" });
  const explaining = explainIn(xml, { id, frame, verdict }).then(() => (xml.ariaBusy = null));
  const panels = { XML: () => xml, Annotations: treePanel, "Why not?": missPanel, ...(about.is_stored && { Records: recordsPanel }) };
  const made = {};
  let shown;
  const show = (name) => {
    const button = (each) => h("button", { onclick: () => show(each), "aria-pressed": each === name }, each);
    fill(tabs, Object.keys(panels).map(button));
    frame.clear("pointer", "record", "selection");
    shown = made[name] ??= side.appendChild(panels[name]({ id, frame }));
    frame.onselect = shown.selected;
    for (const panel of Object.values(made)) panel.hidden = panel !== shown;
  };
  side.append(tabs);
  show("XML");
  frame.loaded.then(() => frame.skipTo(about.opening) && explaining.then(() => xml.skipTo?.(about.opening)));
  return [heading(about, verdict), h("div.split", frame.element, side)];
}

/** Keeps the XML, the page's marks and the verdict in its heading up to date. */
function explainIn(panel, { id, frame, verdict }) {
  return live(panel, () => get(pagePath(id, "explanation")), (explanation) => {
    const { genre, label, status, xml, marks } = explanation;
    const save = () => download(new Blob([xml]), `${genre.genre}.xml`);
    fill(verdict, genreOf({ id, label, ...genre }), h(`span.status.${status}`, status), xml && h("button", { onclick: save }, "Save XML"));
    frame.show("marks", marks.filter((mark) => mark.spot));
    if (!panel.hidden) frame.point(null);
    const scrollTop = panel.querySelector(".listing")?.scrollTop ?? 0;
    requestAnimationFrame(() => scrollTop && panel.querySelector(".listing")?.scrollTo(0, scrollTop));
    return explained(panel, frame, explanation);
  });
}

function explained(panel, frame, explanation) {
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
  panel.skipTo = ({ start }) => listing.scrollTo(explanation.marks.find(({ spot }) => spot?.start >= start)?.xml[0]);
  panel.clicked = (_, mark) => explain(mark, { scroll: true });
  return [toggle, listing.element, why];
}

function treePanel({ id, frame }) {
  const panel = h("div.panel");
  load(panel, async () => {
    const tree = new Tree(await (await request("GET", pagePath(id, "annotated"))).text(), (spot) => frame.point(spot));
    panel.clicked = (element) => element !== null && tree.reveal(element);
    return tree.element;
  });
  return panel;
}

function missPanel({ id, frame }) {
  const [choosing, answer] = [h("div"), h("div")];
  const panel = h("div.padded", choosing, h("p.quiet", "Choose what you expected, to see which test its nearest candidates fail. Click on the page to ask about one line."), answer);
  let name = "";
  const ask = (element) =>
    load(answer, async () => name && live(h("div.contents"), () => get(pagePath(id, "why-not"), { name, element }), (miss) => ofMiss(miss, (spot) => frame.point(spot))));
  const onchange = ({ target }) => {
    name = target.value;
    ask();
  };
  live(choosing, () => get("/ui/ontology"), ({ genres, modules }) => {
    const names = new Set([...modules, ...genres.filter((genre) => genre.condition)].map(({ element }) => element).sort());
    return select({ onchange, value: name, "aria-label": "Module" }, [["", "Why not …"], ...names]);
  });
  panel.clicked = ask;
  return panel;
}

function recordsPanel({ id, frame }) {
  const [list, adder, rows] = [h("div.padded"), new Adder(id), new RecordRows((place) => pointAt(frame, place))];
  const row = (record) => rows.row(record, [pill(kindName(record.kind)), " ", lineOf(record)]);
  live(list, () => get(pagePath(id, "records")), (records) => (records.length ? h("section", records.map(row)) : h("p.quiet", "The page has no records.")));
  return Object.assign(h("div.panel.page-records", list, adder.element), { clicked: (element) => frame.selectLine(element), selected: (text) => adder.offer(text) });
}

const DECIDED = { classifier: "by the classifier", condition: "by its condition", caller: "as told", label: "as it is labelled" };

const facts = (entries) =>
  h("dl.facts", Object.entries(entries).map(([name, value]) => value && [h("dt", name), h("dd", value)]));

const cited = (rule) => [h("code", rule.name), h("span.quiet", ` priority ${rule.priority} · `), source(rule.source)];

function ofGenre({ genre, status, messages }) {
  const others = genre.runners_up.map(([name, share]) => `${name} ${percent(share)}`).join(", ");
  return [
    h("h2", h("a", { href: `#/ontology/${genre.genre}` }, genre.genre), h("span.quiet", ` ${percent(genre.confidence)}, ${DECIDED[genre.by]}`)),
    messages.map(status === "valid" ? (message) => h("p.note", message) : problem),
    facts({ Evidence: genre.evidence.join(" · "), Condition: genre.source && source(genre.source), "Runners-up": others }),
  ];
}

function ofMark({ element, kind, rule, round, spot, value, losers = [] }) {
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

function ofMiss({ element, found, notes, attempts, is_genre }, point) {
  const note = (text) => h("p.note", text);
  return [
    found > 0 && !is_genre && note(`The page has ${counted(found, "mark")} of ${element}. These candidates are the nearest others.`),
    notes.map(note),
    attempts.map((attempt) => h("section.attempt", h("h3", cited(attempt.rule)), attempt.notes.map(note), attempt.candidates.map((each) => candidate(each, point)))),
  ];
}

function candidate({ place, checks, function: inFunction, source: location, purpose }, point) {
  return h(
    "div.candidate",
    place ? placeButton(place, point) : h("span.quiet", "The page as a whole"),
    inFunction && h("div.quiet", "in ", h("code", inFunction), " ", location && source(location), purpose && h("p.meaning", purpose)),
    checks.map(({ test, passed, values, passing, tried, terms }) =>
      h(
        passed ? "div.check.passed" : "div.check.failed",
        h("b", passed ? "passes" : "fails"),
        h(
          "div",
          h("code", test),
          !passed && tried > 1 && h("span.quiet", ` ${passing} of ${tried} candidates pass`),
          values.map(([part, value]) => h("div.quiet", h("code", part), " is ", h("code.value", value))),
          terms.map(([term, meaning]) => h("p.meaning", h("code", term), ": ", meaning)),
        ),
      ),
    ),
  );
}
