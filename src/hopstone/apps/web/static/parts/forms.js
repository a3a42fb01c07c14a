// Forms, and the one line at the top of Ask and Search.

import { address } from "../addresses.js";
import { h } from "../dom.js";
import { go } from "../router.js";

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${selector}`, { onsubmit }, children);
}

/** A form that stands over its result. While it says something else, the result is dimmed. */
export function asking(submit, ...children) {
  const element = form(".asking", submit, children);
  element.addEventListener("input", () => element.classList.add("edited"));
  element.addEventListener("reset", () => element.classList.remove("edited"));
  return element;
}

/** A field that leads to `view` with its words as `q`, and with whatever `scope` is set to. */
export function queryForm(view, { q, ...others }, scope, { label, placeholder, action }) {
  const attributes = { id: `${view}-words`, value: q, "aria-label": label, placeholder, "data-focus": !q };
  const field = h("input", { ...attributes, type: "text", required: true, maxlength: 2000, autocomplete: "off" });
  const submit = () => go(address(view, { q: field.value.trim(), ...others, ...scope.value() }));
  return asking(submit, h("div.query", field, h("button.primary", action)), scope.element);
}

export const labelled = (label, control) => h("label.field", h("span", label), control);
export const textField = (attributes) => h("input", { type: "text", autocomplete: "off", ...attributes });

/** `options` maps each value to its label. */
export const menu = (options, chosen, attributes = {}) =>
  h(
    "select",
    attributes,
    Object.entries(options).map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** One of several. Each option is a value, a label, and perhaps more that belongs with it. The first is chosen. */
export function choice(name, options) {
  const line = ([value, label, more], at) =>
    h("li", h("label", h("input", { type: "radio", name, value, checked: at === 0 }), h("span", label)), more);
  const element = h("ul.choices", { role: "radiogroup", "aria-label": name }, options.map(line));
  return { element, value: () => element.querySelector("[type=radio]:checked").value };
}

/** Calls `act` once the calls have paused for `delay` ms. */
export function debounced(act, delay) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  };
}
