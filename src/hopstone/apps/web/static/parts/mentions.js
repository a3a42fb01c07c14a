// Every sentence that mentions an entity, document by document, with the words that do it marked.

import { placeAddress } from "../addresses.js";
import { h } from "../dom.js";
import { slicer } from "../wording.js";
import { documentName } from "./titles.js";
import { paged } from "./waiting.js";

/** `counted` is told how many mentions there are in all. */
export function mentions(entity, counted) {
  const list = h("ol.mentions");
  let together = [];

  function add(mention) {
    const { document, start } = mention.quote;
    const last = together[0]?.quote;
    if (last?.document !== document)
      list.append(h("li", h("a", { href: placeAddress({ document }) }, documentName(document)), h("div")));
    const sentences = list.lastChild.lastChild;
    if (last?.document === document && last.start === start) sentences.lastChild.remove();
    else together = [];
    together.push(mention);
    sentences.append(h("a", { href: placeAddress(mention.quote) }, withMarks(together)));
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
