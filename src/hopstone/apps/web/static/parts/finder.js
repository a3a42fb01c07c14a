// Finding words in the whole of a document, however little of it is loaded.

import { get } from "../api.js";
import { button, h } from "../dom.js";
import { number } from "../wording.js";
import { debounced, form } from "./forms.js";
import { notify } from "./waiting.js";

const MOST = 100_000; // places that one can step through

/** Gives the `element`, its `input`, and `paint`, which marks the places in whatever text is loaded. */
export function finder(stretch) {
  const tally = h("span.quiet", { role: "status" });
  let found = { q: "", items: [], total: 0 };
  let at = -1;

  async function search() {
    const q = input.value.trim();
    if (q === found.q) return false;
    const page = q ? await get("find", { document: stretch.document, q, limit: MOST }) : { items: [], total: 0 };
    if (q !== input.value.trim()) return true;
    const place = stretch.firstInSight()?.start ?? 0;
    found = { q, ...page };
    await show(
      Math.max(
        found.items.findIndex(([start]) => start >= place),
        0,
      ),
    );
    return true;
  }

  async function show(wanted) {
    at = wanted;
    const place = found.items[at];
    tally.textContent = place ? `${number(at + 1)} of ${number(found.total)}` : found.q && "None";
    if (place) await stretch.reach(...place);
    paint();
    if (place) stretch.within(...place)[0]?.element.scrollIntoView({ block: "center" });
  }

  function paint() {
    const ranges = (places) => places.map((place) => stretch.range(...place)).filter(Boolean);
    const loaded = found.items.filter(([start]) => stretch.start <= start && start < stretch.end);
    CSS.highlights.set("found", new Highlight(...ranges(loaded)));
    CSS.highlights.set("found-now", new Highlight(...ranges(found.items.slice(at, at + 1))));
  }

  const reporting = (act) => () => act().catch((error) => notify(error.message));
  const step = (way) =>
    reporting(async () => (await search()) || show((at + way + found.items.length) % found.items.length));
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    step(-1)();
  };
  const label = "Find in this document";
  const input = h("input", {
    type: "search",
    maxlength: 200,
    "aria-label": label,
    placeholder: label,
    oninput: debounced(reporting(search), 200),
    onkeydown,
  });
  const element = form(
    ".finder",
    step(1),
    input,
    tally,
    button("", "↑", step(-1), { "aria-label": "The one before" }),
    button("", "↓", step(1), { "aria-label": "The next one" }),
  );
  return { element, input, paint };
}
