// A document's details: in its heading, as a citation, and in the form that corrects them.

import { address } from "../addresses.js";
import { get, post } from "../api.js";
import { button, h } from "../dom.js";
import { refresh } from "../router.js";
import { dateInWords } from "../wording.js";
import { dialog } from "./dialog.js";
import { labelled, textField } from "./forms.js";
import { copy } from "./keeping.js";
import { later, notify } from "./waiting.js";

const DETAILS = {
  title: "Title",
  author: "Author",
  recipient: "Recipient",
  date: "Date",
  place: "Place",
  shelf_mark: "Shelf mark",
};

const folder = (id) => id.match(/^.*\/(?=.)/s)?.[0] ?? "";

/** `place` gives the character that the reader is at, which in a volume tells the letter. */
export function documentHeading({ document: id, title, segments, length }, { file, rows }, { shelf_mark }, place) {
  const [segment] = segments.filter(({ start, end }) => end - start >= length);
  const people = [segment?.author && `From ${segment.author}`, segment?.recipient && `To ${segment.recipient}`];
  const details = [...people, segment?.place, segment?.date && dateInWords(segment.date), shelf_mark]
    .filter(Boolean)
    .join(" · ");
  return h(
    "header.document",
    h(
      "div",
      h("p.kind", title ? id : folder(id) || "document"),
      h("h1", title ?? id.slice(folder(id).length)),
      details && h("p.quiet.details", details),
    ),
    h(
      "p.actions",
      rows > 0 && h("a.button", { href: tableAddress({ id, file }) }, "Show as a table"),
      h("a.button", { href: address("ask", { within: id }) }, "Ask this document"),
      button("", "Edit details…", () => edit(id, place())),
    ),
  );
}

export const tableAddress = ({ id, file }) =>
  address("table", { source: file && !id.startsWith(`${file}/`) ? file : id });

/** How to cite a quote, ready to be copied with it. */
export const citing = ({ document, start, text }) =>
  later(async () => {
    const { note } = await get("citation", { document, at: start });
    const whole = `“${text.replace(/\s+/g, " ")}” ${note}.`;
    return [
      h("p.sample.citation", note),
      h(
        "p.actions",
        button("", "Copy with the quote", () => copy(Promise.resolve(whole))),
        button("", "Edit…", () => edit(document, start)),
      ),
    ];
  });

async function edit(document, at) {
  const cited = await get("citation", { document, at }).catch((error) => notify(error.message));
  if (!cited) return;
  const shown = { ...cited, date: cited.date && dateInWords(cited.date) };
  const fields = Object.keys(DETAILS).map((name) => textField({ name, value: shown[name], maxlength: 1000 }));

  async function act() {
    const changed = fields.filter((field) => field.value !== field.defaultValue);
    if (!changed.length) return;
    await post("citation", { document, at, ...Object.fromEntries(changed.map(({ name, value }) => [name, value])) });
    refresh();
  }
  const explanation = h(
    "p.quiet",
    "Empty a field to go back to what the document says. With a new author or date it is read again, so that “I” and “last spring” follow.",
  );
  const content = [
    h("p.sample", cited.note),
    h(
      "div.fields",
      fields.map((field) => labelled(DETAILS[field.name], field)),
    ),
    explanation,
  ];
  dialog("Edit the details", content, { action: "Save", act });
}
