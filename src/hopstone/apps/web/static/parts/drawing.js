// Draws a labelled graph from left to right. Dagre lays it out; the SVG takes its colours from the stylesheet.

import { h, svg } from "../dom.js";
import { Graph, layout } from "../vendor/dagre/dagre.esm.js";

const LINE = 16; // px
const ruler = document.createElement("canvas").getContext("2d");

/**
 * A node has an `id`, a `label`, a `kind` (its classes) and perhaps a `note`. An edge has `from`, `to`, a `label` and
 * a `kind`, reads from `to` if it `isBackward`, and spans `minlen` columns. Either becomes a button if it has `press`.
 */
export function draw(nodes, edges, description) {
  const [ranksep, letters] = isNarrow() ? [24, 14] : [48, 24];
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 10, edgesep: 6, ranksep, marginx: 12, marginy: 12 });
  for (const node of nodes) graph.setNode(node.id, sized(node, letters, 13, 24, 12));
  for (const [at, edge] of [...edges.entries()].reverse()) {
    // dagre stacks them from the bottom up
    graph.setEdge(
      edge.from,
      edge.to,
      { ...(edge.label ? sized(edge, letters, 11.5, 20, 0) : edge), labelpos: "c" },
      at,
    );
  }
  layout(graph);

  const { width, height } = graph.graph();
  const links = graph.edges().map((each) => graph.edge(each));
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": description },
    links.map((edge) =>
      svg(`path.line${edge.kind ?? ""}`, { d: curve(edge, graph.node(edge.from), graph.node(edge.to)) }),
    ),
    links.filter((edge) => edge.label).map(caption),
    nodes.map(({ id }) => box(graph.node(id))),
  );
  picture.style.setProperty("--width", `${width}px`);
  return picture;
}

export const isNarrow = () => innerWidth < 700;

/** What a drawing scrolls in. */
export const frame = (...children) =>
  h("div.drawing", { tabindex: 0, role: "group", "aria-label": "Drawing" }, children);

function sized(part, letters, size, paddingX, paddingY) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  const notes = wrapped(part.note, letters).map((text) => ({ text, isNote: true }));
  const lines = [...wrapped(part.label, letters).map((text) => ({ text })), ...notes];
  const widest = Math.max(0, ...lines.map(({ text }) => ruler.measureText(text).width));
  return { ...part, lines, width: Math.ceil(widest * 1.04) + paddingX, height: lines.length * LINE + paddingY };
}

function wrapped(text = "", letters) {
  const lines = text.replace(/\s+/g, " ").match(new RegExp(`\\S.{0,${letters - 1}}(?= |$)|\\S{1,24}`, "gu")) ?? [];
  return lines.length > 3 ? [...lines.slice(0, 2), `${lines[2]}…`] : lines;
}

/** Level at each end and beside the label, where it breaks off, and smooth between. */
function curve(edge, from, to) {
  const way = Math.sign(to.x - from.x) || 1;
  const beside = (box, side) => ({ x: box.x + (side * way * box.width) / 2, y: box.y });
  const between = edge.points
    .slice(1, -1)
    .flatMap((point) =>
      isUnder(point, edge) ? [beside(edge, -1), { ...beside(edge, 1), isAfterGap: true }] : [point],
    );
  const points = [beside(from, 1), ...between, beside(to, -1)];
  const steps = points.slice(1).map(({ x, y, isAfterGap }, at) => {
    const middle = (points[at].x + x) / 2;
    return isAfterGap ? `M${x},${y}` : `C${middle},${points[at].y} ${middle},${y} ${x},${y}`;
  });
  return `M${points[0].x},${points[0].y} ${steps.join(" ")}`;
}

const isUnder = (point, edge) => Math.abs(point.x - edge.x) < 1;

/** An edge's label, with an arrowhead on the side that it reads towards. */
function caption(edge) {
  const way = (edge.points.at(-1).x >= edge.points[0].x ? 1 : -1) * (edge.isBackward ? -1 : 1);
  const tip = (way * edge.width) / 2;
  return shape(
    `g.edge${edge.kind ?? ""}`,
    edge,
    4,
    svg("path.arrow", { d: `M${tip - 4 * way},-4 L${tip},0 L${tip - 4 * way},4` }),
  );
}

const box = (node) => shape(`g.node${node.kind ?? ""}`, node, Math.min(node.height / 2, 16));

function shape(selector, { id, x, y, width, height, lines, press, title, label }, rx, extra) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  };
  return svg(
    selector,
    {
      transform: `translate(${x} ${y})`,
      "data-id": id,
      ...(press && { role: "button", tabindex: 0, onclick: press, onkeydown }),
    },
    svg("title", title ?? label),
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx }),
    lines.map(({ text, isNote }, at) =>
      svg(isNote ? "text.note" : "text", { y: (at - (lines.length - 1) / 2) * LINE }, text),
    ),
    extra,
  );
}
