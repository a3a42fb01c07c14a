// Document: the text with its mentions linked. A long one is loaded a stretch at a time, around the reader's place.
//
// In the address, `start` and `end` are what is marked, `at` is what the reader has scrolled to, and `panel` is open.

import { get } from "../api.js";
import { button, h, isSelecting, put } from "../dom.js";
import { documentHeading } from "../parts/details.js";
import { facsimile, hasPages } from "../parts/facsimile.js";
import { finder } from "../parts/finder.js";
import { debounced } from "../parts/forms.js";
import { index } from "../parts/index.js";
import { sentencePanel } from "../parts/sentence.js";
import { Stretch } from "../parts/stretch.js";
import { later } from "../parts/waiting.js";
import { isInSight } from "../place.js";
import { amend } from "../router.js";

const offset = (text) => (text === undefined ? null : Math.max(parseInt(text) || 0, 0));

// The browser's own find would see only the part that is loaded.
addEventListener("keydown", (event) => {
  if (event.key === "f" && (event.ctrlKey || event.metaKey)) {
    if (document.querySelector(".tools")?.dispatchEvent(new Event("find", { cancelable: true })) === false)
      event.preventDefault();
  }
});

export default function documentView({ id, graph, panel: tab = graph && "graph", ...places }, setTitle) {
  const [start, end, at] = [places.start, places.end, places.at].map(offset);
  let asked = start === null ? null : [start, Math.max(end, start + 1)];
  const stretch = new Stretch(id, () => {
    mark();
    find.paint();
  });
  const original = h("aside.original", { "aria-label": "The original" });
  const drawOriginal = debounced(
    () => hasPages(id) && marked().length && put(original, facsimile(id, { ...marked()[0], end: marked().at(-1).end })),
    150,
  );
  const find = finder(stretch);
  const panel = sentencePanel(id, { step, close, onswitch: (name) => amend({ panel: name, graph: null }) });
  const marked = () => (asked ? stretch.within(...asked) : []);
  const nearest = () =>
    marked().find(({ element }) => isInSight(element)) ?? stretch.firstInSight() ?? stretch.sentences[0];

  function mark() {
    stretch.text.querySelectorAll(".marked").forEach((element) => element.classList.remove("marked"));
    marked().forEach(({ element }) => element.classList.add("marked"));
  }

  function inspect(sentence, name) {
    if (!sentence) return;
    asked = [sentence.start, sentence.end];
    mark();
    amend({ start: sentence.start, end: sentence.end });
    panel.show(sentence, name);
    drawOriginal();
    sentence.element.scrollIntoView({ block: "nearest" });
  }

  async function step(way) {
    await stretch.reach(...asked);
    const neighbour = () => stretch.sentences[stretch.sentences.indexOf(marked()[0]) + way];
    if (!neighbour()) await stretch.extend(way);
    inspect(neighbour());
  }

  function close() {
    panel.element.hidden = true;
    nearest().element.focus({ preventScroll: true });
    amend({ panel: null, graph: null });
  }

  const holding = (node) => stretch.sentences.find(({ element }) => element.contains(node));
  stretch.text.addEventListener(
    "click",
    ({ target }) => target.closest("a") || isSelecting() || inspect(holding(target)),
  );
  stretch.text.addEventListener(
    "keydown",
    ({ key, target }) => key === "Enter" && target.matches(".sentence") && inspect(holding(target)),
  );

  function onfind(event) {
    if (stretch.isWhole) return;
    event.preventDefault();
    find.input.focus();
    find.input.select();
  }

  async function load() {
    const excerpt = await stretch.open(...(at === null ? (asked ?? [0]) : [at]));
    const [{ items }, cited] = await Promise.all([get("documents", { id }), get("citation", { document: id })]);
    setTitle(excerpt.title ?? id);
    const openers = stretch.sentences.length > 0 && [
      button("", "Look into a sentence", () => inspect(nearest(), "reading")),
      button("", "Show a sentence’s graph", () => inspect(nearest(), "graph")),
    ];
    return [
      documentHeading(excerpt, items[0], cited, () => nearest()?.start ?? 0),
      h("div.tools", { onfind }, find.element, h("span.gloss", excerpt.title ?? id), h("p.actions", openers)),
      h("div.reading", stretch.element, h("div.margin", original, index(id))),
      panel.element,
    ];
  }

  function arrive() {
    if (!view.isConnected) return;
    const [first] = at === null ? marked() : stretch.within(at, Infinity);
    if (at !== null) first?.element.scrollIntoView({ block: "start" });
    else if (marked().at(-1)?.element.getBoundingClientRect().bottom > 0.85 * innerHeight)
      first.element.scrollIntoView({ block: marked().length > 2 ? "start" : "center" });
    first?.element.focus({ preventScroll: true });
    if (tab) inspect(nearest(), tab);
    else drawOriginal();
  }

  const onrest = () => stretch.sentences.length && amend({ at: scrollY ? stretch.firstInSight()?.start : null });
  const attributes = { "data-own-place": true, onrest, onmouseover: light, onfocusin: light };
  const view = h("div.wide", attributes, later(load, { then: arrive }));
  return view;
}

/** Pointing at a mention lights every other of the same entity. */
function light({ currentTarget, target }) {
  const id = target.dataset?.entity;
  currentTarget.querySelectorAll(".lit").forEach((each) => each.classList.remove("lit"));
  if (id)
    currentTarget
      .querySelectorAll(`.mention[data-entity="${CSS.escape(id)}"]`)
      .forEach((each) => each.classList.add("lit"));
}
