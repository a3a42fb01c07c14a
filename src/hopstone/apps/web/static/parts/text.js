// A stretch of a document as paragraphs, with each sentence an element and each mention a link.

import { entityAddress } from "../addresses.js";
import { h } from "../dom.js";
import { nameOf, slicer } from "../wording.js";

const FULL_LINE = 50; // characters; a break after fewer is meant, as in an address or a verse
const LONGEST_LINE = 100; // and after more, the text was not wrapped at all

/** Gives the excerpt's paragraphs. Each of its sentences gets an `element`. */
export function paragraphs(excerpt) {
  const slice = slicer(unwrapped(excerpt.text), excerpt.start);
  const made = [h("p")];
  let [at, page] = [excerpt.start, null];

  function between(end) {
    const [first, ...others] = slice(at, end).split(/[^\S\n]*\n\s*\n/);
    made.at(-1).append(first);
    made.push(...others.map((text) => h("p", text)));
  }

  for (const sentence of excerpt.sentences) {
    between(sentence.start);
    if (sentence.page && sentence.page !== page) made.at(-1).append(h("span.page", { "data-page": sentence.page }));
    sentence.element = h("span.sentence", { tabindex: -1 }, linked(sentence, slice));
    if (sentence.speaker) sentence.element.title = `In the words of ${nameOf(sentence.speaker)}`;
    made.at(-1).append(sentence.element);
    [at, page] = [sentence.end, sentence.page];
  }
  between(excerpt.end);
  return made.filter((each) => each.textContent.trim());
}

/** The words of a sentence that has been shown, or of a `part` of it. */
export const wordsOf = (sentence, part = sentence) =>
  slicer(sentence.element.textContent, sentence.start)(part.start, part.end);

export const isNamed = ({ type }) => !["date", "number", "text"].includes(type);

/** The line breaks that only kept lines short become spaces, so no offset moves. */
const unwrapped = (text) =>
  text.replace(/^(.*)\r?\n(?![^\S\n]*(?:\n|[-*•]\s|\d+[.)]\s))/gm, (whole, line) =>
    line.length >= FULL_LINE && line.length <= LONGEST_LINE ? line.padEnd(whole.length) : whole,
  );

function linked(sentence, slice) {
  const pieces = [];
  let at = sentence.start;
  for (const { start, end, form, entity } of sentence.references) {
    if (start < at || !isNamed(entity)) continue; // of one mention inside another, the outer is the link
    const attributes = {
      href: entityAddress(entity),
      title: nameOf(entity),
      "data-entity": entity.id,
      draggable: "false",
    };
    const link =
      form === "name" ? h("a.mention", attributes) : h("a.mention.indirect", { ...attributes, tabindex: -1 });
    link.append(slice(start, end));
    pieces.push(slice(at, start), link);
    at = end;
  }
  return [...pieces, slice(at, sentence.end)];
}
