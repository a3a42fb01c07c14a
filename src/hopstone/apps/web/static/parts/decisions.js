// The decisions about identity that are in force, each of which can be undone.

import { entityAddress } from "../addresses.js";
import { get, remove } from "../api.js";
import { button, h } from "../dom.js";
import { go, refresh } from "../router.js";
import { count, listed } from "../wording.js";
import { later, notify } from "./waiting.js";

/** Those that bear on an entity, or all of them. */
export function decisions(entity) {
  async function undo({ target }, id) {
    target.disabled = true;
    try {
      const { entities } = await remove(`decisions/${id}`);
      if (entity && entities.length) go(entityAddress({ id: entities.includes(entity.id) ? entity.id : entities[0] }));
      else refresh();
      notify("Undone.");
    } catch (error) {
      target.disabled = false;
      notify(error.message);
    }
  }

  return later(async () => {
    const { items } = await get("decisions", { entity: entity?.id, limit: 500 });
    const line = (decision) =>
      h(
        "li",
        h("span", told(decision)),
        button("", "Undo", (event) => undo(event, decision.id)),
      );
    return items.length > 0 && [h("h2", "Your corrections"), h("ul.decisions", items.map(line))];
  });
}

function told({ kind, names, documents }) {
  if (!names.length) return `A ${kind} whose documents are no longer in the collection.`;
  if (kind === "merge") return `Merged ${listed(names)}.`;
  if (kind === "confirmation") return `Confirmed ${names[0]}.`;
  if (kind === "distinction") return `Told apart ${listed(names)}.`;
  if (kind === "reassignment") {
    if (!documents.length) return `Gave ${names[0]} a mention that is no longer found.`;
    return `Gave “${names.at(-1)}” in ${listed(documents)} to ${names.length > 1 ? names[0] : "an entity of its own"}.`;
  }
  return `Split ${names[0]} in ${documents.length > 3 ? count(documents.length, "document") : listed(documents)} from the rest.`;
}
