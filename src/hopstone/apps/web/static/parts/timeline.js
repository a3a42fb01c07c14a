// An entity's dated sentences, earliest first.

import { h } from "../dom.js";
import { dateParts } from "../wording.js";
import { quoteNaming } from "./evidence.js";
import { paged } from "./waiting.js";

export function timeline(entity) {
  const list = h("ol.timeline");
  let last;

  function add({ date, label, quote }) {
    const [year, day] = dateParts(date);
    if (date !== last) list.append(h("li", h("time", { datetime: date }, h("b", year), day), h("div")));
    last = date;
    list.lastChild.lastChild.append(h("div", label && h("p.label", label), quoteNaming(quote, entity)));
  }

  const empty = "No sentence has both this name and a date.";
  return paged("timeline", { entity: entity.id }, { list, add: (items) => items.forEach(add), empty, limit: 8 });
}
