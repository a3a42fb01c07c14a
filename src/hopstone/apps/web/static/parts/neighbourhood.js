// The entities around one, drawn to its left and right. Pressing any of them brings in its own neighbours.

import { entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { h, put } from "../dom.js";
import { nameOf, number } from "../wording.js";
import { corrector } from "./corrections/facts.js";
import { draw, isNarrow } from "./drawing.js";
import { isLoose, proof, statement } from "./evidence.js";
import { figure } from "./figure.js";
import { labelOf } from "./qualifiers.js";
import { later, notify } from "./waiting.js";

const AT_FIRST = 10;
const AT_A_PRESS = 6;

export function neighbourhood(centre) {
  // A stop's `column` counts outwards from the centre, and is negative on the left. `next` is where its list goes on.
  const stops = new Map([[centre.id, { entity: centre, column: 0, next: 0 }]]);
  const hops = new Map();
  const { element, picture, explain } = figure(
    "Press a name to bring in its neighbours, or a label to see its sentence.",
  );

  async function expand(stop, limit) {
    const page = await get("neighbours", { entity: stop.entity.id, offset: stop.next, limit });
    Object.assign(stop, { next: page.next, rest: page.total - page.next, isOpen: true });
    for (const hop of page.items) {
      const side = Math.sign(stop.column) || (inColumn(1) > inColumn(-1) && !isNarrow() ? -1 : 1);
      if (stops.has(hop.tail.id) && isLoose(hop)) continue; // it would only tangle the drawing
      if (!stops.has(hop.tail.id))
        stops.set(hop.tail.id, { entity: hop.tail, column: stop.column + side, next: 0, via: hop });
      if (!hops.has(`${hop.tail.id} ${hop.head.id}`)) hops.set(`${hop.head.id} ${hop.tail.id}`, hop);
    }
  }

  async function press(stop) {
    if (stop.via) prove(stop.via, h("a", { href: entityAddress(stop.entity) }, `Open ${nameOf(stop.entity)}`));
    if (stop.next === null) return;
    await expand(stop, stop.via ? AT_A_PRESS : AT_FIRST).catch((error) => notify(error.message));
    redraw();
    reveal(stop.entity.id).focus({ preventScroll: true });
  }

  const inColumn = (column) => [...stops.values()].filter((stop) => stop.column === column).length;
  const prove = (hop, link) => explain(statement(hop, corrector(hop), link && h("span.aside", link)), proof(hop));

  function node(stop) {
    const { entity, column, next, rest, isOpen } = stop;
    const kind = column === 0 ? ".centre" : isOpen ? ".named" : entity.type === "person" ? ".event" : "";
    const note = isOpen && next !== null ? `+ ${number(rest)} more` : undefined;
    return {
      id: entity.id,
      label: nameOf(entity),
      note,
      kind,
      title: `${nameOf(entity)}, ${entity.type}`,
      press: () => press(stop),
    };
  }

  function edge(hop) {
    const isLeftward = stops.get(hop.tail.id).column < stops.get(hop.head.id).column;
    const [from, to] = isLeftward ? [hop.tail.id, hop.head.id] : [hop.head.id, hop.tail.id];
    const kind = isLoose(hop) ? ".faint" : "";
    return { from, to, label: labelOf(hop), kind, isBackward: isLeftward !== hop.inverse, press: () => prove(hop) };
  }

  const redraw = () =>
    put(picture, draw([...stops.values()].map(node), [...hops.values()].map(edge), "The neighbourhood"));

  /** Scroll the drawing, but not the page, to have a node in the middle. */
  function reveal(id) {
    const found = [...picture.querySelectorAll(".node")].find((each) => each.dataset.id === id);
    const [inner, outer] = [found?.getBoundingClientRect(), picture.getBoundingClientRect()];
    if (inner)
      picture.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
    return found;
  }

  const load = async () => {
    await expand(stops.get(centre.id), AT_FIRST);
    if (!hops.size) return h("p.nothing", "No other name shares a sentence with this one.");
    redraw();
    return element;
  };
  return later(load, { then: () => reveal(centre.id) });
}
