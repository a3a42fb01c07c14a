// An entity's dated sentences, earliest first.

import { placeAddress } from "../addresses.js";
import { h } from "../dom.js";
import { dateParts } from "../wording.js";
import { quoteNaming } from "./evidence.js";
import { qualifiers } from "./qualifiers.js";
import { paged } from "./waiting.js";

/** Gives the `list`, and `add` to put events in it. */
export function eventList(entity) {
  const list = h("ol.timeline");
  let last;

  function add({ date, label, quote, status, source, time }) {
    const span = time?.start === time?.end ? null : time; // a single date is in the margin already
    const correct = h("a.quiet.correct", { href: `${placeAddress(quote)}&panel=reading` }, "Correct…");
    const [year, day] = dateParts(date);
    if (date !== last) list.append(h("li", h("time", { datetime: date }, h("b", year), day), h("div")));
    last = date;
    list.lastChild.lastChild.append(
      h("div", h("p.label", label, qualifiers({ status, source, time: span })), quoteNaming(quote, entity), correct),
    );
  }

  return { list, add: (events) => events.forEach(add) };
}

export function timeline(entity) {
  const empty = "Nothing that is said of this name has a date.";
  return paged("timeline", { entity: entity.id, status: "all" }, { ...eventList(entity), empty, limit: 8 });
}
