// The page of a PDF or a scan itself, with a sentence marked on it.

import { request, url } from "../api.js";
import { button, h, put } from "../dom.js";
import { dialog } from "./dialog.js";
import { later } from "./waiting.js";

export const hasPages = (id) => /\.(pdf|png|jpe?g|tiff?)( \(\d+\))?$/i.test(id);

/** `place` is a `document`, a `start` and an `end`, and perhaps a `page` other than the one that they begin on. */
function picture(place) {
  async function load() {
    const src = url("facsimile", place);
    const image = h("img.facsimile", { src, alt: "The original page, with the sentence marked" });
    await image.decode().catch(() => request(src)); // which throws the reason
    return image;
  }
  return later(load, { saying: "Drawing the page", failed: (error) => h("p.quiet", error.message) });
}

/** Small, to stand beside the text. */
export const facsimile = (document, sentence) => [
  h(
    "div.toolbar",
    h("h2", "The original"),
    button(".plain", "Enlarge", () => enlarge(document, sentence)),
  ),
  picture({ document, start: sentence.start, end: sentence.end }),
];

export function enlarge(document, { start, end, page: first }) {
  const [sheet, number] = [
    h("div.sheet", { tabindex: 0, "aria-label": "The page" }),
    h("span.quiet", { role: "status" }),
  ];
  const before = button("", "← Page before", () => turn(page - 1));
  let page;

  function turn(to) {
    page = to;
    before.disabled = page === 1;
    put(number, `Page ${page}`);
    put(sheet, picture({ document, start, end, page }));
  }
  turn(first ?? 1);
  dialog("The original", [
    h(
      "div.toolbar",
      before,
      number,
      button("", "Next page →", () => turn(page + 1)),
    ),
    sheet,
  ]);
}
