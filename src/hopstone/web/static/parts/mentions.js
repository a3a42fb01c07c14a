// Every sentence that mentions an entity, with the words that do it marked.

import { h } from "../dom.js";
import { slicer } from "../wording.js";
import { quote } from "./evidence.js";
import { paged } from "./waiting.js";

/** `counted` is told how many mentions there are in all. */
export function mentions(entity, counted) {
  const list = h("ol.mentions");
  let together = [];

  function add(mention) {
    const { document, start } = mention.quote;
    if (together[0]?.quote.document === document && together[0].quote.start === start) list.lastChild.remove();
    else together = [];
    together.push(mention);
    list.append(h("li", quote(mention.quote, withMarks(together))));
  }

  function addPage(items, page) {
    items.forEach(add);
    counted(page.total);
  }

  return paged("mentions", { entity: entity.id }, { list, add: addPage, empty: "No mentions.", limit: 24 });
}

function withMarks(together) {
  const { text, start } = together[0].quote;
  const slice = slicer(text, start);
  const pieces = [];
  let at = start;
  for (const mention of together) {
    if (mention.start < at) continue;
    pieces.push(slice(at, mention.start), h("mark", mention.text));
    at = mention.end;
  }
  return [...pieces, slice(at)];
}
