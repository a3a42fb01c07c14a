// Table: a register, to be sorted and filtered.

import { address, entityAddress, placeAddress } from "../addresses.js";
import { get } from "../api.js";
import { button, h, put } from "../dom.js";
import { debounced } from "../parts/forms.js";
import { later, paged } from "../parts/waiting.js";
import { amend } from "../router.js";
import { count } from "../wording.js";

const PROSE = 40; // characters, beyond which a cell is given more room

export default function table({ source, number = 0, containing = "", sort, descending }, setTitle) {
  setTitle(source);
  const wanted = { containing, sort, descending: descending === "true" || null };
  const [listing, tally] = [h("div"), h("span.quiet", { role: "status" })];

  async function load() {
    const { columns, tables } = await get("table", { source, number, limit: 1 });
    const head = h("thead", h("tr", columns.map(heading), h("th", { scope: "col" }, h("span.unseen", "Source"))));
    const label = "Filter the rows";
    const oninput = debounced(() => change({ containing: filter.value.trim() }), 200);
    const filter = h("input", {
      type: "search",
      value: containing,
      "aria-label": label,
      placeholder: "Words, or column: words",
      oninput,
    });
    let turn = 0; // a reply to any earlier turn is stale

    function heading(name) {
      const press = () => change({ sort: name, descending: (wanted.sort === name && !wanted.descending) || null });
      return h("th", { scope: "col", abbr: name }, button(".plain", name, press));
    }

    function change(changes) {
      amend(Object.assign(wanted, changes));
      fill();
    }

    function fill() {
      const [body, mine] = [h("tbody"), ++turn];
      for (const cell of head.querySelectorAll("[abbr]"))
        cell.ariaSort = cell.abbr !== wanted.sort ? null : wanted.descending ? "descending" : "ascending";
      const add = (rows, { total }) => {
        if (mine !== turn) return;
        body.append(...rows.map(row));
        put(tally, count(total, "row"));
        grid.tBodies[0].replaceWith(body);
      };
      const from = async (parameters) => (await get("table", parameters)).rows;
      put(listing, paged(from, { source, number, ...wanted }, { add, limit: 50 }));
    }

    const grid = h("table", head, h("tbody"));
    const other = (_, at) =>
      h(
        "a.chip",
        { href: address("table", { source, number: at }), "aria-current": at === +number && "true" },
        `Table ${at + 1}`,
      );
    fill();
    return [
      tables > 1 && h("nav.chips", { "aria-label": "Tables" }, Array.from({ length: tables }, other)),
      h("div.toolbar", tally, filter),
      h("div.card.results.register", { tabindex: 0, role: "region", "aria-label": "Rows" }, grid),
      listing,
    ];
  }
  return h("div.wide", h("p.kind", "Register"), h("h1", source), later(load));
}

/** The cell that names whom the row is about leads to them. */
function row({ cells, entity, quote }) {
  const named = entity
    ? cells.findIndex((text) => text && [entity.name, ...entity.aliases].some((name) => name.includes(text)))
    : -1;
  const cell = (text, at) =>
    h(text.length > PROSE ? "td.prose" : "td", at === named ? h("a", { href: entityAddress(entity) }, text) : text);
  return h(
    "tr",
    cells.map(cell),
    h("td", h("a.quiet", { href: placeAddress(quote), title: quote.citation?.note }, "Source")),
  );
}
