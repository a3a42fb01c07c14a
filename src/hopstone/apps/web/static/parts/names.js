// A field for a name, which offers the collection's own as one types.

import { entityAddress } from "../addresses.js";
import { Problem, get } from "../api.js";
import { freshId, h, put } from "../dom.js";
import { count, nameOf, namesOf } from "../wording.js";

const PAUSE = 90; // ms

/**
 * Gives the `element` and its `input`. `value()` is the chosen entity's id, or else whatever was typed. `one()` is the
 * same, but refuses a name that several bear, and offers them. `initial` is an entity, an id or a name.
 */
export function nameField(label, { id = freshId(), initial = "", except, onchoose, ...attributes } = {}) {
  const list = h("ul.options", { id: `${id}-options`, role: "listbox", "aria-label": "Names", hidden: true });
  const input = h("input", {
    ...attributes,
    ...{ id, type: "text", required: attributes.required ?? true, autocomplete: "off", spellcheck: "false" },
    ...{ role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": "false" },
  });
  let options = [];
  let active = -1;
  let [chosen, isTouched] = [null, false];
  let first = null; // what the field began with, to which a reset takes it back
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

  async function begin() {
    const { required } = input;
    input.required = false; // it is blank while its id is looked up, which must not hold the form back
    const found = isId(initial) && (await get("summary", { entity: initial }).catch(() => null));
    first = initial.id ? initial : found && !namesOf(found.entity).includes(initial) ? found.entity : null;
    input.defaultValue = first ? nameOf(first) : initial;
    input.required = required;
  }

  function value() {
    if (!input.value && !input.defaultValue && !isTouched) return initial; // which is still being looked up
    const held = isTouched ? chosen : first;
    return held?.id ?? input.value.trim();
  }

  async function one() {
    if ((isTouched ? chosen : first) || !value()) return value();
    const { items } = await get("entities", { name: value() });
    const others = items.filter(({ entity }) => entity.id !== except);
    if (others.length < 2) return (others[0] ?? items[0]).entity.id;
    input.focus();
    offer(others);
    throw new Problem({ error: "invalid", message: `${others.length} are called “${value()}”. Choose one of them.` });
  }

  function choose(entity) {
    [chosen, isTouched, input.value] = [entity, true, nameOf(entity)];
    offer([]);
    onchoose?.(entity);
  }

  input.addEventListener("input", async () => {
    const mine = ++turn;
    [chosen, isTouched] = [null, true];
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
  begin();
  return { element, input, value, one, reset: () => (isTouched = false) };
}

/** Ids have neither capitals nor spaces. */
export const isId = (text) => typeof text === "string" && /^[^\p{Lu}\s]+$/u.test(text);

/** Enough of an entity to tell it from a namesake. */
const described = ({ entity, documents, quote }) => [
  h("span.name", nameOf(entity)),
  h("span.quiet", `${entity.type} · ${count(documents, "document")}`),
  quote && h("span.gloss", fromNear(entity.name, quote.text)),
];

/** Only the start of a sentence is shown, so one that comes late to the name is begun a few words before it. */
function fromNear(name, text) {
  const at = text.indexOf(name);
  return at > 40 ? `…${text.slice(text.lastIndexOf(" ", at - 25) + 1)}` : text;
}

export const entityLine = (summary, href = entityAddress(summary.entity)) =>
  h("li", h("a", { href }, described(summary)));
