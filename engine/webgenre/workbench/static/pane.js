// One page of the corpus after another, beside a list whose entries lead to places on them.

import { fill, h, latestOnly, problem } from "./dom.js";
import { Frame } from "./frame.js";
import { get, pagePath } from "./server.js";

export class Pane {
  element = h("div.pane");
  #wanted;
  #open;

  /** @param {{page: string}} [place] Without one, the pane is empty. */
  show(place) {
    this.#wanted = place;
    return this.#showWanted();
  }

  #showWanted = latestOnly(async () => {
    const place = this.#wanted;
    try {
      if (!place) this.#close();
      else if (place.page !== this.#open?.id) await this.#turnTo(place.page);
    } catch (error) {
      this.#close(problem(error));
    }
  });

  async #turnTo(id) {
    const about = await get(pagePath(id));
    const frame = new Frame(id, { onclick: () => {} });
    fill(this.element, h("a.address", { href: `#/page/${id}`, title: "Open in the Page view" }, about.name), frame.element);
    this.#open = { id, frame };
    frame.loaded.then(() => frame.skipTo(about.opening));
  }

  #close(instead) {
    this.#open = null;
    fill(this.element, instead);
  }
}
