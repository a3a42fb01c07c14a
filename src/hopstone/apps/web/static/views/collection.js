// Collection: adding documents, seeing what failed, and taking them out.

import { address } from "../addresses.js";
import { get } from "../api.js";
import { h, put } from "../dom.js";
import { documents, failures } from "../parts/catalogue.js";
import { dropZone } from "../parts/dropping.js";
import { entityLink } from "../parts/evidence.js";
import { progress } from "../parts/progress.js";
import { isBusy, resume } from "../parts/uploading.js";
import { later, problem } from "../parts/waiting.js";
import { steps } from "../parts/welcome.js";
import { amend } from "../router.js";
import { count } from "../wording.js";

// Only the view that is showing follows the store.
for (const type of ["uploadchange", "storechange"]) {
  addEventListener(type, () => document.querySelector(".collection")?.dispatchEvent(new Event(type)));
}

export default function collection({ containing = "", entity }, setTitle) {
  setTitle("Collection");
  const [totals, reading, troubles, listing] = [h("p.lead", "\u00a0"), h("div"), h("div"), h("div")];
  const filter = h("input", {
    type: "search",
    value: containing,
    "aria-label": "Filter by id or title",
    placeholder: "Filter by id or title",
  });
  const shelf = h(
    "section",
    { "aria-label": "Documents" },
    h("div.toolbar", h("h2", "Documents"), filter),
    entity && later(() => narrowing(entity)),
    listing,
  );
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

async function narrowing(id) {
  const { entity } = await get("summary", { entity: id });
  return h(
    "p.quiet",
    "Only those that mention ",
    entityLink(entity),
    ". ",
    h("a", { href: "#/collection" }, "Show all"),
  );
}

const summary = ({ documents, words, entities, facts }) =>
  [count(documents, "document"), count(words, "word"), count(entities, "entity", "entities"), count(facts, "fact")]
    .map((each) => each.replace(" ", "\u00a0"))
    .join(" · ");

const cautions = ({ writer, outdated, unerased, removals }) => [
  removals > 0 &&
    h(
      "p.quiet",
      `${count(removals, "removed document")} will not come back with a folder. To have one back, add its file alone.`,
    ),
  writer && !isBusy() && h("p.quiet", `The store is being changed by ${writer}.`),
  unerased && !writer && h("p.quiet", "Removed text may still be on the disk. “hopstone status --check” erases it."),
  outdated > 0 &&
    h(
      "p.quiet",
      `Another version of Hopstone read ${count(outdated, "document")}. “hopstone add --reanalyse” brings them up to date.`,
    ),
];
