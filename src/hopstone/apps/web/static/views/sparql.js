// SPARQL: an editor, with examples and a table of results.

import { address, entityAddress } from "../addresses.js";
import { request } from "../api.js";
import { button, h } from "../dom.js";
import { EXAMPLES } from "../parts/examples.js";
import { asking } from "../parts/forms.js";
import { download } from "../parts/keeping.js";
import { later, notify, problem } from "../parts/waiting.js";
import { go } from "../router.js";
import { count } from "../wording.js";

const AT_ONCE = 200; // rows

export default function sparql({ query }, setTitle) {
  setTitle("SPARQL");
  const text = query ?? Object.values(EXAMPLES)[0];
  const editor = h(
    "textarea.editor",
    { id: "query", "aria-label": "Query", spellcheck: "false", wrap: "off", required: true },
    text,
  );
  const submit = () => go(address("sparql", { query: editor.value }));
  editor.rows = Math.min(Math.max(text.split("\n").length + 1, 8), 24);
  editor.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit());

  function failed(error) {
    if (error.line) {
      const at = editor.value
        .split("\n")
        .slice(0, error.line - 1)
        .reduce((sum, line) => sum + line.length + 1, (error.column ?? 1) - 1);
      editor.focus();
      editor.setSelectionRange(at, at + 1);
    }
    return problem(error);
  }

  const examples = Object.entries(EXAMPLES).map(([title, each]) =>
    h("li", h("a", { href: address("sparql", { query: each }), "aria-current": each === text && "true" }, title)),
  );
  const actions = h(
    "p.actions",
    h("button.primary", "Run"),
    h("span.quiet", "or Ctrl+Enter. The usual prefixes need no declaring."),
  );
  return h(
    "div.wide",
    h("h1", "SPARQL"),
    h(
      "div.workbench",
      asking(submit, editor, actions),
      h("nav", { "aria-label": "Examples" }, h("h2", "Examples"), h("ul", examples)),
    ),
    query &&
      later(() => results(query), {
        saying: "Running. The first query after a change brings the RDF up to date, which can take minutes",
        failed,
      }),
  );
}

const run = (body, Accept) =>
  request("sparql", { method: "POST", headers: { "Content-Type": "application/sparql-query", Accept }, body });

async function results(query) {
  const response = await run(query, "application/sparql-results+json");
  const [found, prefixes] = await Promise.all([
    response.json(),
    request("static/prefixes.json").then((each) => each.json()),
  ]);
  const note =
    response.headers.has("Hopstone-Note") && h("p.note", decodeURIComponent(response.headers.get("Hopstone-Note")));
  if ("boolean" in found) return h("div.card", { role: "status" }, h("p.verdict", found.boolean ? "Yes" : "No"), note);

  const [names, rows, body] = [found.head.vars, found.results.bindings, h("tbody")];
  const row = (bound) =>
    h(
      "tr",
      names.map((name) => h("td", bound[name] && cell(bound[name], prefixes))),
    );
  const more = button("", "Show more", showMore);
  function showMore() {
    body.append(...rows.slice(body.children.length, body.children.length + AT_ONCE).map(row));
    more.hidden = body.children.length === rows.length;
  }
  const save = () =>
    run(query, "text/csv").then(
      async (csv) => download(new Blob(["\ufeff", await csv.blob()]), "results.csv"),
      (error) => notify(error.message),
    );
  const tally =
    count(rows.length, "row") +
    (response.headers.has("Hopstone-Truncated") ? ", which is the server’s limit: there are more" : "");

  showMore();
  const table = h(
    "table",
    h(
      "thead",
      h(
        "tr",
        names.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    body,
  );
  return [
    h("div.toolbar", h("span.quiet", { role: "status" }, tally), button("", "Download CSV", save)),
    note,
    rows.length > 0 && h("div.card.results", { tabindex: 0 }, table),
    h("p.more", more),
  ];
}

function cell({ type, value }, prefixes) {
  if (type !== "uri") return type === "bnode" ? `_:${value}` : String(value);
  const [prefix, iri] =
    Object.entries(prefixes)
      .filter(([, each]) => value.startsWith(each))
      .sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  const short = h("code", { title: value }, prefix ? `${prefix}:${value.slice(iri.length)}` : value);
  return prefix === "entity" ? h("a", { href: entityAddress({ id: value.slice(iri.length) }) }, short) : short;
}
