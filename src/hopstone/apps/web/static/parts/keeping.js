// Saving a result as a page, and copying it as Markdown. The server writes both.

import { getText, url } from "../api.js";
import { button, h } from "../dom.js";
import { dialog } from "./dialog.js";
import { notify } from "./waiting.js";

export function keeping(route, parameters) {
  const copyMarkdown = () => copy(getText(route, { ...parameters, format: "markdown" }));
  return h(
    "p.keeping",
    h("a.button", { href: url(route, { ...parameters, format: "html" }), download: true }, "Save as a page"),
    button("", "Copy as Markdown", copyMarkdown),
  );
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The clipboard is given a promise, because Safari allows it to be written only during the click itself. */
async function copy(coming) {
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
