// As much of a document's text as has been loaded, which grows at either end or moves to another place.

import { get } from "../api.js";
import { button, h, put } from "../dom.js";
import { isInSight } from "../place.js";
import { paragraphs } from "./text.js";
import { notify } from "./waiting.js";

const STRETCH = 16_000; // characters

export class Stretch {
  sentences = [];
  segments = [];
  start = 0;
  end = 0;
  text = h("div.text");
  #earlier = button(".further", "Show what comes before", () => this.extend(-1));
  #further = button(".further", "Show what follows", () => this.extend(1));
  element = h("article", this.#earlier, this.text, this.#further);

  /** `ongrow` is called whenever text has been added. */
  constructor(document, ongrow) {
    Object.assign(this, { document, ongrow });
  }

  get isWhole() {
    return this.#earlier.hidden && this.#further.hidden;
  }

  /** Load what lies around these characters, in place of all else. Gives the excerpt. */
  async open(start, end = start) {
    const range = { start: start < STRETCH ? 0 : start - STRETCH / 4, end: end + STRETCH };
    const excerpt = await get("excerpt", { document: this.document, ...range });
    put(this.text);
    Object.assign(this, { sentences: [], segments: [], start: excerpt.start, end: excerpt.end });
    this.#take(excerpt, 1);
    return excerpt;
  }

  async reach(start, end) {
    if (start < this.start || end > this.end) await this.open(start, end);
  }

  /** Load more before (-1) or after (1). The keyboard's place moves to where it joins. */
  async extend(way) {
    const control = way < 0 ? this.#earlier : this.#further;
    if (control.hidden || control.ariaBusy) return;
    const range = way < 0 ? { start: Math.max(this.start - STRETCH, 0), end: this.start } : { start: this.end };
    const [joint, wasPressed] = [this.sentences.at(way < 0 ? 0 : -1), control === window.document.activeElement];
    control.ariaBusy = "true";
    try {
      const excerpt = await get("excerpt", { document: this.document, ...range });
      if (way < 0 ? range.end === this.start : range.start === this.end) this.#take(excerpt, way);
    } catch (error) {
      notify(error.message);
    }
    control.ariaBusy = null;
    if (way < 0) joint?.element.scrollIntoView({ block: "center" });
    if (wasPressed) joint?.element.focus({ preventScroll: true });
  }

  within = (start, end) => this.sentences.filter((sentence) => sentence.start < end && start < sentence.end);
  firstInSight = () => this.sentences.find(({ element }) => isInSight(element));

  /** The DOM's range for these characters, if they are loaded. */
  range(start, end) {
    const sentences = this.within(start, end);
    if (!sentences.length) return null;
    const range = new Range();
    range.setStart(...point(sentences[0], start));
    range.setEnd(...point(sentences.at(-1), end));
    return range;
  }

  #take(excerpt, way) {
    this.text[way < 0 ? "prepend" : "append"](...paragraphs(excerpt));
    this.sentences[way < 0 ? "unshift" : "push"](...excerpt.sentences);
    this.segments.push(...excerpt.segments);
    [this.start, this.end] = [Math.min(this.start, excerpt.start), Math.max(this.end, excerpt.end)];
    [this.#earlier.hidden, this.#further.hidden] = [this.start === 0, this.end >= excerpt.length];
    this.ongrow();
  }
}

/** The text node that holds an offset of the document, and the place in it. */
function point({ element, start }, offset) {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let left = Math.max(offset - start, 0); nodes.nextNode();) {
    const characters = Array.from(nodes.currentNode.data);
    if (left <= characters.length) return [nodes.currentNode, characters.slice(0, left).join("").length];
    left -= characters.length;
  }
  return [element, element.childNodes.length];
}
