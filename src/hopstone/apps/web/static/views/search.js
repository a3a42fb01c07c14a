// Search: the passages that bear on some words.

import { h } from "../dom.js";
import { hit } from "../parts/evidence.js";
import { queryForm } from "../parts/forms.js";
import { asked, scopeFields, scopeOf } from "../parts/scope.js";
import { paged } from "../parts/waiting.js";

export default function search({ q, ...others }, setTitle) {
  const scope = scopeOf(others);
  setTitle(q || "Search");
  const form = queryForm("search", { q }, scopeFields(scope), {
    label: "Words to search for",
    placeholder: "Words, a name or a topic",
    action: "Search",
  });
  if (!q) {
    const lead = h("p.lead", "Find passages by their words and by their meaning.");
    return h("div.column.start", h("header.opening", h("h1", "Search"), lead), form, syntax());
  }
  const list = h("ol.hits");
  const add = (hits) => list.append(...hits.map((each) => hit(each, q)));
  return h(
    "div.column",
    h("h1.unseen", "Search"),
    form,
    asked(`Passages for ${q}`, scope),
    paged("search", { q, ...scope }, { list, add, empty: "No passages found.", limit: 10 }),
  );
}

const SYNTAX = {
  '"very words"': "as they stand",
  "-word": "without it",
  "one OR other": "either",
  "engrav*": "any ending",
};
const syntax = () =>
  h(
    "p.quiet",
    Object.entries(SYNTAX).map(([typed, sense], at) => [at > 0 && " · ", h("code", typed), ` ${sense}`]),
  );
