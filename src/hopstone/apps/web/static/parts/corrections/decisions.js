// The decisions that are in force, each of which can be undone.

import { entityAddress } from "../../addresses.js";
import { button, h } from "../../dom.js";
import { go, refresh } from "../../router.js";
import { count, listed } from "../../wording.js";
import { notify, paged } from "../waiting.js";
import { undo } from "./undoing.js";

const OF_FACTS = { "fact rejection": "Took away", "fact confirmation": "Confirmed", "fact addition": "Added" };

/** Those that bear on an entity, or all of them. They have the numbers by which the server's messages know them. */
export function decisions(entity) {
  async function takeBack({ target }, id) {
    target.disabled = true;
    try {
      const { entities } = await undo([id]);
      if (entity && entities.length && !entities.includes(entity.id)) go(entityAddress({ id: entities[0] }));
      else refresh();
      notify("Undone.");
    } catch (error) {
      target.disabled = false;
      notify(error.message);
    }
  }

  const line = (decision) =>
    h(
      "li",
      h("span", h("b", `Decision ${decision.id}. `), told(decision)),
      button("", "Undo", (event) => takeBack(event, decision.id), { "aria-label": `Undo decision ${decision.id}` }),
    );
  const list = h("ul.decisions");
  const add = (items) => list.append(...items.map(line));
  return paged("decisions", { entity: entity?.id }, { list, add, heading: h("h2", "Your corrections"), limit: 10 });
}

function told({ kind, names, documents }) {
  const where = documents.length > 3 ? count(documents.length, "document") : listed(documents);
  if (!names.length) return `A ${kind} whose documents are no longer in the collection.`;
  if (kind in OF_FACTS) return `${OF_FACTS[kind]} “${names[0]} — ${names[1]} → ${names[2]}”${where && ` in ${where}`}.`;
  if (kind === "merge") return `Merged ${listed(names)}.`;
  if (kind === "confirmation") return `Confirmed ${names[0]}.`;
  if (kind === "distinction") return `Told apart ${listed(names)}.`;
  if (kind === "reassignment") {
    if (!documents.length) return `Gave ${names[0]} a mention that is no longer found.`;
    return `Gave “${names.at(-1)}” in ${where} to ${names.length > 1 ? names[0] : "an entity of its own"}.`;
  }
  return `Split ${names[0]} in ${where} from the rest.`;
}
