// The one line at the top of Ask and Search.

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

/** A field that leads to `view` with its words as `q`. */
export function queryForm(view, { q, ...others }, { label, placeholder, action }) {
  const attributes = { id: `${view}-words`, value: q, "aria-label": label, placeholder, "data-focus": !q };
  const field = h("input", { ...attributes, type: "text", required: true, maxlength: 2000, autocomplete: "off" });
  const submit = () => go(address(view, { q: field.value.trim(), ...others }));
  return form(".query", submit, field, h("button.primary", action));
}
