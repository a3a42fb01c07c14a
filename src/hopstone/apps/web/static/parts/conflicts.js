// Assertions that cannot all hold, side by side.

import { h } from "../dom.js";
import { statement } from "./evidence.js";
import { grounds } from "./facts.js";
import { paged } from "./waiting.js";

/** `more` gives whatever else belongs under a fact, from the fact and its place. */
export const sideBySide = (facts, more) =>
  h(
    "div.sides",
    facts.map((fact, at) => h("div", statement(fact), grounds(fact), more?.(fact, at))),
  );

export const disagreement = ({ facts }) => h("li.card", sideBySide(facts));

export function conflicts(entity) {
  const list = h("ul.conflicts");
  const add = (items) => list.append(...items.map(disagreement));
  return paged(
    "conflicts",
    { entity: entity.id },
    { list, add, heading: h("h2", "Where the sources disagree"), limit: 5 },
  );
}
