// Telling Hopstone that two entities are one, or that one is two.

import { entityAddress } from "../addresses.js";
import { Problem, post } from "../api.js";
import { h } from "../dom.js";
import { go } from "../router.js";
import { dialog } from "./dialog.js";
import { nameField } from "./names.js";
import { notify, paged } from "./waiting.js";

export function merge(entity) {
  const other = nameField("The same as", { except: entity.id });
  const explanation = h(
    "p",
    "Their mentions and facts will be put together. No document is changed, and you can undo it.",
  );
  const act = async () => arrive(await post("merge", { entity: entity.id, other: other.value() }), "Merged.");
  dialog(`Merge ${entity.name}`, [explanation, other.element], { action: "Merge", act });
}

export function split(entity) {
  const list = h("ul.choices");
  const choice = ({ id, title, opening }) =>
    h(
      "li",
      h("label", h("input", { type: "checkbox", value: id }), h("span.file", title ?? id), h("span.sample", opening)),
    );
  const choices = paged(
    "documents",
    { entity: entity.id },
    { list, add: (items) => list.append(...items.map(choice)), empty: "" },
  );
  const explanation = h(
    "p",
    "Tick the documents that mean someone or something else. They will get an entity of their own, and you can undo it.",
  );

  async function act() {
    const documents = [...list.querySelectorAll(":checked")].map(({ value }) => value);
    if (!documents.length) throw new Problem({ error: "invalid", message: "Tick at least one document." });
    arrive(await post("split", { entity: entity.id, documents }), "Split. This is the new entity.");
  }
  dialog(`Split ${entity.name}`, [explanation, h("div.scrolling", choices)], { action: "Split", act });
}

function arrive(entity, message) {
  go(entityAddress(entity));
  notify(message);
}
