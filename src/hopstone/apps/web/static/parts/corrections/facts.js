// Telling Hopstone that a fact is right, is wrong, should read otherwise, or was missed.

import { post } from "../../api.js";
import { button, h } from "../../dom.js";
import { refresh } from "../../router.js";
import { periodInWords } from "../../wording.js";
import { dialog } from "../dialog.js";
import { ends, isLoose, proof, quotes, statement } from "../evidence.js";
import { choice, labelled, menu, textField } from "../forms.js";
import { nameField } from "../names.js";
import { STATUSES } from "../qualifiers.js";
import { decide } from "./undoing.js";

/** The requests that reject or confirm a fact: one for each document, and only as far as its quotes reach there. */
export function judgement(verb, fact) {
  const [head, tail] = ends(fact);
  return [...Map.groupBy(fact.evidence, ({ document }) => document)].map(([document, quotes]) => {
    const [start, end] = [Math.min(...quotes.map(({ start }) => start)), Math.max(...quotes.map(({ end }) => end))];
    return () => post(`facts/${verb}`, { head: head.id, label: fact.label, tail: tail.id, document, start, end });
  });
}

export function corrector(fact) {
  const label = `Correct: ${ends(fact)
    .map(({ name }) => name)
    .join(` ${fact.label} `)}`;
  return !isLoose(fact) && button(".plain", "Correct…", () => correct(fact), { "aria-label": label });
}

function correct(fact) {
  const fields = factFields(fact);
  const verdict = choice("What to do", [
    ["reject", "Take it away: the quote does not say so"],
    ["confirm", "Confirm it: the quote does say so"],
    ["reword", "Change it", fields.element],
  ]);
  const enable = () => (fields.element.disabled = fields.element.hidden = verdict.value() !== "reword");
  verdict.element.addEventListener("change", enable);
  enable();

  async function act() {
    if (verdict.value() === "reword")
      await decide("Changed.", judgement("reject", fact), await fields.addition(fact.evidence[0]));
    else await decide(verdict.value() === "reject" ? "Taken away." : "Confirmed.", judgement(verdict.value(), fact));
    refresh();
  }
  dialog("Correct this fact", [statement(fact), proof(fact), verdict.element], { action: "Save", act });
}

export function addFact(quote, head) {
  const fields = factFields({ head, label: "", status: "asserted" });
  async function act() {
    await decide("Added.", await fields.addition(quote));
    refresh();
  }
  dialog("Add a fact", [quotes([quote]), fields.element], { action: "Add", act });
}

/** `addition` gives the request that adds what the fields say, on the word of a quote. */
function factFields(fact) {
  const [head, tail] = ends(fact).map((entity, at) =>
    nameField(at ? "Whom or what" : "Who or what", { initial: entity }),
  );
  const label = textField({ value: fact.label, required: true, placeholder: "spouse, occupation, sold" });
  const status = menu(STATUSES, fact.status);
  const time = textField({ value: fact.time && periodInWords(fact.time), placeholder: "1851 to 1860" });
  const element = h(
    "fieldset.fields",
    head.element,
    labelled("Relation", label),
    tail.element,
    labelled("Status", status),
    labelled("When", time),
  );

  async function addition({ document, start, end }) {
    const asTyped = (error) => (error.error === "unknown_name" ? tail.value() : Promise.reject(error)); // "baker", "1851"
    const stated = { head: await head.one(), label: label.value.trim(), tail: await tail.one().catch(asTyped) };
    return () =>
      post("facts", { ...stated, document, start, end, status: status.value, time: time.value.trim() || null });
  }
  return { element, addition };
}
