// The taxonomy as a tree. Beside each genre stand the modules that it adds to those above it.

import { h, load, pill, source } from "../dom.js";
import { live } from "../live.js";
import { address, get, noteAddress } from "../server.js";

/** @param {string} part A genre's element, or nothing. @param {URLSearchParams} query */
export function ontology(part, query) {
  const chosen = { genre: part, module: query.get("module") };
  return live(h("div.ontology"), () => get("/ui/ontology"), (answer) => drawn(answer, chosen));
}

function drawn({ genres, modules }, chosen) {
  const details = h("aside.details", { "aria-live": "polite" });
  const moduleOf = new Map(modules.map((module) => [module.name, module]));
  const nodes = taxonomy(genres);
  const root = nodes.values().next().value;

  function describe() {
    const [node, module] = [nodes.get(chosen.genre) ?? root, moduleOf.get(chosen.module)];
    for (const button of picture.querySelectorAll("button")) button.ariaPressed = [node.element, module?.name].includes(button.value);
    const ofRules = () => live(h("div.contents"), () => get("/ui/ontology/rules", { module: module.name }), (rules) => ofModule(module, rules, genres));
    load(details, async () => (module ? ofRules() : ofGenre(node, pillsOf)));
  }
  function choose(genre, module) {
    Object.assign(chosen, { genre, module });
    noteAddress(picture, address(`#/ontology/${genre}`, { module }));
    describe();
  }
  function pillsOf(node) {
    const own = [...node.modules].filter((name) => !node.parent?.modules.has(name)).map((name) => moduleOf.get(name));
    const button = ({ name, element, role, description }) => pill(element, `button.${role}`, { value: name, title: description, onclick: () => choose(chosen.genre, name) });
    return own.length > 0 && h("div.pills", own.sort(byRole).map(button));
  }
  const branch = (node) =>
    h(
      "li",
      h("div.node", h(node.genre ? "button.genre" : "button.genre.abstract", { value: node.element, onclick: () => choose(node.element) }, node.element), pillsOf(node)),
      node.children.length > 0 && h("ul", node.children.map(branch)),
    );
  const picture = h("ul.taxonomy", { "aria-label": "Genres and their modules" }, branch(root));
  describe();

  const legend = h("p.legend.quiet", "A genre has the modules beside it and above it. ", pill("module"), " consumes text, ", pill("field", "span.field"), " marks it, and ", pill("metadata", "span.metadata"), " copies it.");
  return [h("div.card", legend, picture), details];
}

const byRole = (a, b) => b.role.localeCompare(a.role) || a.element.localeCompare(b.element);

/** The nodes by element, the root first. An abstract class is known only from the lineages. It has what all genres below it have. */
function taxonomy(genres) {
  const nodes = new Map();
  for (const genre of genres.toSorted((a, b) => a.element.localeCompare(b.element))) {
    let above;
    for (const element of genre.lineage.toReversed()) {
      if (!nodes.has(element)) {
        nodes.set(element, { element, parent: above, children: [], modules: new Set(genre.modules) });
        above?.children.push(nodes.get(element));
      }
      above = nodes.get(element);
      above.modules = new Set(genre.modules.filter((name) => above.modules.has(name)));
    }
    above.genre = genre;
  }
  for (const node of nodes.values()) node.children.sort((a, b) => b.children.length - a.children.length);
  return nodes;
}

function ofGenre(node, pillsOf) {
  const { element, genre } = node;
  const modulesFrom = (each) => {
    const pills = pillsOf(each);
    return [pills && [h("h2", each === node ? "Its own modules" : `Inherited from ${each.element}`), pills], each.parent && modulesFrom(each.parent)];
  };
  if (!genre) return [h("h1", element), h("p", "An abstract class. It gathers genres, and no page has it as its own."), modulesFrom(node)];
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
    modulesFrom(node),
  ];
}

function ofModule({ name, element, role, description }, { rules, fields }, genres) {
  const owners = genres.filter((genre) => genre.modules.includes(name)).map((genre) => genre.element);
  const rule = (each) => {
    const traits = [`priority ${each.priority}`, each.hel && "a HEL path", each.hosts.length > 0 && `only on ${each.hosts.join(", ")}`];
    return h("section", h("h3", h("code", each.name), h("span.quiet", ` ${traits.filter(Boolean).join(", ")}`)), source(each.source), h("pre", each.match.trim().replace(/\n\s+/g, "\n  ")));
  };
  return [
    h("h1", element, h("span.quiet", ` ${role}`)),
    h("p", description),
    h("p.quiet", `In ${owners.length === genres.length ? "all genres" : owners.join(", ")}.`),
    fields.length > 0 && [h("h2", "Fields"), h("div.pills", fields.map((each) => pill(each, "span.field")))],
    rules.length > 0 && [h("h2", "Rules"), rules.map(rule)],
  ];
}
