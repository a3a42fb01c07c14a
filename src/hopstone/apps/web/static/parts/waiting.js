// What is shown while the server works, and when it fails.

import { button, h, put } from "../dom.js";
import { number } from "../wording.js";
import { get } from "../api.js";
import { inPageTerms } from "../remedies.js";

const LONGEST_PAGE = 100;

/** An element that fills with what `load` gives, or with what went wrong. */
export function later(load, { saying = "", failed = problem, then } = {}) {
  const element = h("div", { "aria-busy": "true" }, h("p.waiting", saying));
  load()
    .catch(failed)
    .then((content) => {
      put(element, content);
      element.removeAttribute("aria-busy");
      then?.();
    });
  return element;
}

export function problem(error) {
  if (!error.error) console.error(error);
  return h("p.problem", { role: "alert" }, error.message);
}

/** For an unknown name, its near matches as links. `addressOf` says where each leads. */
export function unknownName(error, addressOf) {
  if (error.error !== "unknown_name") return problem(error);
  const links = error.near.map((name) => h("a.chip", { href: addressOf(name) }, name));
  return h(
    "div.card",
    { role: "alert" },
    h("p.verdict.refusal", error.message.replace(/" *\. (Near matches|Check the spelling).*/s, '".')),
    links.length
      ? h("p.chips", h("span.quiet", "Did you mean"), links)
      : h("p.quiet", "Check the spelling, or try Search."),
  );
}

/**
 * Fills `list` a page at a time, the first a short one, from a route or from a function that stands for one. `add` is
 * given each page's items, and the page. If there are none, `empty` is said, and neither `list` nor `heading` shown.
 */
export function paged(route, parameters, { list, add, empty, heading, limit = 20 }) {
  const from = typeof route === "string" ? (wanted) => get(route, wanted) : route;
  const [note, foot] = [h("p.note"), h("p.more")];
  const load = async (offset) => {
    const page = await from({ ...parameters, offset, limit: offset ? Math.min(3 * limit, LONGEST_PAGE) : limit });
    add(page.items, page);
    put(note, page.note && inPageTerms(page.note));
    const rest = page.total === null ? null : h("span.quiet", `${number(page.next ?? 0)} of ${number(page.total)}`);
    put(foot, page.next !== null && [button("", "Show more", (event) => more(event.target, page.next)), rest]);
    return page;
  };
  const more = async (pressed, offset) => {
    const last = list?.lastElementChild;
    pressed.disabled = true;
    await load(offset).catch((error) => {
      pressed.disabled = false;
      notify(error.message);
    });
    last?.nextElementSibling?.querySelector("a, input")?.focus({ preventScroll: true });
  };
  const first = async () =>
    (await load(0)).items.length ? [heading, note, list, foot] : empty && h("p.nothing", note.textContent || empty);
  return later(first);
}

let fading;

/** A line at the foot of the window, for a few seconds, and for longer if it has a `control`. */
export function notify(message, control) {
  const notice = document.getElementById("notice");
  put(notice, h("p", message, control));
  clearTimeout(fading);
  fading = setTimeout(() => put(notice), (control ? 15_000 : 2500) + 40 * message.length);
}
