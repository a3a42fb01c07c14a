// Search: the passages that bear on some words.

import { h } from "../dom.js";
import { hit } from "../parts/evidence.js";
import { queryForm } from "../parts/forms.js";
import { paged } from "../parts/waiting.js";

export default function search({ q }, setTitle) {
  setTitle(q || "Search");
  const form = queryForm(
    "search",
    { q },
    { label: "Words to search for", placeholder: "Words, a name or a topic", action: "Search" },
  );
  if (!q) {
    const lead = h("p.lead", "Find passages by their words and by their meaning.");
    return h("div.column.start", h("header.opening", h("h1", "Search"), lead), form);
  }
  const list = h("ol.hits");
  const add = (hits) => list.append(...hits.map((each) => hit(each, q)));
  return h(
    "div.column",
    h("h1.unseen", "Search"),
    form,
    paged("search", { q }, { list, add, empty: "No passages found.", limit: 10 }),
  );
}
