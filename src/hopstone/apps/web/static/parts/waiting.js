// What is shown while the server works, and when it fails.

import { button, h, put } from "../dom.js";
import { number } from "../wording.js";
import { get } from "../api.js";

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

/** Fills `list` from a route, a page at a time, the first a short one. `add` is given each page's items, and the page. */
export function paged(route, parameters, { list, add, empty, limit = 20 }) {
  const foot = h("p.more");
  const load = async (offset) => {
    const page = await get(route, { ...parameters, offset, limit: offset ? 3 * limit : limit });
    add(page.items, page);
    const rest = page.total === null ? null : h("span.quiet", `${number(page.next ?? 0)} of ${number(page.total)}`);
    put(foot, page.next !== null && [button("", "Show more", (event) => more(event.target, page.next)), rest]);
    return page;
  };
  const more = async (pressed, offset) => {
    const last = list.lastElementChild;
    pressed.disabled = true;
    await load(offset).catch((error) => {
      pressed.disabled = false;
      notify(error.message);
    });
    last?.nextElementSibling?.querySelector("a, input")?.focus({ preventScroll: true });
  };
  return later(async () => ((await load(0)).items.length ? [list, foot] : h("p.nothing", empty)));
}

let fading;

/** A line at the foot of the window, for a few seconds. */
export function notify(message) {
  const notice = document.getElementById("notice");
  put(notice, h("p", message));
  clearTimeout(fading);
  fading = setTimeout(() => put(notice), 2500 + 40 * message.length);
}
