// How to begin, for a store that has nothing in it.

import { get } from "../api.js";
import { h } from "../dom.js";
import { dropZone } from "./dropping.js";

export const documentCount = async () => (await get("documents", { limit: 1 })).total;

const STEPS = [
  [
    "Add your documents",
    "Letters, minutes, cuttings, notes. They are read on the machine that runs Hopstone, and sent nowhere else.",
  ],
  [
    "Ask a question",
    "Each answer comes with the sentence that proves it. If the documents don’t say, Hopstone says so.",
  ],
  ["Relate two names", "See how two people or places are connected, stepping from one document to the next."],
];

export const steps = () => [
  h(
    "ol.beginning",
    STEPS.map(([title, text]) => h("li", h("h3", title), h("p", text))),
  ),
  h(
    "p.quiet",
    "To look round a small fictional archive first, run ",
    h("code", "hopstone demo"),
    " and then ",
    h("code", "hopstone serve --store demo.hop"),
    ".",
  ),
];

export const welcome = () => [h("header.opening", h("h1", "There are no documents here yet")), dropZone(), steps()];
