// What to do with files whose names the collection has already.

import { button, freshId, h } from "../dom.js";
import { count } from "../wording.js";

/** Resolves to "replace", "keep" or "skip" for each name. Escape skips those that are left. */
export async function whatToDo(names) {
  const choices = [];
  while (choices.length < names.length) {
    const left = names.length - choices.length;
    const { choice, isForAll } = await ask(names[choices.length], left - 1);
    for (let n = isForAll ? left : 1; n > 0; n--) choices.push(choice);
  }
  return choices;
}

function ask(name, others) {
  return new Promise((resolve) => {
    const [id, forAll] = [freshId(), h("input", { type: "checkbox" })];
    const option = (selector, label, choice, attributes) =>
      button(selector, label, () => element.close(choice), attributes);
    const onclose = () => {
      element.remove();
      resolve({ choice: element.returnValue || "skip", isForAll: forAll.checked || !element.returnValue });
    };
    const element = h(
      "dialog",
      { "aria-labelledby": id, onclose },
      h("h1", { id }, "That name is taken"),
      h("p", "The collection has a different ", h("b", name), ". Replacing it erases its text."),
      others > 0 && h("p", h("label", forAll, ` Do the same with ${count(others, "other file")}`)),
      h(
        "p.actions",
        option("", "Skip", "skip"),
        option("", "Replace", "replace"),
        option(".primary", "Keep both", "keep", { autofocus: true }),
      ),
    );
    document.body.append(element);
    element.showModal();
  });
}
