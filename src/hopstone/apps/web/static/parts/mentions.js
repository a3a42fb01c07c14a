// Every sentence that mentions an entity, document by document, with the words that do it marked.

import { placeAddress } from "../addresses.js";
import { button, h } from "../dom.js";
import { reassign } from "./corrections/identity.js";
import { withMarks } from "./evidence.js";
import { isNamed } from "./text.js";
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
    const change = reassign.bind(null, together, entity);
    const corrector =
      isNamed(entity) && button(".plain", "Correct…", change, { "aria-label": `Correct “${mention.text}”` });
    sentences.append(h("p", h("a", { href: placeAddress(mention.quote) }, withMarks(together)), corrector));
  }

  function addPage(items, page) {
    items.forEach(add);
    counted(page.total);
  }

  return paged("mentions", { entity: entity.id }, { list, add: addPage, empty: "No mentions.", limit: 24 });
}
