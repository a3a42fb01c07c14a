// Telling Hopstone that two entities are one, that one is two, or that a mention is of someone else.

import { entityAddress } from "../../addresses.js";
import { Problem, post } from "../../api.js";
import { h } from "../../dom.js";
import { go, refresh } from "../../router.js";
import { dialog } from "../dialog.js";
import { withMarks } from "../evidence.js";
import { choice } from "../forms.js";
import { nameField } from "../names.js";
import { paged } from "../waiting.js";
import { decide } from "./undoing.js";

export function merge(entity) {
  const other = nameField("The same as", { except: entity.id });
  const explanation = h(
    "p",
    "Their mentions and facts will be put together. No document is changed, and you can undo it.",
  );
  async function act() {
    const id = await other.one();
    await decide("Merged.", () => post("merge", { entity: entity.id, other: id }));
    refresh(); // an id still leads to its entity
  }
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
    go(
      entityAddress(
        await decide("Split. This is the new entity.", () => post("split", { entity: entity.id, documents })),
      ),
    );
  }
  dialog(`Split ${entity.name}`, [explanation, h("div.scrolling", choices)], { action: "Split", act });
}

/** `mentions` are those that one sentence has of the entity. The user picks one, if there are several. */
export function reassign(mentions, entity) {
  const which = choice(
    "Which words",
    mentions.map(({ text }, at) => [at, `“${text}”`]),
  );
  const other = nameField("Who or what is meant", { except: entity.id, required: false });
  const explanation = h(
    "p.quiet",
    "Leave it empty for someone or something new. The facts that rest on the words go with them.",
  );

  async function act() {
    const [{ start, end, quote }, id] = [mentions[which.value()], await other.one()];
    await decide("Corrected.", () => post("reassign", { document: quote.document, start, end, entity: id || null }));
    refresh();
  }
  const title =
    mentions.length > 1 ? `Which of these is not ${entity.name}?` : `“${mentions[0].text}” is not ${entity.name}`;
  const sentence = h("p.sample", withMarks(mentions));
  dialog(title, [sentence, mentions.length > 1 && which.element, other.element, explanation], {
    action: "Correct",
    act,
  });
}
