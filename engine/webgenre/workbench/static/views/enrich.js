// A page's source beside the enriched one, with the concepts that go into it.

import { debounced, download, fill, h, load, percent, remembered, select, toast } from "../dom.js";
import { live } from "../live.js";
import { heading } from "../parts.js";
import { get, pagePath, post, request } from "../server.js";

const STYLES = [["dc", "Dublin Core and JSON-LD"], ["schulz", "Schulz's meta elements"]];

/** @param {string} id @param {object} about */
export async function enrich(id, about) {
  const [edits, keepEdits] = remembered(`enrich ${id}`, { removed: [], added: [], style: "dc" });
  const [topics, relations, sources] = [h("ul.plain.topics"), h("div"), h("div.sources")];
  const preview = () => post(pagePath(id, "enrichment"), edits);
  const without = (list, concept) => list.filter((each) => each !== concept);
  let listed;

  function tick(concept, isWanted) {
    edits.removed = [...without(edits.removed, concept), ...(isWanted ? [] : [concept])];
    update();
  }
  function add(concept) {
    edits.added = [...without(edits.added, concept), concept];
    edits.removed = without(edits.removed, concept);
    listed = null;
    update();
  }
  function update() {
    keepEdits();
    sources.refresh();
  }
  function shown(enrichment) {
    const entries = enrichment.topics.map((each) => topic(each, !edits.removed.includes(each.concept), tick));
    const list = JSON.stringify(enrichment.topics); // while it is the same, a box that was ticked keeps the focus
    if (list !== listed) fill(topics, entries.length ? entries : h("li.quiet", "The vocabulary has no concept of this page."));
    listed = list;
    fill(relations, listedRelations(enrichment));
    requestAnimationFrame(() => sources.querySelectorAll(".listing").forEach(scrollToChange));
    return compared(enrichment);
  }
  async function save() {
    const name = about.name.split("/").filter(Boolean).at(-1).replace(/(\.html?)?$/i, ".enriched.html");
    download(await (await request("POST", pagePath(id, "enriched"), edits)).blob(), name);
  }

  await live(sources, preview, shown);
  const style = select({ value: edits.style, "aria-label": "Style", onchange: () => update((edits.style = style.value)) }, STYLES);
  return [
    heading(about, style, h("button.primary", { onclick: () => save().catch((error) => toast(error.message)) }, "Save page")),
    h("div.enrich", h("div.concepts", h("h2", "Concepts"), adder(add), topics, relations), sources),
  ];
}

function topic({ concept, label, weight, words, paths }, checked, tick) {
  const box = h("input", { type: "checkbox", checked, onchange: () => tick(concept, box.checked) });
  return h(
    "li",
    h("label", box, h("b", label), h("span.meter", { "--share": percent(weight), title: `Weight ${weight}` })),
    h("p.quiet", paths[0]?.slice(1).join(" ‹ ")),
    h("p", words.length ? words.map((each) => `“${each}”`).join(", ") : "added by you"),
  );
}

function listedRelations({ topics, relations }) {
  const labelOf = (iri) => topics.find(({ concept }) => concept === iri)?.label;
  const entry = ({ subject, name, object, words }) => h("li", labelOf(subject), " ", h("code", name), " ", labelOf(object) ?? `“${words}”`);
  return relations.length > 0 && [h("h2", "Relations"), h("ul.plain", relations.map(entry))];
}

function adder(add) {
  const offers = h("div.suggestions");
  const input = h("input", { type: "search", placeholder: "Add a concept", "aria-label": "Add a concept" });
  const take = ({ concept }) => {
    input.value = "";
    load(offers, async () => add(concept));
  };
  const offer = (each) => h("button.offer", { onclick: () => take(each) }, each.label, h("span.quiet", each.under));
  const complete = (use) =>
    load(offers, async () => {
      const start = input.value.trim();
      const found = start ? await get("/ui/concepts", { start }) : [];
      return found.length ? use(found) : start && h("p.quiet", "No label begins like this.");
    });
  input.oninput = debounced(120, () => complete((found) => found.map(offer)));
  input.onkeydown = ({ key }) => key === "Enter" && complete(([first]) => take(first));
  return [input, offers];
}

function compared({ before, block, after, cut }) {
  const listing = (title, inserted) =>
    h("section", h("h2", title, cut && h("span.quiet", " in part")), h("pre.listing", { tabIndex: 0 }, before, h("ins", inserted), after));
  return [listing("Source", ""), listing("Enriched", block)];
}

function scrollToChange(listing) {
  listing.scrollTop = listing.querySelector("ins").offsetTop - 80;
}
