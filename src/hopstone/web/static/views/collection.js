// Collection: adding documents, seeing what failed, and taking them out.

import { address, placeAddress } from "../addresses.js";
import { get, remove } from "../api.js";
import { button, h, put } from "../dom.js";
import { dialog } from "../parts/dialog.js";
import { dropZone } from "../parts/dropping.js";
import { entityLink } from "../parts/evidence.js";
import { progress } from "../parts/progress.js";
import { isBusy, resume } from "../parts/uploading.js";
import { later, notify, paged, problem } from "../parts/waiting.js";
import { steps } from "../parts/welcome.js";
import { amend } from "../router.js";
import { count, number } from "../wording.js";

const MOST_FAILURES = 100;

// Only the view that is showing follows the store.
for (const type of ["uploadchange", "storechange"]) {
  addEventListener(type, () => document.querySelector(".collection")?.dispatchEvent(new Event(type)));
}

export default function collection({ containing = "", entity }, setTitle) {
  setTitle("Collection");
  const [totals, reading, troubles, listing] = [h("p.lead", "\u00a0"), h("div"), h("div"), h("div")];
  const filter = h("input", { type: "search", value: containing, "aria-label": "Filter by id or title", placeholder: "Filter by id or title" });
  const whose = entity && later(async () => h("p.quiet", "Only those that mention ", entityLink((await get("summary", { entity })).entity), ". ", h("a", { href: "#/collection" }, "Show all")));
  const shelf = h("section", { "aria-label": "Documents" }, h("div.toolbar", h("h2", "Documents"), filter), whose, listing);
  const beginning = h("div", { hidden: true }, steps());
  const list = () => put(listing, documents({ containing: filter.value.trim(), entity }));

  async function update() {
    list();
    try {
      const status = await get("status");
      put(totals, status.documents ? summary(status) : "There are no documents here yet.");
      put(troubles, cautions(status), failures(status.failed));
      [shelf.hidden, beginning.hidden] = [!status.documents, status.documents > 0];
    } catch (error) {
      put(troubles, problem(error));
    }
  }

  const pauses = new Map();
  const soon = (act, delay) => {
    clearTimeout(pauses.get(act));
    pauses.set(act, setTimeout(act, delay));
  };
  filter.addEventListener("input", () => {
    amend(address("collection", { containing: filter.value.trim(), entity }));
    soon(list, 150);
  });

  put(reading, progress());
  update();
  resume().catch(() => {}); // `update` reports a server that is not there
  return h(
    "div.column.collection",
    { onuploadchange: () => put(reading, progress()), onstorechange: () => soon(update, isBusy() ? 1500 : 0) },
    h("header.opening", h("h1", "Collection"), totals),
    !entity && [dropZone(), reading, troubles],
    beginning,
    shelf,
  );
}

const summary = ({ documents, words, entities, facts }) =>
  [count(documents, "document"), count(words, "word"), count(entities, "entity", "entities"), count(facts, "fact")]
    .map((each) => each.replace(" ", "\u00a0"))
    .join(" · ");

const cautions = ({ writer, outdated }) => [
  writer && !isBusy() && h("p.quiet", `The store is being changed by ${writer}.`),
  outdated > 0 && h("p.quiet", `Another version of Hopstone read ${count(outdated, "document")}. “hopstone add --reanalyse” brings them up to date.`),
];

function failures(failed) {
  const title = "Could not be read";
  const dismiss = (id) => button(".plain", "Remove", () => confirmRemoval(id), { "aria-label": `Remove ${id}` });
  const line = ({ source, reason }) => h("li", h("span.file", source), dismiss(source), h("span.fault", reason));
  const rest = failed.length > MOST_FAILURES && h("p.quiet", `And ${number(failed.length - MOST_FAILURES)} more, which “hopstone status” lists.`);
  return failed.length > 0 && h("section", { "aria-label": title }, h("h2", title), h("ul.lines", failed.slice(0, MOST_FAILURES).map(line)), rest);
}

function documents(parameters) {
  const list = h("ul.lines");
  const line = ({ id, title, words, opening }) =>
    h(
      "li",
      h("span.file", h("a", { href: placeAddress({ document: id }) }, title ?? id), title && h("span.id", id)),
      h("span.quiet.words", count(words, "word")),
      button(".plain", "Remove", () => confirmRemoval(id), { "aria-label": `Remove ${id}` }),
      h("span.gloss", opening),
    );
  return paged("documents", parameters, { list, add: (items) => list.append(...items.map(line)), empty: "No document matches.", limit: 30 });
}

function confirmRemoval(id) {
  async function act() {
    const { removed } = await remove("documents", { id });
    notify(removed ? `Removed ${count(removed, "document")}.` : "Removed from the list.");
  }
  const warning = h("p", h("b", id), " and all that was learned from it will be taken out of the collection. Your own file is not touched.");
  dialog("Remove this?", warning, { action: "Remove", act, isGrave: true });
}
