// Quotes, passages and facts. Each leads to its place in its document.

import { entityAddress, placeAddress } from "../addresses.js";
import { h, isSelecting } from "../dom.js";
import { inPageTerms } from "../remedies.js";
import { nameOf, namesOf, slicer } from "../wording.js";
import { qualifiers } from "./qualifiers.js";

export const entityLink = (entity) =>
  ["number", "text"].includes(entity.type) || !entity.id
    ? h("span", entity.name)
    : h("a", { href: entityAddress(entity) }, nameOf(entity));

/** A result's note. Where it tells namesakes apart by their ids, each gets a link instead. */
export function note(text) {
  const pieces = inPageTerms(text ?? "").split(/\(id ([^\s)]+)\)/);
  return h(
    "p.note",
    pieces.map((piece, at) => (at % 2 ? ["(", h("a", { href: entityAddress({ id: piece }) }, "who?"), ")"] : piece)),
  );
}

/** `content` is the quote's text, with marks in it. */
function quote(source, content) {
  const cited = source.citation?.note ?? [source.document, source.page && `, page ${source.page}`];
  const isFindable = !source.citation || source.citation.shelf_mark || cited.includes(source.document);
  const link = h("a", { href: placeAddress(source) }, cited, !isFindable && ` · ${source.document}`);
  const open = () => isSelecting() || link.click();
  return h("figure.quote", h("blockquote", { onclick: open }, content), h("figcaption", link));
}

export const quotes = (sources, answer) => sources.map((source) => quote(source, marked(source.text, [answer])));
export const proof = (fact) => fact.evidence.map((source) => quoteNaming(source, fact.head, fact.tail));

/** With the entities' names marked, but not the "Lothair" that begins "Lothair I". */
export const quoteNaming = (source, ...entities) =>
  quote(source, marked(source.text, entities.flatMap(namesOf), { ending: "(?!\\s+\\p{Lu})" }));

/** Whether a hop says only that the two are named near each other. */
export const isLoose = ({ label }) => /^(mentioned with|in the same \w+ as)$/.test(label);

/** A fact's two entities, in the order in which its label reads. */
export const ends = ({ head, tail, inverse }) => (inverse ? [tail, head] : [head, tail]);

/** "Ada Vane — studied with → Piet Oost". */
export function statement(fact, ...after) {
  const [head, tail] = ends(fact);
  return h(
    "p.statement",
    h("b", entityLink(head)),
    " ",
    h("span.label", fact.label),
    " ",
    h("b", entityLink(tail)),
    qualifiers(fact),
    after,
  );
}

/** The text, with a mark round each of these words or phrases. `ending` is a pattern for what must follow one. */
function marked(text, terms, { ending = "", flags = "" } = {}) {
  const pattern = terms
    .filter((term) => term?.trim())
    .sort((a, b) => b.length - a.length)
    .map((term) =>
      term
        .trim()
        .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
        .replace(/\s+/g, "\\s+"),
    )
    .join("|");
  if (!pattern) return text;
  const pieces = text.split(new RegExp(`(?<![\\p{L}\\p{N}])((?:${pattern})${ending})(?![\\p{L}\\p{N}])`, `${flags}u`));
  return pieces.map((piece, at) => (at % 2 ? h("mark", piece) : piece));
}

const PLAIN = new Set(
  "the and was were who whom what when where why how which did does for from with that this has had have his her are".split(
    " ",
  ),
);

/** A passage that a search found, with the query's words marked. */
export function hit(found, query) {
  const words = (query.match(/[\p{L}\p{N}]{3,}/gu) ?? []).filter((word) => !PLAIN.has(word.toLowerCase()));
  const stems = words.map((word) => word.replace(/(?<=.{4})(ing|ed|e?s)$/, ""));
  const paragraphs = found.text.split(/\n\s*\n/).map((each) => each.replace(/\s+/g, " "));
  const content = marked(paragraphs.join("\n"), stems, { ending: "(?:ing|e?d|e?s)?", flags: "i" });
  return h("li.hit", quote(found, content), found.via && h("p.quiet", "Reached through ", entityLink(found.via)));
}

/** The sentence that these mentions share, with each of them marked. */
export function withMarks(together) {
  const { text, start } = together[0].quote;
  const slice = slicer(text, start);
  const pieces = [];
  let at = start;
  for (const mention of together) {
    if (mention.start < at) continue;
    pieces.push(slice(at, mention.start), h("mark", mention.text));
    at = mention.end;
  }
  return [...pieces, slice(at)];
}
