// Keeps the views true. The server names a revision of its corpus and files, and what was shown of another is asked for again.

import { fill, latestOnly, problem } from "./dom.js";
import { get, request } from "./server.js";

const POLL_MILLISECONDS = 1500;

/** The server's `revision`, a digest of its `rules`, its `genres` and `kinds` of records, and the `problem` that keeps it from using its files as they are now. */
export const status = {};

/** Resolves when all that is shown is up to date. */
async function catchUp() {
  const outdated = [...document.querySelectorAll("[data-revision]")].filter(({ dataset }) => status.revision && dataset.revision !== status.revision);
  await Promise.all(outdated.map((element) => element.refresh()));
}

async function askStatus() {
  const before = status.problem;
  Object.assign(status, await get("/ui/status").catch((error) => ({ revision: "", problem: error.message })));
  if (status.problem !== before) fill(document.getElementById("problem"), status.problem && problem(status.problem));
}

/** Resolves once the status is known. */
export async function followServer() {
  const poll = async () => {
    if (!document.hidden) await askStatus();
    catchUp();
    setTimeout(poll, POLL_MILLISECONDS);
  };
  await askStatus();
  setTimeout(poll, POLL_MILLISECONDS);
}

/** A request that changes something. It resolves when the views show the change. @param {string} method @param {string} path @param {object} [body] */
export async function change(method, path, body) {
  const response = await request(method, path, body);
  await askStatus();
  await catchUp();
  return response.status === 204 ? null : response.json();
}

/** Runs `action` at each new revision while the element is in the document, and at `element.refresh()`.
 * @param {HTMLElement} element @param {() => Promise<void>} action */
export function follow(element, action) {
  const run = latestOnly(action);
  element.dataset.revision = status.revision;
  element.refresh = () => {
    element.dataset.revision = status.revision;
    return run();
  };
  return element;
}

/** The element, filled with what `show` makes of an answer, and again whenever the answer is another.
 * @param {HTMLElement} element @param {() => Promise<object>} ask @param {(answer: object) => import("./dom.js").Child} show */
export async function live(element, ask, show) {
  let shown;
  await follow(element, async () => {
    try {
      const answer = await ask();
      const text = JSON.stringify(answer);
      if (text !== shown) fill(element, await show(answer));
      shown = text;
    } catch (error) {
      fill(element, problem(error));
      shown = undefined;
    }
  }).refresh();
  return element;
}
