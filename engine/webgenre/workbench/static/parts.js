// What several views show of a page.

import { h } from "./dom.js";

/** The page's address is text and no link, so that nothing leads to the network.
 * @param {{title: string, label: string}} page @param {...import("../dom.js").Child} more */
export function heading({ title, label }, ...more) {
  return h("div.heading", h("div.titles", h("h1", { title }, title), label !== title && h("span.quiet", { title: label }, label)), h("div.row", more));
}
