// The names in a whole document, by kind, the most mentioned first.

import { entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { number } from "../wording.js";
import { later } from "./waiting.js";

const KINDS = { person: "People", place: "Places", organization: "Organizations" };
const OTHERS = "Other names";
const AT_FIRST = 20;

export function index(document) {
  async function load() {
    const kinds = Object.groupBy(
      (await get("index", { document })).items,
      ({ entity }) => KINDS[entity.type] ?? OTHERS,
    );
    return [...Object.values(KINDS), OTHERS].map((title) => kinds[title] && [h("h2", title), list(kinds[title])]);
  }
  return h("aside.index", { "aria-label": "Names in this document" }, later(load));
}

function list(entries) {
  const line = ({ entity, mentions }) =>
    h("li", h("a", { href: entityAddress(entity), "data-entity": entity.id }, entity.name), h("span.quiet", mentions));
  const [first, rest] = [entries.slice(0, AT_FIRST), entries.slice(AT_FIRST)];
  return [
    h("ul", first.map(line)),
    rest.length > 0 && h("details", h("summary", `${number(rest.length)} more`), h("ul", rest.map(line))),
  ];
}
