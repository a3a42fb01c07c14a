// An AMR graph, drawn. A name or a date is folded into the node that has it, as one would read it.

import { h } from "../dom.js";
import { draw, frame } from "./drawing.js";
import { format, parse } from "./penman.js";
import { zoomable } from "./zoom.js";

export function amr(penman) {
  const tree = parse(penman);
  const variables = new Set(descendants(tree).map(({ variable }) => variable));
  const [nodes, edges] = [[], []];

  function visit(node) {
    const name = node.branches.find(([role, target]) => role === ":name" && target.concept === "name")?.[1];
    const isConstant = ([, target]) => typeof target === "string" && !variables.has(target);
    const date = node.concept === "date-entity" ? node.branches.filter(isConstant) : [];
    const words =
      name?.branches.filter(isConstant).map(([, word]) => bare(word)) ??
      date.map(([role, value]) => `${role.slice(1)} ${value}`);
    const kind = name ? ".named" : /-\d+$/.test(node.concept) ? ".event" : "";
    nodes.push({
      id: node.variable,
      kind,
      ...(words.length ? { label: words.join(name ? " " : ", "), note: node.concept } : { label: bare(node.concept) }),
    });

    for (const branch of node.branches) {
      const [role, target] = branch;
      if (target === name || date.includes(branch) || role.startsWith(":wiki")) continue;
      const id = isConstant(branch) ? `${node.variable} ${nodes.length}` : (target.variable ?? target);
      if (isConstant(branch)) nodes.push({ id, label: bare(target), kind: ".constant" });
      else if (target.variable) visit(target);
      edges.push({ from: node.variable, to: id, label: role.slice(1), kind: variables.has(target) ? ".faint" : "" });
    }
  }

  visit(tree);
  const drawn = edges.filter(({ from, to }) => from !== to && nodes.some(({ id }) => id === to));
  return [
    zoomable(frame(draw(nodes, drawn, "The AMR graph"))),
    h("details", h("summary", "As PENMAN"), h("pre", format(tree))),
  ];
}

const descendants = (node) => [
  node,
  ...node.branches.flatMap(([, target]) => (target.variable ? descendants(target) : [])),
];
const bare = (constant) => constant.replace(/^"|"$/g, "").replace(/\\(.)/g, "$1");
