// A drawing that can be zoomed, over the evidence for whichever part of it was pressed.

import { h, put } from "../dom.js";
import { frame } from "./drawing.js";
import { zoomable } from "./zoom.js";

/** Gives the `element`, the `picture` to draw in, and `explain`, which puts something in the place of the hint. */
export function figure(hint) {
  const [picture, detail] = [frame(), h("div.detail", { "aria-live": "polite" }, h("p.quiet", hint))];
  return {
    element: h("div.card.figure", zoomable(picture), detail),
    picture,
    explain: (...content) => put(detail, content),
  };
}
