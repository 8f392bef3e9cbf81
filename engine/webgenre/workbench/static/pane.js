// One page of the corpus after another, beside a list whose entries lead to places on them.

import { fill, h, latestOnly, problem } from "./dom.js";
import { Frame } from "./frame.js";
import { Adder } from "./records.js";
import { get, pagePath } from "./server.js";

/** Outlines a place and the value within it. Returns whether the page has it. @param {Frame} frame @param {import("./records.js").Place} place */
export async function pointAt(frame, { page, at, text, value }) {
  const spots = at || text ? await get(pagePath(page, "spots"), { at, text: text?.slice(0, 1000), value }) : {};
  await frame.loaded;
  frame.clear("selection");
  frame.show("record", spots.text ? [{ spot: spots.text, kind: "match" }] : []);
  frame.reveal("record");
  frame.point(spots.value);
  return Boolean(spots.text);
}

export class Pane {
  element = h("div.pane");
  #whose;
  #wanted;
  #open;

  /** @param {() => ?{key: string, name: string}} [whose] The person whom an added record may belong to. */
  constructor(whose) {
    this.#whose = whose;
  }

  /** @param {import("./records.js").Place} [place] Without one, the pane is empty. */
  show = (place) => {
    this.#wanted = place;
    return this.#showWanted();
  };

  #showWanted = latestOnly(async () => {
    const place = this.#wanted;
    if (!place?.page) return this.#close();
    try {
      this.element.ariaBusy = place.page !== this.#open?.id;
      if (place.page !== this.#open?.id) await this.#turnTo(place.page);
      const { frame, opening } = this.#open;
      if (!(await pointAt(frame, place))) frame.skipTo(opening);
    } catch (error) {
      this.#close(problem(error));
    }
    this.element.ariaBusy = null;
  });

  async #turnTo(id) {
    const { name, opening } = await get(pagePath(id));
    const adder = new Adder(id, this.#whose);
    const frame = new Frame(id, { onclick: (element) => frame.selectLine(element) });
    frame.onselect = (text) => adder.offer(text);
    fill(this.element, h("a.address", { href: `#/page/${id}`, title: "Open in the Page view" }, name), frame.element, adder.element);
    this.#open = { id, frame, opening };
  }

  #close(instead) {
    this.#open = null;
    fill(this.element, instead);
  }
}
