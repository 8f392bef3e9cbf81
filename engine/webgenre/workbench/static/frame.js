// A page in its sandbox, under a pane of glass. The glass takes all clicks and carries the highlights.

import { fill, h, hueOf } from "./dom.js";
import { pagePath } from "./server.js";

const WIDEST_PAGE = 1280;
const MARGIN = { width: 124, leastRoom: 500, lineHeight: 19 };

export class Frame {
  /** With it, text can be selected. @type {?(text: string) => void} */
  onselect;
  #frame = h("iframe", { sandbox: "allow-same-origin", title: "The page", tabIndex: -1, scrolling: "no" });
  #glass = h("div.glass");
  #margin = h("div.margin", { hidden: true });
  #paper = h("div.paper", this.#frame, this.#glass, this.#margin);
  #layers = new Map();
  #scale = 1;
  #offsets;
  #options;
  #anchor;

  /**
   * @param {string} id
   * @param {{onclick: (element: ?number, highlight: ?Highlight) => void, labelled?: boolean}} options
   *   A `labelled` frame names the modules of its layer "marks" in a margin, if there is room.
   */
  constructor(id, options) {
    this.#options = options;
    this.element = h("div.frame", { tabIndex: 0, "aria-busy": "true" }, this.#paper);
    this.loaded = new Promise((resolve) => (this.#frame.onload = resolve)).then(() => {
      this.#offsets = new Offsets(this.#frame.contentDocument);
      this.element.ariaBusy = null;
      new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.element);
      this.#fit();
    });
    this.#frame.src = pagePath(id, "frame");
    this.#glass.onmousedown = (event) => {
      if (!this.onselect) return;
      event.preventDefault(); // a field that the selection is meant for keeps the focus
      this.#anchor = this.#caretAt(event);
    };
    this.#glass.onmousemove = (event) => event.buttons === 1 && this.#select(this.#anchor, this.#caretAt(event));
    this.#glass.onclick = (event) => {
      const text = this.#select(this.#anchor, this.#caretAt(event));
      this.#anchor = null;
      if (text) this.onselect(text);
      else this.#clicked(event.offsetX / this.#scale, event.offsetY / this.#scale);
    };
  }

  /** Selects the block that an element lies in, which needs no mouse. @param {?number} element */
  selectLine(element) {
    let block = this.#offsets?.find({ element, start: -1 });
    while (block && getComputedStyle(block).display.match(/^(inline|table-cell)/)) block = block.parentElement;
    if (!block || block.matches("html, body")) return;
    const text = this.#select({ offsetNode: block, offset: 0 }, { offsetNode: block, offset: block.childNodes.length });
    if (text) this.onselect(text);
  }

  #caretAt({ offsetX, offsetY }) {
    return this.#frame.contentDocument.caretPositionFromPoint(offsetX / this.#scale, offsetY / this.#scale);
  }

  /** Outlines what lies between two carets, and returns its text as a browser would copy it. */
  #select(from, to) {
    if (!from || !to) return "";
    const selection = this.#frame.contentDocument.getSelection();
    selection.setBaseAndExtent(from.offsetNode, from.offset, to.offsetNode, to.offset);
    const text = String(selection).replace(/\s+/g, " ").trim();
    this.show("selection", text ? [{ spot: this.#offsets.spotOf(selection.getRangeAt(0)), kind: "selected" }] : []);
    selection.removeAllRanges();
    return text;
  }

  /** Replaces one layer of highlights. @param {string} name @param {Highlight[]} highlights */
  show(name, highlights) {
    if (!this.#layers.has(name)) this.#layers.set(name, { element: this.#glass.appendChild(h("div")) });
    this.#draw(Object.assign(this.#layers.get(name), { highlights }));
  }

  /** @param {...string} names */
  clear(...names) {
    for (const name of names) this.show(name, []);
  }

  /** Marks the spots of one thing, or none, and scrolls to them. @param {...?Spot} spots */
  point(...spots) {
    this.show("pointer", spots.filter(Boolean).map((spot) => ({ spot, kind: "pointed" })));
    this.reveal("pointer");
  }

  /** Scrolls to a layer's first highlight, unless one is in sight. @param {string} name */
  reveal(name) {
    this.#reveal(this.#layers.get(name).boxes);
  }

  /** Without its style sheets, a page may open with screens of menus. Returns whether it scrolled. @param {?Spot} spot */
  skipTo(spot) {
    return spot && this.#reveal(boxesOf([{ spot }], this.#offsets));
  }

  #reveal(boxes) {
    const { scrollTop, clientHeight } = this.element;
    const tops = boxes.map(({ top }) => top * this.#scale);
    const isHidden = tops.length > 0 && !tops.some((top) => top >= scrollTop && top < scrollTop + clientHeight - 30);
    if (isHidden) this.element.scrollTop = tops[0] - clientHeight / 4;
    return isHidden;
  }

  /** A page that is wider than the pane is scaled down. The frame has the page's full height, so only the pane scrolls. */
  #fit() {
    const { scrollTop, clientWidth, clientHeight } = this.element;
    const root = this.#frame.contentDocument?.scrollingElement;
    if (!clientWidth || !root) return;
    this.#margin.hidden = !this.#options.labelled || clientWidth < MARGIN.leastRoom;
    this.#margin.style.width = `${MARGIN.width}px`;
    const room = clientWidth - (this.#margin.hidden ? 0 : MARGIN.width);
    const { style } = this.#frame;
    Object.assign(style, { width: `${room}px`, height: "0" });
    const width = Math.max(room, Math.min(root.scrollWidth, WIDEST_PAGE));
    style.width = `${width}px`;
    this.#scale = room / width;
    const height = Math.max(root.scrollHeight, clientHeight / this.#scale);
    Object.assign(style, { height: `${height}px`, scale: this.#scale });
    this.#paper.style.height = `${Math.floor(height * this.#scale)}px`;
    this.element.scrollTop = scrollTop;
    for (const layer of this.#layers.values()) this.#draw(layer);
  }

  #draw(layer) {
    layer.boxes = this.#offsets ? boxesOf(layer.highlights, this.#offsets) : [];
    fill(layer.element, layer.boxes.map((box) => this.#drawn(box)));
    if (layer === this.#layers.get("marks")) fill(this.#margin, this.#labels(layer.boxes.filter(({ highlight }) => highlight.kind === "module")));
  }

  #drawn({ left, top, right, bottom, highlight: { kind, element = "" } }) {
    const box = h(`div.box.${kind}`, { "--hue": hueOf(element), "data-element": element });
    const sides = { left, top, width: right - left, height: bottom - top };
    for (const [side, pixels] of Object.entries(sides)) box.style[side] = `${pixels * this.#scale}px`;
    return box;
  }

  /** Each gives way to those above it, and is left out if that takes it too far from its box. */
  #labels(boxes) {
    const named = new Set();
    let free = 0;
    return boxes.toSorted((a, b) => a.top - b.top).map(({ top, bottom, highlight }) => {
      if (named.has(highlight) || free > bottom * this.#scale + MARGIN.lineHeight) return null;
      const onclick = () => this.#options.onclick(highlight.spot.element, highlight);
      const label = h("button.label", { "--hue": hueOf(highlight.element), onclick }, highlight.element);
      label.style.top = `${(free = Math.max(free, top * this.#scale))}px`;
      free += MARGIN.lineHeight;
      named.add(highlight);
      return label;
    });
  }

  #clicked(x, y) {
    const index = this.#frame.contentDocument.elementFromPoint(x, y)?.closest("[data-wg]")?.dataset.wg;
    const boxes = [...this.#layers.values()].flatMap((layer) => layer.boxes);
    this.#options.onclick(index === undefined ? null : +index, highlightAt(boxes, x, y));
  }
}

const WIDEST_GAP = 40;

/** @typedef {{spot: Spot, kind: string, element?: string, xml?: number[]}} Highlight */
/** @typedef {{left: number, top: number, right: number, bottom: number, highlight: Highlight}} Box */

/** Neighbouring marks that became one element of the XML, as the lines of a contact do, share a box.
 * @param {Highlight[]} highlights @param {Offsets} offsets @returns {Box[]} */
function boxesOf(highlights, offsets) {
  const boxes = [];
  const lastOf = new Map();
  for (const highlight of highlights) {
    const key = { module: highlight.xml?.[0], pointed: "pointed" }[highlight.kind];
    const earlier = key === undefined ? undefined : lastOf.get(key);
    for (const { left, top, right, bottom } of rectanglesOf(highlight.spot, offsets)) {
      const box = { left, top, right, bottom, highlight };
      if (earlier && top - earlier.bottom < WIDEST_GAP && earlier.top - bottom < WIDEST_GAP) widen(earlier, box);
      else lastOf.set(key, boxes[boxes.push(box) - 1]);
    }
  }
  return boxes;
}

/** The smallest that names an element. @param {Box[]} boxes @param {number} x @param {number} y @returns {?Highlight} */
function highlightAt(boxes, x, y) {
  const area = (box) => (box.right - box.left) * (box.bottom - box.top);
  const around = boxes.filter(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom);
  return around.filter(({ highlight }) => highlight.element).sort((a, b) => area(a) - area(b))[0]?.highlight ?? null;
}

function rectanglesOf(spot, offsets) {
  const target = offsets.find(spot);
  if (!target) return [];
  const rectangles = spot.inline ? linesOf(target.getClientRects()) : [boundsOf(target)];
  return rectangles.filter(({ left, top, right, bottom }) => right > left && bottom > top);
}

function linesOf(rectangles) {
  const lines = [];
  for (const { left, top, right, bottom } of rectangles) {
    const middle = (top + bottom) / 2;
    if (middle > lines.at(-1)?.top && middle < lines.at(-1).bottom) widen(lines.at(-1), { left, top, right, bottom });
    else lines.push({ left, top, right, bottom });
  }
  return lines;
}

/** An element that holds only floats has no height of its own. */
function boundsOf(target) {
  const bounds = target.getBoundingClientRect();
  if (bounds.height || !target.ownerDocument) return bounds;
  const contents = target.ownerDocument.createRange();
  contents.selectNodeContents(target);
  return contents.getBoundingClientRect();
}

function widen(box, other) {
  for (const side of ["left", "top"]) box[side] = Math.min(box[side], other[side]);
  for (const side of ["right", "bottom"]) box[side] = Math.max(box[side], other[side]);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: this is what Python takes for white space
const LETTERS = /[^\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/g;

/** @typedef {{start: number, end: number, element: ?number, inline?: boolean}} Spot */

/** @param {string} text */
export const lettersIn = (text) => text.match(LETTERS)?.length ?? 0;

/** Finds the server's spots in a document. Both sides count letters, as `Offsets` in pages.py explains. */
class Offsets {
  #document;
  #texts = [];
  #elements = new Map();

  /** @param {Document} document */
  constructor(document) {
    this.#document = document;
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let start = 0; walker.nextNode(); ) {
      const end = start + lettersIn(walker.currentNode.data);
      if (end > start) this.#texts.push({ node: walker.currentNode, start, end });
      start = end;
    }
    for (const element of document.querySelectorAll("[data-wg]")) this.#elements.set(+element.dataset.wg, element);
  }

  /** Null for what the frame lacks, such as the head. @param {Spot} spot @returns {?(Element | Range)} */
  find({ start, end, element }) {
    if (this.#elements.has(element)) return this.#elements.get(element);
    if (start < 0 || end <= start || end > this.#texts.at(-1)?.end) return null;
    const range = this.#document.createRange();
    const [last, offset] = this.#letter(end - 1);
    range.setStart(...this.#letter(start));
    range.setEnd(last, offset + 1);
    return range;
  }

  /** @param {Range} range @returns {Spot} */
  spotOf(range) {
    const before = this.#document.createRange();
    before.setStart(this.#document.body, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const start = lettersIn(String(before));
    return { start, end: start + lettersIn(String(range)), inline: true };
  }

  #letter(position) {
    let [low, high] = [0, this.#texts.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#texts[middle].end <= position) low = middle + 1;
      else high = middle;
    }
    const { node, start } = this.#texts[low];
    return [node, [...node.data.matchAll(LETTERS)][position - start].index];
  }
}
