// What several views show.

import { form, h, number, percent, select } from "./dom.js";
import { change, status } from "./live.js";
import { session } from "./server.js";

/** @typedef {import("./dom.js").Child} Child */

/** The page's address is text and no link, so that nothing leads to the network.
 * @param {{title: string, name: string}} page @param {...Child} more */
export function heading({ title, name }, ...more) {
  return h("div.heading", h("div.titles", h("h1", { title }, title), name !== title && h("span.quiet", { title: name }, name)), h("div.row", more));
}

/** @param {string} id @param {?string} genre None takes the label back. */
export const giveLabel = (id, genre) => change("PUT", `/ui/labels/${id}`, { genre });

/** The genres, with a page's own chosen. @param {{genre: ?string, label: ?string}} page */
export function genreSelect({ genre, label }) {
  const value = label ?? genre ?? "";
  return select({ name: "genre", value, required: true, "aria-label": "Genre" }, [...new Set([...status.genres, value])]);
}

/** A page's genre, which an author can correct. @param {{id: string, genre: ?string, confidence: number, label: ?string}} page */
export function genreOf(page) {
  const { id, genre, confidence, label } = page;
  if (!genre) return null;
  const certainty = h("span.quiet", label ? "labelled" : percent(confidence));
  if (session.role !== "author") return h("span.genre", genre, " ", certainty);
  const choice = genreSelect(page);
  const correct = h("button", { hidden: choice.value === genre }, "Correct");
  const takeBack = label && h("button", { name: "back", value: "true" }, "Take back");
  choice.onchange = () => (correct.hidden = choice.value === genre);
  return form("form.row.labelling", (values) => giveLabel(id, values.back ? null : values.genre), choice, certainty, correct, takeBack);
}

/** @param {object} spot @param {(spot: Spot) => void} point */
export function placeButton(spot, point, text = spot.text) {
  return h("button.place", { onclick: () => point(spot), title: spot.line ? `Line ${spot.line}` : null }, h("code", spot.tag), h("span", text));
}

/** @param {URLSearchParams} query */
export const offsetIn = (query) => Math.max(parseInt(query.get("offset"), 10) || 0, 0);

/** An answer with its `offset`: the one that was asked for, or that of the last page if it lies past the end.
 * @param {number} offset @param {number} size @param {(offset: number) => Promise<{total: number}>} ask */
export async function paged(offset, size, ask) {
  const answer = await ask(offset);
  const last = Math.max(Math.ceil(answer.total / size) - 1, 0) * size;
  return offset > 0 && offset >= answer.total ? paged(last, size, ask) : { ...answer, offset };
}

/** @param {number} offset @param {number} size @param {number} total @param {(offset: number) => string} hrefOf */
export function pager(offset, size, total, hrefOf) {
  return (total > size || offset > 0) && h(
    "nav.row.pager",
    { "aria-label": "Pages" },
    offset > 0 && h("a.button", { href: hrefOf(Math.max(offset - size, 0)) }, "Previous"),
    h("span.quiet", `${number(offset + 1)} to ${number(Math.min(offset + size, total))} of ${number(total)}`),
    offset + size < total && h("a.button", { href: hrefOf(offset + size) }, "Next"),
  );
}
