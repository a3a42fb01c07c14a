// A document's title, for the many places that know only its id. Those wanted at one moment are asked for together.

import { get } from "../api.js";
import { h, put } from "../dom.js";

const AT_ONCE = 20;
const titles = new Map();
const wanted = [];

addEventListener("storechange", () => titles.clear());

/** The id, which gets the title in front of it if there is one. */
export function documentName(id) {
  const element = h("span", id);
  if (!titles.has(id)) titles.set(id, new Promise((resolve) => want(id, resolve)));
  titles.get(id).then((title) => title && put(element, title, h("span.id", id)));
  return element;
}

function want(id, resolve) {
  if (!wanted.length) setTimeout(ask);
  wanted.push({ id, resolve });
}

function ask() {
  while (wanted.length) {
    const batch = wanted.splice(0, AT_ONCE);
    get("documents", { id: batch.map(({ id }) => id) })
      .catch(() => ({ items: [] })) // the id alone will do
      .then(({ items }) => batch.forEach(({ id, resolve }) => resolve(items.find((each) => each.id === id)?.title)));
  }
}
