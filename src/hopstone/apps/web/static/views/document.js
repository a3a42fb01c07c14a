// Document: the text with its mentions linked. A long one is loaded a stretch at a time, around the place asked for.

import { address, entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { button, h, isSelecting, put } from "../dom.js";
import { sentencePanel } from "../parts/sentence.js";
import { isNamed, paragraphs } from "../parts/text.js";
import { later, notify } from "../parts/waiting.js";
import { amend } from "../router.js";

const STRETCH = 16_000; // characters
const KINDS = { person: "People", place: "Places", organization: "Organizations" };

export default function documentView({ id, start, end, graph }, setTitle) {
  const first = Math.max(parseInt(start) || 0, 0);
  const asked = start === undefined ? null : { start: first, end: Math.max(parseInt(end) || 0, first + 1) };
  const loaded = { sentences: [] };
  const [text, index] = [h("div.text", { onclick }), h("aside.index", { "aria-label": "Names in this document" })];
  const earlier = button(".further", "Show what comes before", () => extend(-1));
  const further = button(".further", "Show what follows", () => extend(1));
  const opener = button("", "Show a sentence’s graph", () => inspect(marked[0] ?? loaded.sentences[0]));
  const panel = sentencePanel(id, { step, close });
  let marked = [];

  function take(excerpt, way) {
    text[way < 0 ? "prepend" : "append"](...paragraphs(excerpt));
    loaded.sentences =
      way < 0 ? [...excerpt.sentences, ...loaded.sentences] : [...loaded.sentences, ...excerpt.sentences];
    loaded.start = Math.min(loaded.start ?? Infinity, excerpt.start);
    loaded.end = Math.max(loaded.end ?? 0, excerpt.end);
    [earlier.hidden, further.hidden] = [loaded.start === 0, loaded.end >= excerpt.length];
    put(index, names(loaded.sentences));
  }

  async function extend(way) {
    const control = way < 0 ? earlier : further;
    if (control.hidden || control.ariaBusy) return;
    const range = way < 0 ? { start: Math.max(loaded.start - STRETCH, 0), end: loaded.start } : { start: loaded.end };
    control.ariaBusy = "true";
    const anchor = text.firstElementChild;
    await get("excerpt", { document: id, ...range }).then(
      (excerpt) => take(excerpt, way),
      (error) => notify(error.message),
    );
    control.ariaBusy = null;
    if (way < 0) anchor.scrollIntoView({ block: "center" });
  }

  function mark(sentences) {
    marked.forEach(({ element }) => element.classList.remove("marked"));
    marked = sentences;
    marked.forEach(({ element }) => element.classList.add("marked"));
  }

  function inspect(sentence) {
    if (!sentence) return;
    mark([sentence]);
    panel.show(sentence);
    sentence.element.scrollIntoView({ block: "nearest" });
    amend(address("document", { id, start: sentence.start, end: sentence.end, graph: 1 }));
  }

  async function step(way) {
    const neighbour = () => loaded.sentences[loaded.sentences.indexOf(marked[0]) + way];
    if (!neighbour()) await extend(way);
    inspect(neighbour());
  }

  function close() {
    panel.element.hidden = true;
    opener.focus({ preventScroll: true });
    amend(address("document", { id, start: marked[0].start, end: marked[0].end }));
  }

  function onclick({ target }) {
    if (!target.closest("a") && !isSelecting())
      inspect(loaded.sentences.find(({ element }) => element.contains(target)));
  }

  async function load() {
    const excerpt = await get("excerpt", {
      document: id,
      start: first < STRETCH ? 0 : first - STRETCH / 4,
      end: (asked?.end ?? 0) + STRETCH,
    });
    setTitle(excerpt.title ?? id);
    take(excerpt, 1);
    mark(loaded.sentences.filter((sentence) => asked && sentence.start < asked.end && asked.start < sentence.end));
    const heading = h(
      "div",
      h("p.kind", excerpt.title ? id : folder(id) || "document"),
      h("h1", excerpt.title ?? id.slice(folder(id).length)),
      details(excerpt),
    );
    return [
      h("header.document", heading, loaded.sentences.length > 0 && opener),
      h("div.reading", h("article", earlier, text, further), index),
      panel.element,
    ];
  }

  function arrive() {
    if (!view.isConnected) return;
    const isOutOfSight = marked.at(-1)?.element.getBoundingClientRect().bottom > 0.85 * innerHeight;
    if (isOutOfSight) marked[0].element.scrollIntoView({ block: marked.length > 2 ? "start" : "center" });
    if (graph) inspect(marked[0] ?? loaded.sentences[0]);
  }

  const view = h("div.wide", { onmouseover: light, onfocusin: light }, later(load, { then: arrive }));
  return view;
}

const folder = (id) => id.match(/^.*\/(?=.)/s)?.[0] ?? "";

/** Who wrote to whom, where and when, if one piece is the whole document. */
function details({ pieces: [piece], length }) {
  if (!piece || piece.end - piece.start < length) return false;
  const people = [piece.author && `From ${piece.author}`, piece.recipient && `To ${piece.recipient}`];
  return h("p.quiet.details", [...people, piece.place, piece.date].filter(Boolean).join(" · "));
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

/** The entities that the sentences mention, by kind, the most mentioned first. */
function names(sentences) {
  const tally = new Map();
  for (const { entity } of sentences.flatMap(({ references }) => references)) {
    if (isNamed(entity)) tally.set(entity.id, { entity, times: (tally.get(entity.id)?.times ?? 0) + 1 });
  }
  const ranked = [...tally.values()].sort((a, b) => b.times - a.times);
  const line = ({ entity, times }) =>
    h("li", h("a", { href: entityAddress(entity), "data-entity": entity.id }, entity.name), h("span.quiet", times));
  return [...Object.values(KINDS), "Other names"].map((title) => {
    const members = ranked.filter(({ entity }) => (KINDS[entity.type] ?? "Other names") === title);
    return members.length > 0 && [h("h2", title), h("ul", members.slice(0, 20).map(line))];
  });
}
