// The shell: it signs in, and shows the view that the address names, as in #/page/ID or #/corpus/search?q=moths.

import { field, fill, form, h, load, number, problem, toast } from "./dom.js";
import { followServer, live } from "./live.js";
import { address, get, pagePath, post, request, session } from "./server.js";
import { corpus } from "./views/corpus.js";
import { editor } from "./views/editor.js";
import { enrich } from "./views/enrich.js";
import { ontology } from "./views/ontology.js";
import { page } from "./views/page.js";
import { people } from "./views/people.js";
import { review } from "./views/review.js";

const VIEWS = new Map([
  ["page", { title: "Page", show: page, ofPage: true }],
  ["rules", { title: "Rule editor", show: editor, ofPage: true, forAuthors: true }],
  ["enrich", { title: "Enrich", show: enrich, ofPage: true }],
  ["corpus", { title: "Corpus", show: corpus, ofCorpus: true }],
  ["people", { title: "People", show: people, ofCorpus: true }],
  ["review", { title: "Review", show: review, ofCorpus: true }],
  ["ontology", { title: "Ontology", show: ontology }],
]);

const main = document.getElementById("view");
const tabs = h("nav.tabs", { "aria-label": "Views" });
/** Where each tab leads: to the page that was open last, or to where the view was left. */
const left = {};
let shown = "page";

/** @param {string} url */
function visit(url) {
  const [, named, rest = ""] = new URL(url).hash.match(/^#\/(\w+)\/?(.*)/) ?? [];
  const name = VIEWS.has(named) ? named : session.corpus ? "corpus" : "page";
  const [part, query] = rest.split(/\?(.*)/);
  if (VIEWS.get(name).ofPage) left.page = part;
  else left[name] = rest;
  return { name, part, query: new URLSearchParams(query) };
}

/** @param {HashChangeEvent} [event] */
function route(event) {
  if (event) visit(event.oldURL); // the view may have noted its state there
  const { name, part, query } = visit(location.href);
  shown = name;
  document.title = `${VIEWS.get(name).title} · webgenre`;
  fill(tabs, [...VIEWS].filter(([, each]) => !each.forAuthors || session.role === "author").map(tab));
  load(main, async () => content(name, part, query));
}

/** A view of one page is made anew when a crawl has brought another version of it. */
function content(name, part, query) {
  const { show, ofPage, ofCorpus } = VIEWS.get(name);
  if (ofPage) return part ? live(h("div.contents"), () => get(pagePath(part)), (about) => show(part, about)) : start(name);
  if (ofCorpus && !session.corpus) return h("div.empty", h("h1", "No corpus is open"), h("pre", "webgenre corpus add corpus pages/\nwebgenre serve corpus"));
  return show(part, query);
}

function tab([name, { title, ofPage }]) {
  const href = `#/${name}/${left[ofPage ? "page" : name] ?? ""}`;
  return h("a", { href, "aria-current": name === shown ? "page" : null }, title);
}

/** A key works the control that names it in `aria-keyshortcuts`, unless it is typed into a field. @param {KeyboardEvent} event */
function pressShortcut(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || main.ariaBusy) return;
  if (key === "Escape") target.blur();
  else if (target.matches("input, select, textarea")) {
    if (key === "Enter" && target.matches("select[aria-keyshortcuts]")) {
      event.preventDefault();
      target.form.requestSubmit();
    }
    return;
  }
  const control = [...main.querySelectorAll("[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts.toUpperCase() === key.toUpperCase() && each.checkVisibility());
  if (!control || (event.repeat && control.form)) return; // a key that is held down decides nothing further
  event.preventDefault();
  if (control.matches("button")) control.click();
  else control.focus();
}

const PATH = "/ui/session";

/** Resolves once somebody is signed in. @param {Element} main */
async function signIn(main) {
  const token = location.hash.match(/^#token=(.*)/)?.[1];
  let refusal;
  addEventListener("hashchange", (event) => event.newURL.includes("#token=") && location.reload());
  if (token) {
    history.replaceState(null, "", "/");
    await request("POST", PATH, { token }).catch((error) => (refusal = error));
  }
  Object.assign(session, await get(PATH));
  if (!session.role) await new Promise((done) => fill(main, signInForm(done, refusal)).querySelector("input").focus());
}

function signOut() {
  request("DELETE", PATH).then(
    () => location.reload(),
    (error) => toast(`You are still signed in. ${error.message}`),
  );
}

function signInForm(done, refusal) {
  const submit = async (credentials) => {
    await request("POST", PATH, credentials);
    done(Object.assign(session, await get(PATH)));
  };
  const input = (name, type, autocomplete) => h("input", { name, type, autocomplete, required: true });
  const fields = session.accounts
    ? [field("Name", input("name", "text", "username")), field("Password", input("password", "password", "current-password"))]
    : [h("p.quiet", "Open the address that webgenre serve has printed, or paste its token."), field("Token", input("token", "password", "off"))];
  return form("form.card.sign-in", submit, h("h1", "Sign in"), fields, h("button.primary", "Sign in"), refusal && problem(refusal));
}

/** What a view shows while it has no page. @param {string} view */
async function start(view) {
  const uploads = await get("/ui/uploads");
  return h(
    "div.start",
    h(
      "div.drop-zone",
      h("h1", "Drop a page here"),
      h("p.quiet", "HTML, MHTML or plain text. It is converted at once, and not stored."),
      h("div.row", fileButton(() => view, "Choose a file", ".primary"), session.corpus && h("a.button", { href: "#/corpus" }, "Find one in the corpus")),
    ),
    uploads.length > 0 && h("h2", "Opened before"),
    h("ul.plain", uploads.map(({ id, name }) => h("li", h("a", { href: `#/${view}/${id}` }, name)))),
  );
}

/** @param {() => string} view The one that will show the file. */
function fileButton(view, label = "Open file", classes = "") {
  const input = h("input", { type: "file", multiple: true, hidden: true });
  input.onchange = () => open([...input.files], view()).finally(() => (input.value = ""));
  return [h(`button${classes}`, { onclick: () => input.click() }, label), input];
}

/** @param {() => string} view */
function acceptDrops(view) {
  const whileDragging = (isOver) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", isOver);
    if (event.type === "drop") open([...event.dataTransfer.files], view());
  };
  addEventListener("dragover", whileDragging(true));
  addEventListener("dragleave", whileDragging(false));
  addEventListener("drop", whileDragging(false));
}

async function open(files, view) {
  const refusals = [];
  let last;
  document.body.ariaBusy = "true";
  for (const file of files) {
    try {
      if (file.size > session.max_bytes) throw new Error(`It is larger than ${number(session.max_bytes)} bytes.`);
      last = await post(address("/ui/uploads", { name: file.name }), file);
    } catch (error) {
      refusals.push(`${file.name}: ${error.message}`);
    }
  }
  document.body.ariaBusy = null;
  if (refusals.length) toast(refusals.join("\n"));
  if (last) location.hash = `#/${view}/${last.id}`;
}

await signIn(main);
await followServer();
const viewForFiles = () => (VIEWS.get(shown).ofPage ? shown : "page");
const account = session.name && h("button", { onclick: signOut, title: session.role }, `Sign out ${session.name}`);
document.getElementById("bar").append(tabs, h("div.row", fileButton(viewForFiles), account));
acceptDrops(viewForFiles);
addEventListener("keydown", pressShortcut);
addEventListener("hashchange", route);
route();
