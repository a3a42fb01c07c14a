// Entities: finding a person, place or thing by name.

import { address } from "../addresses.js";
import { get } from "../api.js";
import { h, put } from "../dom.js";
import { decisions } from "../parts/decisions.js";
import { form } from "../parts/forms.js";
import { entityList } from "../parts/names.js";
import { later, problem } from "../parts/waiting.js";
import { amend, go } from "../router.js";

export default function entities({ q = "" }, setTitle) {
  setTitle("Entities");
  const attributes = { value: q, "aria-label": "A name", placeholder: "A person, place, organization or thing" };
  const field = h("input", {
    ...attributes,
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    "data-focus": true,
  });
  const results = h(
    "div",
    later(() => found(q)),
  );

  field.addEventListener("input", async () => {
    const typed = field.value;
    amend(address("entities", { q: typed.trim() }));
    await new Promise((resolve) => setTimeout(resolve, 120));
    const content = typed === field.value && (await found(typed.trim()).catch(problem));
    if (typed === field.value) put(results, content);
  });
  const submit = () => go(results.querySelector("a")?.hash ?? address("entity", { id: field.value.trim() }));
  return h("div.column", h("h1", "Entities"), form(".query", submit, field), results, decisions());
}

async function found(q) {
  const { items } = await get("completions", { q, limit: 40 });
  if (!items.length)
    return h("p.nothing", q ? "No name begins so." : "No names yet. Add some documents under Collection.");
  return [h("h2", q ? "Names that match" : "Most often named"), entityList(items)];
}
