// The lists of documents and of files that were not read, from which either can be taken off.

import { placeAddress } from "../addresses.js";
import { remove } from "../api.js";
import { button, h } from "../dom.js";
import { inPageTerms } from "../remedies.js";
import { count } from "../wording.js";
import { tableAddress } from "./details.js";
import { dialog } from "./dialog.js";
import { choice } from "./forms.js";
import { foldersAbove } from "./scope.js";
import { notify, paged } from "./waiting.js";

export function failures(title, failed) {
  const clearer = (source) => button(".plain", "Clear", () => clear(source), { "aria-label": `Clear ${source}` });
  const line = ({ source, reason }) =>
    h("li", h("span.file", source), clearer(source), h("span.fault", inPageTerms(reason)));
  return (
    failed.length > 0 &&
    h("section", { "aria-label": title }, h("h2", title), h("ul.lines.scrolling", failed.map(line)))
  );
}

export function documents(parameters) {
  const list = h("ul.lines.catalogue", { onchange: tally });
  const ticked = () => [...list.querySelectorAll(":checked")].map(({ value }) => value);
  const removeTicked = () => confirmRemoval([[ticked(), count(ticked().length, "ticked document")]]);
  const remover = button("", "", removeTicked);
  const ticker = button(".plain", "Tick all that are shown", () => {
    list.querySelectorAll("input").forEach((box) => (box.checked = true));
    tally();
  });
  const bar = h("p.actions.selection", { hidden: true }, remover, ticker);

  function tally() {
    bar.hidden = !ticked().length;
    remover.textContent = `Remove ${count(ticked().length, "document")}…`;
  }

  const add = (items) => list.append(...items.map(line));
  return [paged("documents", parameters, { list, add, empty: "No document matches.", limit: 30 }), bar];
}

const line = ({ id, title, words, opening, file, rows }) =>
  h(
    "li",
    h("input", { type: "checkbox", value: id, "aria-label": `Tick ${id}` }),
    h("span.file", h("a", { href: placeAddress({ document: id }) }, title ?? id), title && h("span.id", id)),
    h("span.quiet.words", count(words, "word")),
    rows > 0 && h("a.quiet", { href: tableAddress({ id, file }), "aria-label": `The table of ${id}` }, "Table"),
    button(".plain", "Remove", () => confirmRemoval(extents(id, file)), { "aria-label": `Remove ${id}` }),
    h("span.gloss", opening),
  );

/** The document alone, the whole of its file, and each folder above that. */
const extents = (id, file) => [
  [[id], id],
  ...(file && file !== id ? [[[file], `All that was read from ${file}`]] : []),
  ...foldersAbove(file ?? "")
    .reverse()
    .map((folder) => [[folder], `All of the folder ${folder}`]),
];

function clear(source) {
  remove("failures", { source }).then(
    () => notify("Cleared from the list. No document was removed."),
    (error) => notify(error.message),
  );
}

/** Each option is some ids, and what to call them. */
function confirmRemoval(options) {
  const extent = choice(
    "What to remove",
    options.map(([, label], at) => [at, label]),
  );
  async function act() {
    const { removed } = await remove("documents", { id: options[extent.value()][0] });
    notify(`Removed ${count(removed, "document")}.`);
  }
  const warning = h(
    "p",
    "It will be taken out of the collection with all that was learned from it, and stay out when its folder is added again. Your own files are not touched.",
  );
  dialog("Remove this?", [options.length > 1 ? extent.element : h("p", h("b", options[0][1])), warning], {
    action: "Remove",
    act,
    isGrave: true,
  });
}
