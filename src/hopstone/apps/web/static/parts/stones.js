// A path as stepping stones. Pressing a hop shows its sentence.

import { entityAddress } from "../addresses.js";
import { button, h, put } from "../dom.js";
import { listed, nameOf } from "../wording.js";
import { corrector } from "./corrections/facts.js";
import { isLoose, proof, statement } from "./evidence.js";
import { labelOf } from "./qualifiers.js";

export function path({ bridges, hops, score }, isOpen) {
  const sentences = h("div", { "aria-live": "polite" });
  const all = button(".plain", "", () => show(shown.length === hops.length ? [] : hops));
  const buttons = hops.map((hop) => button("", labelOf(hop), () => show([hop]), { title: "Show its sentence" }));
  let shown;

  function show(chosen) {
    shown = chosen;
    put(
      sentences,
      chosen.map((hop) => [statement(hop, corrector(hop)), proof(hop)]),
    );
    buttons.forEach((each, at) => (each.ariaPressed = String(chosen.length === 1 && chosen[0] === hops[at])));
    all.textContent = chosen.length === hops.length ? "Hide the sentences" : "Show every sentence";
  }

  show(isOpen ? hops : []);
  const stones = hops.map((hop, at) => [
    h(`li.hop${hop.inverse ? ".inverse" : ""}${isLoose(hop) ? ".loose" : ""}`, buttons[at]),
    stone(hop.tail, at < hops.length - 1),
  ]);
  return h(
    "section.card.path",
    h(
      "header",
      h("h2", bridges.length ? `Through ${listed(bridges.map(nameOf))}` : "Directly"),
      h("span.quiet", `score ${score.toFixed(2)}`),
      all,
    ),
    h("div.crossing", h("ol.stones", stone(hops[0].head, false), stones)),
    sentences,
  );
}

const stone = (entity, isBridge) =>
  h(
    isBridge ? "li.stone.bridge" : "li.stone",
    h("a", { href: entityAddress(entity) }, nameOf(entity), h("small", entity.type)),
  );
