// A field for a name, which offers the collection's own as one types.

import { entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { freshId, h, put } from "../dom.js";
import { count, nameOf } from "../wording.js";

const PAUSE = 90; // ms

/** Gives the `element` and its `input`. `value()` is the chosen entity's id, or else whatever was typed. */
export function nameField(label, { id = freshId(), initial = "", except, onchoose, ...attributes } = {}) {
  const list = h("ul.options", { id: `${id}-options`, role: "listbox", "aria-label": "Names", hidden: true });
  const input = h("input", {
    ...attributes,
    ...{ id, type: "text", value: initial, required: true, autocomplete: "off", spellcheck: "false" },
    ...{ role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": "false" },
  });
  let options = [];
  let active = -1;
  let chosen = null;
  let turn = 0; // a reply to any earlier turn is stale

  function offer(found) {
    turn += 1;
    options = found;
    put(list, found.map(option));
    list.hidden = !found.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function option(summary, at) {
    const onmousedown = (event) => {
      event.preventDefault(); // the field keeps the focus
      choose(summary.entity);
    };
    return h("li", { id: `${id}-${at}`, role: "option", onmousedown }, described(summary));
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((each, place) => (each.ariaSelected = String(place === at)));
    input.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
    list.children[at]?.scrollIntoView({ block: "nearest" });
  }

  function show(entity) {
    chosen = entity;
    input.value = nameOf(entity);
  }

  function choose(entity) {
    show(entity);
    offer([]);
    onchoose?.(entity);
  }

  input.addEventListener("input", async () => {
    const mine = ++turn;
    chosen = null;
    activate(-1);
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    const q = input.value.trim();
    const found = q && mine === turn ? await get("completions", { q, limit: 8 }).catch(() => null) : null;
    if (mine === turn) offer(found?.items.filter(({ entity }) => entity.id !== except) ?? []);
  });
  input.addEventListener("blur", () => offer([]));
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown") activate((active + 1) % options.length);
    else if (event.key === "ArrowUp") activate((active > 0 ? active : options.length) - 1);
    else if (event.key === "Enter" && active >= 0) choose(options[active].entity);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });

  const element = h("div.name-field", h("label", { for: id }, label), input, list);
  return { element, input, show, value: () => chosen?.id ?? input.value.trim() };
}

/** Enough of an entity to tell it from a namesake. */
export const described = ({ entity, documents, quote }) => [
  h("span.name", nameOf(entity)),
  h("span.quiet", `${entity.type} · ${count(documents, "document")}`),
  quote && h("span.gloss", fromNear(entity.name, quote.text)),
];

/** Only the start of a sentence is shown, so one that comes late to the name is begun a few words before it. */
function fromNear(name, text) {
  const at = text.indexOf(name);
  return at > 40 ? `…${text.slice(text.lastIndexOf(" ", at - 25) + 1)}` : text;
}

export const entityList = (summaries) =>
  h(
    "ul.entities",
    summaries.map((summary) => h("li", h("a", { href: entityAddress(summary.entity) }, described(summary)))),
  );
