// Collection: adding documents, seeing what failed, and taking them out.

import { get, post } from "../api.js";
import { button, h, put } from "../dom.js";
import { documents, failures } from "../parts/catalogue.js";
import { dropZone } from "../parts/dropping.js";
import { entityLink } from "../parts/evidence.js";
import { debounced } from "../parts/forms.js";
import { sources } from "../parts/keeping.js";
import { progress } from "../parts/progress.js";
import { isBusy, resume } from "../parts/uploading.js";
import { later, notify, problem } from "../parts/waiting.js";
import { steps } from "../parts/welcome.js";
import { inPageTerms } from "../remedies.js";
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
    h("div.toolbar", h("h2", "Documents"), h("p.actions", filter, sources(undefined, "Bibliography…"))),
    entity && later(() => narrowing(entity)),
    listing,
  );
  const beginning = h("div", { hidden: true }, steps());
  const list = () => put(listing, documents({ containing: filter.value.trim(), entity }));

  async function update() {
    list();
    try {
      await resumed;
      const wasBusy = isBusy(); // and then the unread are only waiting
      const status = await get("status");
      put(totals, status.documents ? summary(status) : "There are no documents here yet.");
      put(
        troubles,
        cautions(status),
        failures("Could not be read", status.failed),
        !wasBusy && !isBusy() && failures("Sent, but not read", status.unread.map(lost)),
      );
      [shelf.hidden, beginning.hidden] = [!status.documents, status.documents > 0];
    } catch (error) {
      put(troubles, problem(error));
    }
  }

  const [listSoon, updateSoon] = [debounced(list, 150), debounced(update, 1500)];
  filter.addEventListener("input", () => {
    amend({ containing: filter.value.trim() });
    listSoon();
  });

  put(reading, progress());
  const resumed = resume().catch(() => {}); // `update` reports a server that is not there
  update();
  return h(
    "div.column.collection",
    { onuploadchange: () => put(reading, progress()), onstorechange: () => (isBusy() ? updateSoon() : update()) },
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

const lost = (source) => ({ source, reason: "The server stopped before it had finished reading this. Add it again." });

const cautions = ({ writer, outdated, unerased, removals }) => [
  removals > 0 &&
    h(
      "p.quiet",
      `${count(removals, "removed document")} will not come back with a folder. To have one back, add its file alone.`,
    ),
  writer && !isBusy() && h("p.quiet", `The store is being changed by ${writer}.`),
  unerased && !writer && chore("Removed text may still be on the disk.", "Erase it", "check"),
  outdated > 0 &&
    !writer &&
    chore(`Another version of Hopstone read ${count(outdated, "document")}.`, "Read them again", "reanalyse"),
];

function chore(cause, label, route) {
  async function work() {
    const { problems = [], failed = [] } = await post(route);
    notify([...problems, ...failed.map(({ reason }) => reason)].map(inPageTerms).join(" ") || "Done.");
  }
  const element = h(
    "div.actions",
    h("span.quiet", cause),
    button("", label, () => put(element, later(work, { saying: "Working" }))),
  );
  return element;
}
