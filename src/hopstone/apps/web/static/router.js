// Shows the view that the address names. Going back gives the view as it was left, without asking the server again.
//
// A view is a function from the address's parameters to an element. It is given a second function, to set the title.
// The element has `data-afresh` if it is never to be remembered, and `data-own-place` if it sees to its own scrolling.

import { currentAddress } from "./addresses.js";
import { h } from "./dom.js";
import { afterScrolling, returnTo } from "./place.js";

const REMEMBERED = 12;
const TABS = { entity: "entities", dossier: "entities", document: "collection", table: "collection" };

const visits = new Map();
let main, views, present;

export function start(element, table) {
  [main, views] = [element, new Map(Object.entries(table))];
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  addEventListener("storechange", () => visits.clear());
  afterScrolling(() => {
    note({ scroll: scrollY });
    present.element.dispatchEvent(new Event("rest"));
  });
  show();
}

export function go(address) {
  if (address === location.hash) refresh();
  else location.hash = address;
}

/** Draw the view again, at the same place. */
export function refresh() {
  note({ scroll: scrollY });
  visits.delete(history.state.visit);
  show();
}

/** Change some of the address's parameters to match what the view now shows, without drawing it again. */
export function amend(changes) {
  history.replaceState(history.state, "", currentAddress().with(changes));
  present.address = location.hash;
}

const note = (state) => history.replaceState({ ...history.state, ...state }, "");

function show() {
  const { view, parameters } = currentAddress();
  const focused = main.contains(document.activeElement) ? document.activeElement : null;
  if (present) Object.assign(present, { scroll: scrollY, focused });
  const known = visits.get(history.state?.visit);
  const isKnown = known?.address === location.hash;
  present = isKnown ? known : visit(views.get(view) ?? lost, parameters);

  document.querySelector("dialog")?.close();
  main.replaceChildren(present.element);
  if (isKnown) main.querySelector("form.asking")?.reset(); // it was left with the next question in it
  document.title = present.title;
  for (const tab of document.querySelectorAll("#masthead nav a")) {
    tab.ariaCurrent = tab.hash === `#/${TABS[view] ?? view}` ? "page" : null;
  }
  const candidates = [present.focused, document.getElementById(focused?.id), main.querySelector("[data-focus]"), main];
  candidates.find((each) => each?.isConnected).focus({ preventScroll: true });
  returnTo(main, present.scroll);
}

function visit(view, parameters) {
  const made = { address: location.hash, title: "Hopstone" };
  made.element = view(parameters, (title) => {
    made.title = `${title} · Hopstone`;
    if (made === present) document.title = made.title;
  });
  made.scroll = "ownPlace" in made.element.dataset ? 0 : (history.state?.scroll ?? 0);
  note({ visit: Math.random() });
  if (!("afresh" in made.element.dataset)) visits.set(history.state.visit, made);
  if (visits.size > REMEMBERED) visits.delete(visits.keys().next().value);
  return made;
}

const lost = () => h("div.column", h("h1", "There is no such view"), h("a", { href: "#/ask" }, "Go to the start"));
