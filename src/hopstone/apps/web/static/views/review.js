// Review: one queue of likely merges, doubtful merges, conflicts and unsure facts, worked a question at a time.

import { address } from "../addresses.js";
import { get, post } from "../api.js";
import { button, h } from "../dom.js";
import { sideBySide } from "../parts/conflicts.js";
import { decisions } from "../parts/corrections/decisions.js";
import { judgement } from "../parts/corrections/facts.js";
import { decide, undoLast } from "../parts/corrections/undoing.js";
import { entityLink, quoteNaming } from "../parts/evidence.js";
import { later, notify } from "../parts/waiting.js";
import { amend, refresh } from "../router.js";
import { count, listed, number, percent } from "../wording.js";

const KINDS = {
  "": "All",
  likely: "Likely merges",
  doubtful: "Doubtful merges",
  conflict: "Conflicts",
  unsure: "Unsure facts",
};
const ALIASES = { ArrowRight: "j", ArrowLeft: "k" };

// A key presses the button that shows it.
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest("input, select, dialog"))
    return;
  const key = ALIASES[event.key] ?? event.key.toLowerCase();
  [...document.querySelectorAll(".review [aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key)?.click();
});

const keyed = (key, label, act, attributes) =>
  button("", [h("kbd", key.toUpperCase()), label], act, { "aria-keyshortcuts": key, ...attributes });

export default function review({ kind = "", at }, setTitle) {
  setTitle("Review");
  const page = (offset) => get("review", { kind, offset, limit: 1 });

  async function load() {
    let offset = Math.max(parseInt(at) || 0, 0);
    let { items, total } = await page(offset);
    if (total && !items.length) ({ items, total } = await page((offset = total - 1)));
    const move = (way) => () => {
      amend({ at: offset + way });
      refresh();
    };
    const controls = h(
      "p.actions",
      keyed("k", "Back", move(-1), { disabled: !offset }),
      keyed("j", "Skip", move(1), { disabled: offset + 1 >= total }),
      keyed("u", "Undo", undoLast),
    );
    const place = h(
      "span.quiet",
      { role: "status" },
      total ? `${number(offset + 1)} of ${number(total)}` : "Nothing to review.",
    );
    return [h("div.toolbar", place, controls), items.map(question)];
  }

  const tab = ([name, label]) =>
    h("a.chip", { href: address("review", { kind: name }), "aria-current": name === kind && "true" }, label);
  return h(
    "div.wide.review",
    h("header.opening", h("h1", "Review"), h("p.lead", "What Hopstone is unsure of, the most consequential first.")),
    h("nav.chips", { "aria-label": "Kinds" }, Object.entries(KINDS).map(tab)),
    h("div", { "aria-live": "polite" }, later(load)),
    decisions(),
  );
}

function question(suggestion) {
  /** A button that decides, and goes on to whatever then has this place in the queue. */
  const answer = (key, label, message, requests) =>
    keyed(key, label, async () => {
      if (card.inert) return;
      card.inert = true;
      await decide(message, requests).then(refresh, (error) => notify(error.message));
      card.inert = false;
    });
  const [title, ...body] = { likely, doubtful, conflict, unsure }[suggestion.kind](suggestion, answer);
  const card = h(
    "section.card.question",
    h("h2", KINDS[suggestion.kind]),
    h("h3", title),
    h("p.quiet", suggestion.reasons.join(" ")),
    body,
  );
  return card;
}

const likely = ({ entity, other, quotes, probability }, answer) => [
  ["Are ", entityLink(entity), " and ", entityLink(other), " one person?"],
  h(
    "div.sides",
    quotes.map((quote) => h("div", quoteNaming(quote, entity, other))),
  ),
  h(
    "p.actions",
    answer("y", "Yes, merge them", "Merged.", () => post("merge", { entity: entity.id, other: other.id })),
    answer("n", "No, keep them apart", "Kept apart.", () =>
      post("distinguish", { entity: entity.id, other: other.id }),
    ),
    h("span.quiet", `${percent(probability)} likely; apart for now`),
  ),
];

const doubtful = ({ entity, documents, quotes, probability }, answer) => [
  [
    "Is it the same ",
    entityLink(entity),
    ` in ${documents.length > 3 ? count(documents.length, "document") : listed(documents)}?`,
  ],
  h(
    "div.sides",
    quotes.map((quote) => h("div", quoteNaming(quote, entity))),
  ),
  h(
    "p.actions",
    answer("y", "Yes, the same", "Confirmed.", () => post("confirm", { entity: entity.id })),
    answer("n", "No, split them", "Split.", () => post("split", { entity: entity.id, documents })),
    h("span.quiet", `${percent(probability)} likely; merged for now`),
  ),
];

const conflict = ({ facts }, answer) => [
  "These cannot all hold. Does each quote say what it is taken to?",
  sideBySide(
    facts,
    (fact, at) => at < 9 && answer(String(at + 1), "No, this is misread", "Taken away.", judgement("reject", fact)),
  ),
  h(
    "p.actions",
    answer(
      "y",
      "Yes, the sources disagree",
      "Confirmed, each as its source has it.",
      facts.map((fact) => judgement("confirm", fact)),
    ),
  ),
];

const unsure = ({ facts }, answer) => [
  "Does the quote say this?",
  sideBySide(facts),
  h(
    "p.actions",
    answer(
      "y",
      "Yes, confirm it",
      "Confirmed.",
      facts.map((fact) => judgement("confirm", fact)),
    ),
    answer(
      "n",
      "No, take it away",
      "Taken away.",
      facts.map((fact) => judgement("reject", fact)),
    ),
  ),
];
