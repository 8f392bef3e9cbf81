// The taxonomy as a tree. Beside each genre stand the modules that it adds to those above it.

import { h, load, pill, problem, source } from "../dom.js";
import { get } from "../server.js";

/** @param {string} chosen A genre's element, or nothing. */
export async function ontology(chosen) {
  const { genres, modules, problem: fault } = await get("/ui/ontology");
  const details = h("aside.details", { "aria-live": "polite" });
  const moduleOf = new Map(modules.map((module) => [module.name, module]));
  const root = taxonomy(genres);

  const choose = (node, isChosen, describe) => {
    for (const button of picture.querySelectorAll("button")) button.ariaPressed = isChosen(button);
    load(details, describe).then(() => node && details.scrollIntoView({ block: "nearest" }));
  };
  const moduleButton = (module) => {
    const onclick = () => choose(module, (button) => button.value === module.name, () => ofModule(module, genres));
    return pill(module.element, `button.${module.role}`, { value: module.name, title: module.description, onclick });
  };
  const branch = (node, inherited) => {
    const own = [...node.modules].filter((name) => !inherited.has(name)).map((name) => moduleOf.get(name));
    const onclick = () => choose(node, (button) => button.value === node.element, async () => ofGenre(node));
    return h(
      "li",
      h("div.node", h(node.genre ? "button.genre" : "button.genre.abstract", { value: node.element, onclick }, node.element), h("div.pills", own.sort(byRole).map(moduleButton))),
      node.children.length > 0 && h("ul", node.children.map((child) => branch(child, node.modules))),
    );
  };
  const picture = h("ul.taxonomy", { "aria-label": "Genres and their modules" }, branch(root, new Set()));
  const first = genres.find(({ element }) => element === chosen) ?? root.genre;
  choose(null, (button) => button.value === first.element, async () => ofGenre({ element: first.element, genre: first }));

  const legend = h("p.legend.quiet", "A genre has the modules beside it and above it. ", pill("module"), " consumes text, ", pill("field", "span.field"), " marks it, and ", pill("metadata", "span.metadata"), " copies it.");
  return [fault && problem(fault), h("div.ontology", h("div.card", legend, picture), details)];
}

const byRole = (a, b) => b.role.localeCompare(a.role) || a.element.localeCompare(b.element);

/** An abstract class is known only from the lineages. It has what all genres below it have. */
function taxonomy(genres) {
  const nodes = new Map();
  for (const genre of genres.toSorted((a, b) => a.element.localeCompare(b.element))) {
    let above;
    for (const element of genre.lineage.toReversed()) {
      if (!nodes.has(element)) {
        nodes.set(element, { element, children: [], modules: new Set(genre.modules) });
        above?.children.push(nodes.get(element));
      }
      above = nodes.get(element);
      above.modules = new Set(genre.modules.filter((name) => above.modules.has(name)));
    }
    above.genre = genre;
  }
  for (const node of nodes.values()) node.children.sort((a, b) => b.children.length - a.children.length);
  return nodes.values().next().value;
}

function ofGenre({ element, genre }) {
  if (!genre) return [h("h1", element), h("p", "An abstract class. It gathers genres, and no page has it as its own.")];
  const bound = ({ elements, least, most }) => {
    const amount = least === most ? `exactly ${least}` : [least > 0 && `at least ${least}`, most !== null && `at most ${most}`].filter(Boolean).join(" and ");
    return h("li", `${amount} `, elements.map((each) => [pill(each), " "]));
  };
  return [
    h("h1", element),
    h("p", genre.description),
    genre.bounds.length > 0 && [h("h2", "A valid page has"), h("ul.plain", genre.bounds.map(bound))],
    genre.condition && [h("h2", "Condition"), h("pre", genre.condition.trim())],
    h("p", h("a", { href: `#/corpus/search?genre=${element}` }, "Its pages in the corpus")),
  ];
}

async function ofModule({ name, element, role, description }, genres) {
  const { rules, fields } = await get("/ui/ontology/rules", { module: name });
  const owners = genres.filter((genre) => genre.modules.includes(name)).map((genre) => genre.element);
  const rule = (each) => h("section", h("h3", h("code", each.name), h("span.quiet", ` priority ${each.priority}`)), source(each.source), h("pre", each.match.trim().replace(/\n\s+/g, "\n  ")));
  return [
    h("h1", element, h("span.quiet", ` ${role}`)),
    h("p", description),
    h("p.quiet", `In ${owners.length === genres.length ? "all genres" : owners.join(", ")}.`),
    fields.length > 0 && [h("h2", "Fields"), h("div.pills", fields.map((each) => pill(each, "span.field")))],
    rules.length > 0 && [h("h2", "Rules"), rules.map(rule)],
  ];
}
