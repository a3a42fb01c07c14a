// Entities: finding a person, place or thing by name.

import { address, entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { h, put } from "../dom.js";
import { debounced, form, menu, textField } from "../parts/forms.js";
import { entityLine } from "../parts/names.js";
import { notify, paged } from "../parts/waiting.js";
import { amend, go } from "../router.js";

const TYPES = {
  "": "All types",
  person: "People",
  place: "Places",
  organization: "Organizations",
  group: "Groups",
  event: "Events",
  work: "Works",
  thing: "Things",
};

export default function entities({ q = "", type = "" }, setTitle) {
  setTitle("Entities");
  const wanted = () => ({ q: field.value.trim(), type: types.value });
  const update = () => put(results, found(wanted()));
  const updateSoon = debounced(update, 120);
  const oninput = () => {
    amend(wanted());
    updateSoon();
  };
  const field = textField({
    ...{ value: q, "aria-label": "A name", placeholder: "A person, place, organization or thing" },
    ...{ spellcheck: "false", "data-focus": true, oninput },
  });
  const types = menu(TYPES, type, { "aria-label": "Type", oninput });
  const results = h("div");

  /** Opens the first match of what is typed now, whatever the list has yet shown. */
  async function open() {
    const typed = wanted();
    const [first] = (await get("completions", { ...typed, limit: 1 })).items;
    if (first) go(entityAddress(first.entity));
    else if (typed.q) go(address("entity", { id: typed.q }));
  }

  update();
  const submit = () => open().catch((error) => notify(error.message));
  return h("div.column", h("h1", "Entities"), form(".query", submit, field, types), results);
}

function found({ q, type }) {
  const list = h("ul.entities");
  const add = (items) => list.append(...items.map((each) => entityLine(each)));
  const empty = q
    ? "No name begins so."
    : type
      ? "None of that type."
      : "No names yet. Add some documents under Collection.";
  return [
    h("h2", q ? `Names that match “${q}”` : "Most often named"),
    paged("completions", { q, type }, { list, add, empty, limit: 40 }),
  ];
}
