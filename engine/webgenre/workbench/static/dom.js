// Building blocks of the views. Strings become text nodes, and nothing here or elsewhere parses HTML.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */

/**
 * An element, as in `h("a.button", {href}, "Open")`. Properties with a dash, and `role`, are attributes.
 * @param {string} selector
 * @param {...(Child | object)} children The first may be the properties.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

function nodes(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** Fills the element with what `make` gives, or with its error. Of overlapping calls, the last one wins.
 * @param {Element} element @param {() => Promise<Child>} make */
export async function load(element, make) {
  const turn = (element.turn = Symbol());
  element.ariaBusy = "true";
  const content = await make().catch(problem);
  if (element.turn !== turn) return;
  element.ariaBusy = null;
  fill(element, content);
}

/** @param {Error | string} error */
export const problem = (error) => h("p.problem", { role: "alert" }, error.message ?? error);

/** @param {string} message */
export function toast(message) {
  const note = h("p", message);
  fill(document.getElementById("toast"), note);
  setTimeout(() => note.remove(), 7000);
}

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** A name has the same colour in every view. The constants keep common modules apart. @param {string} name */
export const hueOf = (name) => [...name].reduce((sum, letter) => (sum * 160 + letter.codePointAt(0)) % 1364, 0) % 360;

/** @param {string} name */
export const pill = (name, selector = "span", properties = {}) =>
  h(`${selector}.pill`, { "--hue": hueOf(name), ...properties }, name);

/** @param {{file: string, line: ?number}} location */
export const source = ({ file, line }) => h("code.quiet", line ? `${file}:${line}` : file);

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label.field", h("span", label), control);

/** @param {(string | [string, string])[]} options Values, or values with their labels. */
export function select(properties, options) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h("select", properties, pairs.map(([value, label]) => h("option", { value }, label)));
}

/** A form that stays on the page, and shows what `submit` returns or throws.
 * @param {string} selector @param {(values: object) => Promise<Child>} submit @param {...Child} children */
export function form(selector, submit, ...children) {
  const outcome = h("div.outcome");
  const onsubmit = (event) => {
    event.preventDefault();
    if (!outcome.ariaBusy) load(outcome, () => submit(Object.fromEntries(new FormData(event.target, event.submitter))));
  };
  return h(selector, { onsubmit }, children, outcome);
}

/** Calls `action` once the calls have paused. @param {number} milliseconds @param {() => void} action */
export function debounced(milliseconds, action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** Runs one `action` at a time. Calls that come meanwhile become a single further run, and all resolve after it.
 * @param {() => Promise<void>} action */
export function latestOnly(action) {
  let running;
  let isWanted;
  const run = async () => {
    while (isWanted) {
      isWanted = false;
      await action();
    }
  };
  return () => {
    isWanted = true;
    return (running ??= run().finally(() => (running = null)));
  };
}

/** Values that outlast their view and the browser's reload, with the function that keeps them after a change.
 * @param {string} key @param {object} defaults @returns {[object, () => void]} */
export function remembered(key, defaults) {
  const values = { ...defaults, ...JSON.parse(sessionStorage.getItem(key)) };
  return [values, () => sessionStorage.setItem(key, JSON.stringify(values))];
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
