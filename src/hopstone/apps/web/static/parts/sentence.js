// The panel that shows one sentence's AMR beside its RDF.

import { getText } from "../api.js";
import { button, h, put } from "../dom.js";
import { amr } from "./amr.js";
import { later } from "./waiting.js";

/** `step` is called with -1 or 1 to move to a neighbouring sentence. */
export function sentencePanel(document, { step, close }) {
  const [heading, body] = [h("h2"), h("div.halves")];
  const keys = { ArrowLeft: () => step(-1), ArrowRight: () => step(1), Escape: close };
  const onkeydown = (event) => {
    if (event.key === "Escape" || !(event.altKey || event.metaKey || body.contains(event.target))) keys[event.key]?.();
  };
  const controls = [
    button("", "← Previous", keys.ArrowLeft),
    button("", "Next →", keys.ArrowRight),
    button("", "Close", close),
  ];
  const attributes = { hidden: true, tabindex: -1, "aria-label": "The sentence’s graph", onkeydown };
  const element = h("section.sentence-panel", attributes, h("header", heading, controls), body);

  function show({ number, penman }) {
    const rdf = later(async () => turtle(await getText("triples", { document, sentence: number })));
    heading.textContent = `Sentence ${number + 1}`;
    put(body, h("div", h("h3", "AMR"), amr(penman)), h("div", { tabindex: 0 }, h("h3", "RDF"), rdf));
    element.hidden = false;
    if (!element.contains(window.document.activeElement)) element.focus({ preventScroll: true });
  }

  return { element, show };
}

/** The triples, with the long list of prefixes folded away. */
function turtle(text) {
  const prefixes = text.match(/^(?:@prefix .*\n|\n)*/)[0];
  const coloured = (line) =>
    line.split(/("(?:[^"\\]|\\.)*")/).map((piece, at) => (at % 2 ? h("span.literal", piece) : piece));
  return [
    h(
      "pre.turtle",
      text
        .slice(prefixes.length)
        .split("\n")
        .map((line) => h("div", coloured(line))),
    ),
    prefixes && h("details", h("summary", "Prefixes"), h("pre", prefixes)),
  ];
}
