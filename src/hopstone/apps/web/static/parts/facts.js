// What the documents state of an entity. A fact that several state is one line, with all of their sentences.

import { button, h, put } from "../dom.js";
import { count, nameOf, percent } from "../wording.js";
import { entityLink, proof } from "./evidence.js";
import { paged } from "./waiting.js";

const MUTUAL = new Set(["spouse", "sibling", "unmarried partner"]); // stated both ways, and shown once
const SURE = 0.6;

export function facts(entity) {
  const list = h("ul.facts");
  const lines = new Map();
  let last;

  function add(fact) {
    const isOwn = fact.head.id === entity.id;
    const other = isOwn ? fact.tail : fact.head;
    const key = JSON.stringify([fact.label, other.id, isOwn || MUTUAL.has(fact.label)]);
    if (!lines.has(key)) {
      if (!isOwn && last?.isOwn !== false) list.append(h("li.divider", "Stated of others"));
      const isRepeat = isOwn && last?.label === fact.label;
      last = { isOwn, label: fact.label, ...line(isOwn ? own(fact, isRepeat) : others(fact)) };
      lines.set(key, last);
      list.append(last.element);
    }
    lines.get(key).prove(fact);
  }

  const empty = "No fact was found. The mentions below may still say much.";
  return paged("facts", { entity: entity.id }, { list, add: (items) => items.forEach(add), empty, limit: 25 });
}

const own = (fact, isRepeat) => [
  h(isRepeat ? "span.label.repeat" : "span.label", fact.label),
  h("span.value", entityLink(fact.tail)),
];
const others = (fact) =>
  h("span.whole", h("span.value", entityLink(fact.head)), " ", h("span.label", `${fact.label} → ${nameOf(fact.tail)}`));

function line(content) {
  const stated = [];
  const places = new Set();
  const confidence = () => Math.max(...stated.map((fact) => fact.confidence));
  const sentences = h("div.sentences", { hidden: true });
  const toggle = button(
    ".plain",
    "",
    () => {
      sentences.hidden = !sentences.hidden;
      toggle.ariaExpanded = String(!sentences.hidden);
      put(sentences, stated.map(proof), h("p.quiet", `Confidence ${percent(confidence())}`));
    },
    { "aria-expanded": "false" },
  );

  function prove(fact) {
    const evidence = fact.evidence.filter(({ document, start }) => !places.has(`${start} ${document}`));
    evidence.forEach(({ document, start }) => places.add(`${start} ${document}`));
    stated.push({ ...fact, evidence });
    put(toggle, confidence() < SURE && h("span.doubt", "unsure "), count(places.size, "quote"));
  }

  return { element: h("li", content, toggle, sentences), prove };
}
