// Genre XML as coloured text, and annotated XHTML as a tree.

import { h, hueOf } from "./dom.js";
import { lettersIn } from "./frame.js";

const PIECE = /<[^>]*>|\n *|[^<\n]+/g;
const ATTRIBUTE = / ([\w:.-]+)=("[^"]*")/g;
const PROVENANCE = new Set(["rule", "at", "xmlns", "version"]);

export class XmlListing {
  /** By their index in document order, each with its `parent`, and its pieces `from` and `to`. */
  #elements = [];
  #pieces = [];

  /** @param {string} xml @param {Set<number>} coloured @param {(lineage: number[]) => void} onclick */
  constructor(xml, coloured, onclick) {
    const lines = [h("div")];
    let open;
    for (const [text] of xml.replace(/^<\?.*\n/, "").trimEnd().matchAll(PIECE)) {
      if (text[0] === "\n") {
        lines.push(h("div", { "--indent": Math.min(text.length - 1, 24) }));
        continue;
      }
      if (/^<[^/]/.test(text)) open = this.#elements.push({ parent: open, from: this.#pieces.length }) - 1;
      const piece = text[0] === "<" ? tag(text, coloured.has(open)) : h("span", text);
      piece.dataset.index = open;
      this.#elements[open].to = this.#pieces.push(lines.at(-1).appendChild(piece));
      if (/^<\/|^<.*\/>$/s.test(text)) open = this.#elements[open].parent;
    }
    this.element = h("div.listing.xml", { tabIndex: 0 });
    for (const line of lines) this.element.append(line);
    this.element.onclick = ({ target }) => {
      const index = target.closest("[data-index]")?.dataset.index;
      if (index && getSelection().isCollapsed) onclick(this.#lineage(+index));
    };
  }

  /** @param {number[]} indexes */
  point(indexes) {
    for (const piece of this.element.querySelectorAll(".pointed")) piece.classList.remove("pointed");
    const pieces = indexes.flatMap((index) => this.#pieces.slice(this.#elements[index].from, this.#elements[index].to));
    for (const piece of pieces) piece.classList.add("pointed");
  }

  /** @param {number} [index] */
  scrollTo(index) {
    const piece = this.#pieces[this.#elements[index]?.from];
    if (piece) this.element.scrollTop = piece.offsetTop - this.element.clientHeight / 4;
  }

  #lineage(index) {
    return index === undefined ? [] : [index, ...this.#lineage(this.#elements[index].parent)];
  }
}

function tag(text, isColoured) {
  const [, opening, name, closing] = text.match(/^(<\/?)([^\s/>]+).*?(\/?>)$/s);
  const attributes = [...text.matchAll(ATTRIBUTE)].map(([, key, value]) =>
    h(PROVENANCE.has(key) ? "span.provenance" : "span", ` ${key}=`, h("span.value", value)),
  );
  return h("span.tag", opening, isColoured ? h("b", { "--hue": hueOf(name) }, name) : name, attributes, closing);
}

const XHTML = ' xmlns="http://www.w3.org/1999/xhtml"';
const LONGEST_VALUE = 80;

export class Tree {
  #elements;
  #spots = new Map();
  #branches = new Map();
  #onselect;

  /** @param {string} xhtml @param {(spot: Spot) => void} onselect */
  constructor(xhtml, onselect) {
    // Without its namespace it is mere XML, to which a browser gives no meaning.
    const root = new DOMParser().parseFromString(xhtml.replace(XHTML, ""), "application/xml").documentElement;
    this.#elements = [root, ...root.querySelectorAll("*")];
    this.#onselect = onselect;
    this.#count(root, -lettersIn(root.firstElementChild.textContent));
    this.element = h("div.listing.tree", { tabIndex: 0 }, this.#branch(root));
    this.#open(root.lastElementChild);
  }

  /** Opens the way to an element, and selects it. @param {number} index */
  reveal(index) {
    this.#open(this.#elements[index]);
    const { offsetTop } = this.#select(this.#elements[index]);
    this.element.scrollTop = offsetTop - this.element.clientHeight / 3;
  }

  #count(element, start) {
    const spot = { start, end: start, element: this.#spots.size };
    this.#spots.set(element, spot);
    for (const child of element.childNodes) {
      spot.end = child.tagName ? this.#count(child, spot.end) : spot.end + lettersIn(child.data);
    }
    return spot.end;
  }

  #branch(element) {
    const attributes = [...element.attributes].filter(({ name }) => !name.startsWith("xmlns")).map(attribute);
    const name = h(element.prefix ? "b.added" : "b", element.tagName);
    const summary = h("summary", { onclick: () => this.#select(element) }, name, attributes);
    const branch = h(element.childNodes.length ? "details" : "details.leaf", summary);
    branch.ontoggle = () => branch.open && this.#open(element);
    this.#branches.set(element, branch);
    return branch;
  }

  #open(element) {
    if (element.parentElement) this.#open(element.parentElement);
    const branch = this.#branches.get(element);
    if (branch.children.length === 1) {
      for (const child of element.childNodes) {
        if (child.tagName || child.data.trim()) branch.append(child.tagName ? this.#branch(child) : h("p", child.data));
      }
    }
    branch.open = true;
  }

  #select(element) {
    const summary = this.#branches.get(element).firstChild;
    this.element.querySelector(".pointed")?.classList.remove("pointed");
    summary.classList.add("pointed");
    this.#onselect(this.#spots.get(element));
    return summary;
  }
}

function attribute({ name, value, prefix }) {
  const shown = value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
  return [" ", h(prefix === "h" ? "span.added" : "span.quiet", `${name}=`, h("span.value", shown))];
}
