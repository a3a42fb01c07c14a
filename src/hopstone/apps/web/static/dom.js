// Making elements. A string is only ever put in as text, so nothing that a document says can become markup.

/** h("a.chip", {href, onclick}, "text", child). The attributes may be left out, and so may any child, as false or null. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export function button(selector, label, onclick, attributes = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

export const section = (title, ...content) => h("section", { "aria-label": title }, h("h2", title), content);

/** Put these in place of whatever the element holds. */
export function put(element, ...children) {
  element.replaceChildren(...present(children));
}

/** Whether a click was only the end of selecting some text. */
export const isSelecting = () => !getSelection().isCollapsed;

let ids = 0;
export const freshId = () => `part-${++ids}`;

function fill(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);
