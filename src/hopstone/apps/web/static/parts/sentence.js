// The panel for one sentence: whom and what it was taken to speak of, or its AMR beside its RDF.

import { get, getText } from "../api.js";
import { button, h, put } from "../dom.js";
import { nameOf } from "../wording.js";
import { amr } from "./amr.js";
import { addFact, corrector } from "./corrections/facts.js";
import { reassign } from "./corrections/identity.js";
import { citing } from "./details.js";
import { entityLink, statement } from "./evidence.js";
import { enlarge, hasPages } from "./facsimile.js";
import { isNamed, wordsOf } from "./text.js";
import { later } from "./waiting.js";

const TABS = { reading: ["Who and what", reading], graph: ["Graph", graph] };

/** `step` is called with -1 or 1 to move to a neighbouring sentence, and `onswitch` with the tab that is shown. */
export function sentencePanel(document, { step, close, onswitch }) {
  const [heading, body] = [h("h2"), h("div.halves")];
  let [shown, tab] = [null, "reading"];
  const keys = { ArrowLeft: () => step(-1), ArrowRight: () => step(1), Escape: close };
  const onkeydown = (event) => {
    if (event.key === "Escape" || !(event.altKey || event.metaKey || body.contains(event.target))) keys[event.key]?.();
  };
  const tabs = Object.entries(TABS).map(([name, [label]]) => button("", label, () => show(shown, name), { name }));
  const controls = h(
    "p.actions",
    button("", "←", keys.ArrowLeft, { "aria-label": "The sentence before" }),
    button("", "→", keys.ArrowRight, { "aria-label": "The next sentence" }),
    button("", "Close", close),
  );
  const attributes = { hidden: true, tabindex: -1, "aria-label": "The sentence", onkeydown };
  const element = h("section.sentence-panel", attributes, h("header", heading, h("p.tabs", tabs), controls), body);

  function show(sentence, name) {
    [shown, tab] = [sentence, Object.hasOwn(TABS, name) ? name : tab];
    heading.textContent = `Sentence ${sentence.number + 1}`;
    tabs.forEach((each) => (each.ariaPressed = String(each.name === tab)));
    put(body, TABS[tab][1](document, sentence));
    element.hidden = false;
    if (!element.contains(window.document.activeElement)) element.focus({ preventScroll: true });
    onswitch(tab);
  }

  return { element, show };
}

function reading(document, sentence) {
  const { start, end, references, speaker } = sentence;
  const quote = { document, start, end, text: wordsOf(sentence) };

  function mention({ entity, ...place }) {
    const text = wordsOf(sentence, place);
    const change = () => reassign([{ ...place, text, quote }], entity);
    return h(
      "li",
      h("span.file", `“${text}” is `, entityLink(entity)),
      button(".plain", "Correct…", change, { "aria-label": `Correct “${text}”` }),
    );
  }

  async function facts() {
    const { items } = await get("stated", { document, start, end });
    return items.length ? items.map((fact) => statement(fact, corrector(fact))) : h("p.nothing", "No fact was found.");
  }

  const named = references.filter(({ entity }) => isNamed(entity));
  return [
    h(
      "div",
      h("h3", "Facts"),
      later(facts),
      h(
        "p",
        button("", "Add a fact…", () => addFact(quote, named[0]?.entity)),
      ),
      h("h3", "Mentions"),
      speaker && h("p.quiet", `In the words of ${nameOf(speaker)}`),
      h("ul.lines", named.map(mention)),
    ),
    h(
      "div",
      h("h3", "Citation"),
      citing(quote),
      hasPages(document) &&
        h(
          "p",
          button("", "See the original page", () => enlarge(document, sentence)),
        ),
    ),
  ];
}

function graph(document, { number, penman }) {
  const rdf = later(async () => turtle(await getText("triples", { document, sentence: number })));
  return [h("div", h("h3", "AMR"), amr(penman)), h("div", { tabindex: 0 }, h("h3", "RDF"), rdf)];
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
