// Relate: two names, and the paths between them.

import { address } from "../addresses.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { note, statement } from "../parts/evidence.js";
import { asking } from "../parts/forms.js";
import { keeping } from "../parts/keeping.js";
import { entityLine, nameField } from "../parts/names.js";
import { asked, scopeFields, scopeOf } from "../parts/scope.js";
import { path } from "../parts/stones.js";
import { later, unknownName } from "../parts/waiting.js";
import { go } from "../router.js";
import { count, nameOf, percent } from "../wording.js";

const NAMESAKES = /Took ".*?" to mean .*? It may also be .*?(\(id \S+\)|\d more)\./g; // which are shown as a choice

export default function relate({ head, tail, ...others }, setTitle) {
  setTitle("Relate");
  const parameters = { head, tail, ...scopeOf(others) };
  const submit = () => go(address("relate", { head: from.value(), tail: to.value(), ...scope.value() }));
  const onchoose = () => {
    const blank = [from, to].find((field) => !field.value());
    if (blank) blank.input.focus();
    else submit();
  };
  const from = nameField("From", { id: "relate-head", initial: head, onchoose, "data-focus": !head });
  const to = nameField("To", { id: "relate-tail", initial: tail, onchoose, "data-focus": Boolean(head) && !tail });
  const scope = scopeFields(parameters);
  const names = asking(submit, h("div.pair", from.element, to.element, h("button.primary", "Relate")), scope.element);
  names.addEventListener("reset", () => [from, to].forEach((field) => field.reset()));

  if (!head || !tail) {
    const lead = h("p.lead", "See how two people, places or things are connected across your documents.");
    return h("div.column.start", h("header.opening", h("h1", "Relate two names"), lead), names);
  }

  async function load() {
    const connection = await get("relate", parameters);
    const title = `${nameOf(connection.head)} and ${nameOf(connection.tail)}`;
    setTitle(title);
    const choices = await Promise.all(["head", "tail"].map((end) => namesakes(connection, end, parameters)));
    return [
      asked(title, parameters),
      note(connection.note?.replace(NAMESAKES, "").trim()),
      choices,
      result(connection, parameters),
    ];
  }

  const corrected = (error) => (name) =>
    address("relate", { ...parameters, [error.message.includes(`"${head}"`) ? "head" : "tail"]: name });
  const paths = later(load, {
    saying: "Looking for a way across",
    failed: (error) => unknownName(error, corrected(error)),
  });
  return h("div.column", h("h1.unseen", "Relate"), names, paths);
}

/** Whom a typed name was taken to mean, and who else bears it. */
async function namesakes(connection, end, parameters) {
  const others = connection[`other_${end}s`];
  if (!others.length) return null;
  const [taken, ...rest] = await Promise.all(
    [connection[end], ...others].map(({ id }) => get("summary", { entity: id })),
  );
  const instead = (summary) => entityLine(summary, address("relate", { ...parameters, [end]: summary.entity.id }));
  return h(
    "section.card.caution",
    h("h2", `“${parameters[end]}” was taken to mean`),
    h("ul.entities", entityLine(taken)),
    h("h2", "Or did you mean"),
    h("ul.entities.scrolling", rest.map(instead)),
  );
}

function result({ head, tail, paths, relations }, parameters) {
  if (!paths.length) {
    const reason = `Nothing that they say leads from ${nameOf(head)} to ${nameOf(tail)}.`;
    const verdict = h("p.verdict.refusal", "No connection in these documents");
    return h(
      "section.card.answer",
      { role: "status" },
      verdict,
      note(reason),
      h("footer", h("span"), keeping("relate", parameters, [])),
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
    h(
      "div.toolbar",
      found,
      keeping(
        "relate",
        parameters,
        paths.flatMap(({ hops }) => hops.flatMap(({ evidence }) => evidence)),
      ),
    ),
    relations.length > 0 && h("div.relations", relations.slice(0, 3).map(relation)),
    paths.map((each, at) => path(each, at === 0)),
  ];
}
