// Pages whose genre deserves a second look. A genre that is given here is a label for `train`.

import { h, load, number, select } from "../dom.js";
import { address, get, request, session } from "../server.js";
import { hit, pager } from "./search.js";

const REASONS = { doubtful: "Low confidence", invalid: "Invalid", labelled: "Labelled" };

/** @param {URLSearchParams} query */
export async function review(query) {
  const reason = query.get("reason") ?? "doubtful";
  const offset = Math.max(parseInt(query.get("offset"), 10) || 0, 0);
  const { pages, totals, size, genres } = await get("/ui/review", { reason, offset });
  const hrefOf = (changes) => address("#/corpus/review", { reason, ...changes });
  const chip = ([name, title]) => h("a.chip", { href: hrefOf({ reason: name }), "aria-current": name === reason }, title, h("span.quiet", ` ${number(totals[name])}`));

  let labelled = 0; // these have left the queue, so that the next pages have moved up
  const onlabel = (change) => {
    labelled += reason === "labelled" ? -change : change;
    steps.replaceChildren(paging() || "");
  };
  const paging = () => pager(offset, size, totals[reason], (to) => hrefOf({ offset: to > offset ? to - labelled : to, after: labelled && Date.now() }));
  const steps = h("div", paging());
  return [
    h("div.row.spread", h("div.row", Object.entries(REASONS).map(chip)), h("span.quiet", "To learn from the labels: ", h("code", "webgenre train CORPUS --out MODEL"))),
    pages.length === 0 && h("p.empty", "No page waits here."),
    h("ol.plain.queue", pages.map((page) => hit(page, h("div.verdict", labelling(page, genres, onlabel), page.messages.slice(0, 2).map((each) => h("p.note", each)))))),
    steps,
  ];
}

function labelling(page, genres, onlabel) {
  if (session.role !== "author") return page.label && h("p.done", `Labelled ${page.label}`);
  const outcome = h("div.outcome", { "aria-live": "polite" });
  const give = (genre) =>
    load(outcome, async () => {
      await request("PUT", `/ui/labels/${page.id}`, { genre: genre || null });
      onlabel(Boolean(genre) - Boolean(page.label));
      choice.value = page.label = genre;
      return h("p.done", genre ? `Labelled ${genre}` : "The label is taken back");
    });
  const choice = select({ value: page.label ?? "", "aria-label": "Genre", onchange: () => give(choice.value) }, [["", "No label"], ...genres]);
  return [h("div.row", choice, h("button", { onclick: () => give(page.genre) }, "It is right")), outcome];
}
