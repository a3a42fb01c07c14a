// The lists of documents and of files that failed, from which either can be taken off.

import { placeAddress } from "../addresses.js";
import { remove } from "../api.js";
import { button, h } from "../dom.js";
import { count, number } from "../wording.js";
import { dialog } from "./dialog.js";
import { notify, paged } from "./waiting.js";

const MOST_FAILURES = 100;

const remover = (id) => button(".plain", "Remove", () => confirmRemoval(id), { "aria-label": `Remove ${id}` });
const clearer = (source) => button(".plain", "Clear", () => clear(source), { "aria-label": `Clear ${source}` });

export function failures(failed) {
  const title = "Could not be read";
  const line = ({ source, reason }) => h("li", h("span.file", source), clearer(source), h("span.fault", reason));
  const rest =
    failed.length > MOST_FAILURES &&
    h("p.quiet", `And ${number(failed.length - MOST_FAILURES)} more, which “hopstone status” lists.`);
  return (
    failed.length > 0 &&
    h("section", { "aria-label": title }, h("h2", title), h("ul.lines", failed.slice(0, MOST_FAILURES).map(line)), rest)
  );
}

export function documents(parameters) {
  const list = h("ul.lines");
  const line = ({ id, title, words, opening }) =>
    h(
      "li",
      h("span.file", h("a", { href: placeAddress({ document: id }) }, title ?? id), title && h("span.id", id)),
      h("span.quiet.words", count(words, "word")),
      remover(id),
      h("span.gloss", opening),
    );
  return paged("documents", parameters, {
    list,
    add: (items) => list.append(...items.map(line)),
    empty: "No document matches.",
    limit: 30,
  });
}

function clear(source) {
  remove("failures", { source }).then(
    () => notify("Cleared from the list. No document was removed."),
    (error) => notify(error.message),
  );
}

function confirmRemoval(id) {
  async function act() {
    const { removed } = await remove("documents", { id });
    notify(`Removed ${count(removed, "document")}.`);
  }
  const warning = h(
    "p",
    h("b", id),
    " and all that was learned from it will be taken out of the collection, and stay out when its folder is added again. Your own file is not touched.",
  );
  dialog("Remove this?", warning, { action: "Remove", act, isGrave: true });
}
