// What the documents say of an entity. A fact that several say alike is one line, with all of their sentences.

import { button, h, put } from "../dom.js";
import { count, nameOf, percent } from "../wording.js";
import { corrector } from "./corrections/facts.js";
import { entityLink, proof } from "./evidence.js";
import { qualifiers } from "./qualifiers.js";
import { paged } from "./waiting.js";

const MUTUAL = new Set(["spouse", "sibling", "unmarried partner"]); // stated both ways, and shown once
const SURE = 0.7; // as in the review queue

/** Gives the `list`, and `add` to put facts in it. */
export function factList(entity) {
  const list = h("ul.facts");
  const lines = new Map();
  let last;

  function add(fact) {
    const isOwn = fact.head.id === entity.id;
    const other = isOwn ? fact.tail : fact.head;
    const key = JSON.stringify([
      fact.label,
      other.id,
      isOwn || MUTUAL.has(fact.label),
      fact.status,
      fact.source?.id,
      fact.time,
    ]);
    if (!lines.has(key)) {
      if (!isOwn && last?.isOwn !== false) list.append(h("li.divider", "Stated of others"));
      const isRepeat = isOwn && last?.label === fact.label;
      last = { isOwn, label: fact.label, ...line(isOwn ? own(fact, isRepeat) : others(fact)) };
      lines.set(key, last);
      list.append(last.element);
    }
    lines.get(key).prove(fact);
  }

  return { list, add: (facts) => facts.forEach(add) };
}

export function facts(entity, scope) {
  const empty = "No fact was found. The mentions below may still say much.";
  const parameters = { entity: entity.id, status: "all", ...scope };
  return paged("facts", parameters, { ...factList(entity), empty, limit: 25 });
}

const own = (fact, isRepeat) => [
  h(isRepeat ? "span.label.repeat" : "span.label", fact.label),
  h("span.value", entityLink(fact.tail), qualifiers(fact)),
];
const others = (fact) =>
  h(
    "span.whole",
    h("span.value", entityLink(fact.head)),
    " ",
    h("span.label", `${fact.label} → ${nameOf(fact.tail)}`),
    qualifiers(fact),
  );

/** A fact's quotes, its confidence, and the way to correct it. */
export const grounds = (fact) => [
  proof(fact),
  h("p.quiet.grounds", `Confidence ${percent(fact.confidence)} `, corrector(fact)),
];

function line(content) {
  const stated = [];
  const places = new Set();
  const sentences = h("div.sentences", { hidden: true });
  const toggle = button(
    ".plain",
    "",
    () => {
      sentences.hidden = !sentences.hidden;
      toggle.ariaExpanded = String(!sentences.hidden);
      put(sentences, stated.filter(({ evidence }) => evidence.length).map(grounds));
    },
    { "aria-expanded": "false" },
  );

  function prove(fact) {
    const evidence = fact.evidence.filter(({ document, start }) => !places.has(`${start} ${document}`));
    evidence.forEach(({ document, start }) => places.add(`${start} ${document}`));
    stated.push({ ...fact, evidence });
    const isUnsure = stated.every(({ confidence }) => confidence < SURE);
    put(toggle, isUnsure && h("span.doubt", "unsure "), count(places.size, "quote"));
  }

  return { element: h("li", content, toggle, sentences), prove };
}
