// Keeping a query to some of the documents: by folder, by date and by author.

import { get } from "../api.js";
import { freshId, h, put } from "../dom.js";
import { debounced, labelled, textField } from "./forms.js";

/** The part of an address's parameters that is a scope. */
export const scopeOf = ({ within = [], after, before, author }) => ({ within, after, before, author });

/** "in letters, from 1850, by Ada Vane", or nothing for the whole collection. */
const scopeInWords = ({ within, after, before, author }) =>
  [
    within.length && `in ${within.join(" or ")}`,
    after && `from ${after}`,
    before && `until ${before}`,
    author && `by ${author}`,
  ]
    .filter(Boolean)
    .join(", ");

/** What a result answers. */
export const asked = (words, scope) =>
  h("p.asked", words, scopeInWords(scope) && h("span.aside", ` Only documents ${scopeInWords(scope)}`));

/** Gives the `element`, to be put in a form, and the scope that it is set to as `value()`. */
export function scopeFields(scope, ...more) {
  const places = [...scope.within, ""].map((value) => suggesting(value, folders));
  const author = suggesting(scope.author, authors);
  const [after, before] = [scope.after, scope.before].map((value) =>
    textField({ value, placeholder: "1850, May 1864" }),
  );
  const told = scopeInWords(scope);
  const element = h(
    "details.scope",
    { open: Boolean(told) },
    h("summary", told ? `Only documents ${told}` : "Narrow by folder, date or author"),
    h(
      "div.fields",
      places.map((each, at) => labelled(at ? "Or in" : "Folder or document", each.parts)),
      labelled("Written from", after),
      labelled("Written until", before),
      labelled("Author", author.parts),
      more,
    ),
  );
  const value = () => ({
    within: places.map(({ input }) => input.value.trim()).filter(Boolean),
    after: after.value.trim(),
    before: before.value.trim(),
    author: author.input.value.trim(),
  });
  return { element, value };
}

function suggesting(value, suggest) {
  const list = h("datalist", { id: freshId() });
  const offer = debounced(async () => {
    const found = await suggest(input.value.trim()).catch(() => []); // typing works without them
    put(
      list,
      [...new Set(found)].map((each) => h("option", { value: each })),
    );
  }, 120);
  const input = textField({ value, list: list.id, oninput: offer, onfocus: offer });
  return { input, parts: [input, list] };
}

async function folders(containing) {
  const { items } = await get("documents", { containing, limit: 100 });
  const files = items.map(({ id, file }) => file ?? id);
  return [...files.flatMap(foldersAbove), ...files];
}

/** "box/1851/a.txt" gives "box" and "box/1851". */
export const foldersAbove = (file) => [...file.matchAll(/(?<=.)\//g)].map(({ index }) => file.slice(0, index));

async function authors(q) {
  const { items } = await get("completions", { q, type: "person", limit: 20 });
  return items.map(({ entity }) => entity.name);
}
