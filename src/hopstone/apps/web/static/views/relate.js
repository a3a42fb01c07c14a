// Relate: two names, and the paths between them.

import { address } from "../addresses.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { statement } from "../parts/evidence.js";
import { form } from "../parts/forms.js";
import { keeping } from "../parts/keeping.js";
import { nameField } from "../parts/names.js";
import { path } from "../parts/stones.js";
import { later, unknownName } from "../parts/waiting.js";
import { go } from "../router.js";
import { count, nameOf, percent } from "../wording.js";

export default function relate({ head, tail }, setTitle) {
  setTitle("Relate");
  const submit = () => go(address("relate", { head: from.value(), tail: to.value() }));
  const onchoose = () => {
    const blank = [from, to].find((field) => !field.value());
    if (blank) blank.input.focus();
    else submit();
  };
  const from = nameField("From", { id: "relate-head", initial: head, onchoose, "data-focus": !head });
  const to = nameField("To", { id: "relate-tail", initial: tail, onchoose, "data-focus": Boolean(head) && !tail });
  const names = form(".pair", submit, from.element, to.element, h("button.primary", "Relate"));

  if (!head || !tail) {
    if (head)
      get("summary", { entity: head }).then(
        ({ entity }) => from.show(entity),
        () => {},
      );
    const lead = h("p.lead", "See how two people, places or things are connected across your documents.");
    return h("div.column.start", h("header.opening", h("h1", "Relate two names"), lead), names);
  }

  async function load() {
    const connection = await get("relate", { head, tail });
    for (const [field, typed, entity] of [
      [from, head, connection.head],
      [to, tail, connection.tail],
    ]) {
      if (field.input.value === typed) field.show(entity);
    }
    setTitle(`${nameOf(connection.head)} and ${nameOf(connection.tail)}`);
    return result(connection, { head, tail });
  }

  const corrected = (error) => (name) =>
    address("relate", error.message.includes(`"${head}"`) ? { head: name, tail } : { head, tail: name });
  const paths = later(load, {
    saying: "Looking for a way across",
    failed: (error) => unknownName(error, corrected(error)),
  });
  return h("div.column", h("h1.unseen", "Relate"), names, paths);
}

function result({ head, tail, paths, relations }, parameters) {
  if (!paths.length) {
    const note = `Nothing that they say leads from ${nameOf(head)} to ${nameOf(tail)}.`;
    const verdict = h("p.verdict.refusal", "No connection in these documents");
    return h(
      "section.card.answer",
      { role: "status" },
      verdict,
      h("p.note", note),
      h("footer", h("span"), keeping("relate", parameters)),
    );
  }
  const relation = ({ label, inferred, confidence }) =>
    statement(
      { head, tail, label },
      h("span.aside", `${inferred ? "inferred" : "stated"}, confidence ${percent(confidence)}`),
    );
  const found = h(
    "span.quiet",
    { role: "status" },
    count(paths.length, "path"),
    paths.length > 1 && ", the best first",
  );
  return [
    h("div.toolbar", found, keeping("relate", parameters)),
    relations.length > 0 && h("div.relations", relations.slice(0, 3).map(relation)),
    paths.map((each, at) => path(each, at === 0)),
  ];
}
