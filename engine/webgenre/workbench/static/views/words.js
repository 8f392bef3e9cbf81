// Frequencies, keywords and the concordance. The address holds the whole question, and a word leads to its lines.

import { counted, field, h, number, problem, select } from "../dom.js";
import { live } from "../live.js";
import { offsetIn, paged, pager } from "../parts.js";
import { address, get } from "../server.js";

const SIZE = 50;
const FILTERS = ["genre", "module", "language", "host", "sample", "distinct"];
const COUNTING = ["by", "ngram"];
const AGAINST = ["against_genre", "against_module", "against_sample"];
const UNITS = [["", "forms"], ["lemma", "lemmas"], ["exact", "forms with case"]];
const LENGTHS = [["", "1 word"], ...[2, 3, 4, 5].map((length) => [String(length), `${length} words`])];
const ORDERS = [["", "page"], ["left", "left context"], "keyword", ["right", "right context"]];

const decimal = (value, digits) => value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const SPREAD = { Count: (row) => number(row.count), "Per million": (row) => decimal(row.per_million, 0), Pages: (row) => number(row.pages), Hosts: (row) => number(row.hosts) };
const KEYNESS = { ...SPREAD, "In the reference": (row) => number(row.reference_count), "Log-likelihood": (row) => decimal(row.log_likelihood, 1), "Log ratio": (row) => decimal(row.log_ratio, 2) };

/** @param {URLSearchParams} query */
export async function frequencies(query) {
  const view = await question("frequencies", query, COUNTING);
  return [view.form(view.filters, view.counting), await view.answer((found) => table(found, view.asked, SPREAD, "Per million"))];
}

/** @param {URLSearchParams} query */
export async function keywords(query) {
  const view = await question("keywords", query, [...COUNTING, ...AGAINST]);
  const against = [view.choice("against_genre", "Against genre", "the rest"), view.choice("against_module", "Against module", "the same"), view.choice("against_sample", "Against sample", "none")];
  const legend = [h("span.key"), "selection ", h("span.key.reference"), "reference, per million"];
  const isAsked = FILTERS.some((name) => name !== "distinct" && view.asked[name]);
  const invitation = h("p.empty", "Choose a genre or a module, to see the words that set it apart from the rest.");
  return [view.form(view.filters, [against, view.counting]), isAsked ? await view.answer((found) => table(found, view.asked, KEYNESS, legend)) : invitation];
}

/** @param {URLSearchParams} query */
export async function concordance(query) {
  const view = await question("concordance", query, ["q", "sort"]);
  const words = field("Words", h("input", { type: "search", name: "q", value: view.asked.q, placeholder: "A word or phrase in any form, Wild*card, one OR other" }));
  words.classList.add("wide");
  const order = field("Sorted by", select({ name: "sort", value: view.asked.sort }, ORDERS));
  return [view.form([words, order], view.filters), view.asked.q && (await view.answer(lines))];
}

/** The controls that the three parts share, and their way to the server. `own` are the part's further parameters. */
async function question(part, query, own) {
  const asked = Object.fromEntries([...FILTERS, ...own].map((name) => [name, query.get(name) ?? ""]));
  const hrefOf = (values) => address(`#/corpus/${part}`, values);
  const choices = await get("/ui/words/choices");
  const choice = (name, label, none) => {
    const values = [...new Set([...choices[name.replace("against_", "")], asked[name]])].filter(Boolean);
    return values.length > 0 && field(label, select({ name, value: asked[name] }, [["", none], ...values]));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = hrefOf(Object.fromEntries(new FormData(event.currentTarget)));
  };
  const ask = () => paged(offsetIn(query), SIZE, (offset) => get(`/ui/words/${part}`, { ...asked, offset, limit: SIZE })).catch(({ message }) => ({ error: message }));
  return {
    asked,
    choice,
    filters: [
      choice("genre", "Genre", "all"),
      choice("module", "Module", "main text"),
      choice("language", "Language", "all"),
      field("Host", h("input", { name: "host", value: asked.host, placeholder: "all" })),
      choice("sample", "Sample", "none"),
      field("Near-duplicates", select({ name: "distinct", value: asked.distinct }, [["", "all"], ["true", "one of each"]])),
    ],
    counting: [field("Count", select({ name: "by", value: asked.by ?? "" }, UNITS)), field("Length", select({ name: "ngram", value: asked.ngram ?? "" }, LENGTHS))],
    form: (first, second) => h("form.card.question", { onsubmit }, h("div.fields", first), h("div.fields", second, h("button.primary", "Show"))),
    answer: (show) => live(h("div.contents"), ask, (found) => (found.error ? problem(found.error) : [show(found), pager(found.offset, SIZE, found.total, (offset) => hrefOf({ ...asked, offset }))])),
  };
}

function table({ rows, total, all, notes }, asked, columns, legend) {
  const filters = Object.fromEntries(FILTERS.map((name) => [name, asked[name]]));
  const longest = Math.max(...rows.map((row) => row.per_million));
  const bar = (value, kind = "") => value !== undefined && h(`div.length.${kind}`, { "--share": `${(100 * value) / longest}%`, title: `${decimal(value, 0)} per million` });
  const line = (row) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("a", { href: address("#/corpus/concordance", { q: `${asked.by || "form"}:"${row.word}"`, ...filters }), title: row.word }, row.word)),
      h("td.bars", bar(row.per_million), bar(row.reference_per_million, "reference")),
      Object.values(columns).map((cell) => h("td", cell(row))),
    );
  const head = h("tr", h("th", "Word"), h("th.bars", legend), Object.keys(columns).map((name) => h("th", name)));
  return [
    h("div.quiet", notes.map((note) => h("p", note)), all > total && h("p", `These are the first ${number(total)} of ${number(all)} rows. The command line gives all.`)),
    rows.length > 0 ? h("div.card.sideways", h("table.counts-of-words", h("thead", head), h("tbody", rows.map(line)))) : h("p.empty", "No word is listed."),
  ];
}

function lines({ lines, total, pages }) {
  const line = ({ id, title, url, source, genre, left, keyword, right }) =>
    h("tr", h("td.before", h("div", h("span", left))), h("td.after", h("mark", keyword), right), h("td", h("a", { href: `#/page/${id}`, title: url ?? source }, title ?? url ?? source)), h("td.quiet", genre));
  return [h("b.total", `${counted(total, "occurrence")} on ${counted(pages, "page")}`), lines.length > 0 && h("div.card.sideways", h("table.concordance", h("tbody", lines.map(line))))];
}
