// Shows the view that the address names. Going back gives the view as it was left, without asking the server again.
//
// A view is a function from the address's parameters to an element. It is given a second function, to set the title.

import { currentAddress } from "./addresses.js";
import { h } from "./dom.js";

const REMEMBERED = 12;
const TABS = { entity: "entities", document: "collection" };

const visits = new Map();
let main, views, present;

export function start(element, table) {
  [main, views] = [element, new Map(Object.entries(table))];
  history.scrollRestoration = "manual";
  addEventListener("hashchange", show);
  addEventListener("storechange", () => visits.clear());
  show();
}

export function go(address) {
  if (address === location.hash) refresh();
  else location.hash = address;
}

export function refresh() {
  visits.delete(history.state);
  show();
}

/** Change the address to match what the view now shows, without drawing it again. */
export function amend(address) {
  history.replaceState(history.state, "", address);
  present.address = location.hash;
}

function show() {
  const { view, parameters } = currentAddress();
  const focused = main.contains(document.activeElement) && document.activeElement.id;
  if (present) present.scroll = scrollY;
  const known = visits.get(history.state);
  present = known?.address === location.hash ? known : visit(views.get(view) ?? lost, parameters);

  document.querySelector("dialog")?.close();
  main.replaceChildren(present.element);
  document.title = present.title;
  for (const tab of document.querySelectorAll("#masthead nav a")) {
    tab.ariaCurrent = tab.hash === `#/${TABS[view] ?? view}` ? "page" : null;
  }
  const target = (focused && document.getElementById(focused)) || main.querySelector("[data-focus]") || main;
  target.focus({ preventScroll: true });
  scrollTo(0, present.scroll);
}

function visit(view, parameters) {
  const made = { address: location.hash, scroll: 0, title: "Hopstone" };
  made.element = view(parameters, (title) => {
    made.title = `${title} · Hopstone`;
    if (made === present) document.title = made.title;
  });
  history.replaceState(Math.random(), "");
  visits.set(history.state, made);
  if (visits.size > REMEMBERED) visits.delete(visits.keys().next().value);
  return made;
}

const lost = () => h("div.column", h("h1", "There is no such view"), h("a", { href: "#/ask" }, "Go to the start"));
