// Saving a result as a page, copying it as Markdown, and taking its sources to a reference manager. The server writes them.

import { getText, request, url, withJson } from "../api.js";
import { button, h } from "../dom.js";
import { dialog } from "./dialog.js";
import { choice } from "./forms.js";
import { notify } from "./waiting.js";

const BIBLIOGRAPHIES = { ris: ["RIS", "sources.ris"], "csl-json": ["CSL-JSON", "sources.json"] };

/** `quotes` are those that the result cites. */
export function keeping(route, parameters, quotes) {
  const copyMarkdown = () => copy(getText(route, { ...parameters, format: "markdown" }));
  return h(
    "p.keeping",
    saver("Save as a page", route, { ...parameters, format: "html" }),
    button("", "Copy as Markdown", copyMarkdown),
    sources(quotes),
  );
}

export function keepingDraft(checked) {
  const written = (format) => request(url("verify/page", { format }), withJson(checked));
  const cited = checked.findings.filter(({ verdict }) => verdict !== "unsupported").flatMap(({ evidence }) => evidence);
  return h(
    "p.keeping",
    button("", "Save with footnotes", () =>
      save(written("html"), "draft.html").catch((error) => notify(error.message)),
    ),
    button("", "Copy as Markdown", () => copy(written("markdown").then((reply) => reply.text()))),
    sources(cited),
  );
}

export const saver = (label, route, parameters) =>
  h("a.button", { href: url(route, parameters), download: true }, label);

/** Without `quotes`, every source of the collection. */
export function sources(quotes, label = "Sources…") {
  function offer() {
    const format = choice(
      "Format",
      Object.entries(BIBLIOGRAPHIES).map(([value, [name]]) => [value, name]),
    );
    const cited = quotes?.map(({ document, start }) => ({ document, start }));
    const act = () =>
      save(
        request(url("bibliography"), withJson({ quotes: cited, format: format.value() })),
        BIBLIOGRAPHIES[format.value()][1],
      );
    dialog(
      "Save the sources",
      [h("p", "For Zotero or another reference manager, which can import either."), format.element],
      { action: "Save", act },
    );
  }
  return quotes?.length !== 0 && button("", label, offer);
}

const save = async (coming, name) => download(await (await coming).blob(), name);

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The clipboard is given a promise, because Safari allows it to be written only during the click itself. */
export async function copy(coming) {
  try {
    const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    notify("Copied, with its citations.");
  } catch {
    coming.then(offerToCopy, (error) => notify(error.message));
  }
}

function offerToCopy(text) {
  const area = h("textarea", { readonly: true, rows: 14, "aria-label": "Markdown" }, text);
  dialog("Copy this", [h("p.quiet", "This browser does not let the page use the clipboard."), area]);
  area.select();
}
