// A family tree, with the elder generations on the left.
//
// Two people of one generation are joined through a small node: a couple's stands before their children, and that of
// brothers, sisters and cousins stands where their parents would.

import { address } from "../addresses.js";
import { h, put } from "../dom.js";
import { dateParts } from "../wording.js";
import { draw } from "./drawing.js";
import { entityLink, quotes, statement } from "./evidence.js";
import { grounds } from "./facts.js";
import { figure } from "./figure.js";

const [BORN, DIED] = ["P569", "P570"];
const isCouple = ({ property }) => ["P26", "P451"].includes(property);
const isParenthood = ({ label }) => /^(father|mother|parent|child|son|daughter)$/.test(label);

export function familyTree({ entity: subject, family, kin }) {
  const { element, picture, explain } = figure("Press a name to see how the documents make them kin.");
  const generations = new Map(family.map(({ entity, generation }) => [entity.id, generation]));
  const links = kin.map((fact) => {
    const [elder, younger] = [fact.head.id, fact.tail.id].sort((a, b) => generations.get(b) - generations.get(a));
    return { fact, elder, younger, gap: generations.get(elder) - generations.get(younger) };
  });
  const [descents, peers] = [links.filter(({ gap }) => gap), links.filter(({ gap }) => !gap)];
  const childrenOf = (id) =>
    descents.filter(({ fact, elder }) => elder === id && isParenthood(fact)).map(({ younger }) => younger);
  const haveOneParent = ({ elder, younger }) =>
    [...generations.keys()].map(childrenOf).some((each) => each.includes(elder) && each.includes(younger));
  const proving = (fact) => () => explain(statement(fact), grounds(fact));

  const [nodes, edges, throughCouple] = [family.map(person), [], new Set()];
  for (const [at, link] of peers.entries()) {
    const [id, pair] = [`link ${at}`, [link.elder, link.younger]];
    if (!isCouple(link.fact) && haveOneParent(link)) continue;
    nodes.push({
      id,
      label: isCouple(link.fact) ? "couple" : link.fact.label,
      kind: ".constant",
      press: proving(link.fact),
    });
    if (!isCouple(link.fact)) edges.push(...pair.map((to) => ({ from: id, to, kind: ".faint" })));
    else {
      const children = childrenOf(link.elder).filter((child) => childrenOf(link.younger).includes(child));
      edges.push(...pair.map((from) => ({ from, to: id })), ...children.map((to) => ({ from: id, to })));
      pair.forEach((parent) => children.forEach((child) => throughCouple.add(`${parent} ${child}`)));
    }
  }
  for (const { fact, elder, younger, gap } of descents.filter(
    (link) => !throughCouple.has(`${link.elder} ${link.younger}`),
  )) {
    const indirect = !isParenthood(fact) && {
      label: fact.label,
      kind: ".faint",
      isBackward: fact.head.id !== elder,
      press: proving(fact),
    };
    edges.push({ from: elder, to: younger, minlen: 2 * gap, ...indirect });
  }

  function person({ entity, label, evidence, vitals }) {
    const own = kin.filter(({ head, tail }) => [head.id, tail.id].includes(entity.id));
    const dossier = h("a", { href: address("dossier", { id: entity.id }) }, "Dossier");
    const press = () =>
      label
        ? explain(
            h("p.statement", h("b", entityLink(entity)), `, ${label} of ${subject.name}`, h("span.aside", dossier)),
            quotes(evidence),
          )
        : explain(own.map((fact) => [statement(fact), grounds(fact)]));
    return {
      id: entity.id,
      label: entity.name,
      note: [label, lifespan(vitals)].filter(Boolean).join(", "),
      kind: label ? ".event" : ".centre",
      press,
    };
  }

  put(picture, draw(nodes, edges, "The family tree"));
  return element;
}

/** "1828/1830–1901": rival years are both given. */
function lifespan(vitals) {
  const years = (wanted) =>
    [...new Set(vitals.filter(({ property }) => property === wanted).map(({ tail }) => dateParts(tail.name)[0]))]
      .sort()
      .join("/");
  const [born, died] = [years(BORN), years(DIED)];
  return born && died ? `${born}–${died}` : born ? `b. ${born}` : died && `d. ${died}`;
}
