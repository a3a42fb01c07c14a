// Who wrote to whom, and one person's correspondents and associates.

import { h, put } from "../dom.js";
import { count, periodInWords } from "../wording.js";
import { draw } from "./drawing.js";
import { entityLink, isLoose, quotes, statement } from "./evidence.js";
import { grounds } from "./facts.js";
import { figure } from "./figure.js";
import { labelOf } from "./qualifiers.js";

/** With a `subject`, its correspondents stand on its left and its `associates` on its right. */
export function network({ entity: subject, correspondence, associates = [] }) {
  const { element, picture, explain } = figure("Press a label to see its sources, or a name for all that bear on it.");
  const key = ({ id, name }) => id || `name ${name}`; // someone known only from a letter's details has no id

  const ties = [
    ...correspondence.map((exchange) => {
      const isBackward = exchange.author.id === subject?.id;
      const ends = isBackward ? [exchange.recipient, exchange.author] : [exchange.author, exchange.recipient];
      return { ends, isBackward, label: count(exchange.letters.length, "letter"), evidence: () => letters(exchange) };
    }),
    ...associates.map((hop) => ({
      ...{
        ends: [hop.head, hop.tail],
        isBackward: hop.inverse,
        label: labelOf(hop),
        kind: isLoose(hop) ? ".faint" : "",
      },
      evidence: () => [statement(hop), grounds(hop)],
    })),
  ];

  function node(entity) {
    const own = ties.filter(({ ends }) => ends.map(key).includes(key(entity)));
    const kind = entity.id === subject?.id ? ".centre" : entity.type === "person" ? ".event" : "";
    return { id: key(entity), label: entity.name, kind, press: () => explain(own.map((tie) => tie.evidence())) };
  }
  const entities = new Map(ties.flatMap(({ ends }) => ends).map((entity) => [key(entity), entity]));
  const edge = ({ ends: [from, to], evidence, ...look }) => ({
    from: key(from),
    to: key(to),
    ...look,
    press: () => explain(evidence()),
  });
  const edges = ties.map(edge).filter(({ from, to }) => from !== to);
  put(picture, draw([...entities.values()].map(node), edges, "The network"));
  return element;
}

const letters = ({ author, recipient, letters, period }) => [
  h(
    "p.statement",
    h("b", entityLink(author)),
    " ",
    h("span.label", "wrote to"),
    " ",
    h("b", entityLink(recipient)),
    period && h("span.aside", periodInWords(period)),
  ),
  quotes(letters),
];
