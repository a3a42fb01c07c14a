// Ask: an answer with its quotes, steps and subgraph, or a refusal with the nearest passages.

import { entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { h, put } from "../dom.js";
import { amr } from "../parts/amr.js";
import { hit, note, quotes } from "../parts/evidence.js";
import { queryForm } from "../parts/forms.js";
import { keeping } from "../parts/keeping.js";
import { qualifiers } from "../parts/qualifiers.js";
import { asked, scopeFields, scopeOf } from "../parts/scope.js";
import { later, problem } from "../parts/waiting.js";
import { documentCount, welcome } from "../parts/welcome.js";
import { count, listed, percent } from "../wording.js";

const REFUSAL = "Not in these documents";
const METHODS = {
  fact: "a stored fact",
  graph: "the sentence’s graph",
  reader: "reading the passage",
  reasoning: "reasoning",
};

export default function ask({ q, mode, ...others }, setTitle) {
  const scope = scopeOf(others);
  setTitle(q || "Ask");
  const form = queryForm("ask", { q, mode }, scopeFields(scope), {
    label: "Your question",
    placeholder: "Who, when, where, why…",
    action: "Ask",
  });
  if (!q) return start(form);
  const load = async () => result(await get("ask", { q, mode, ...scope }), { q, mode, ...scope });
  return h(
    "div.column",
    h("h1.unseen", "Ask"),
    form,
    h("div", { "aria-live": "polite" }, later(load, { saying: "Reading the documents" })),
  );
}

function start(form) {
  const [lead, names] = [h("p.lead", "Every answer comes with the sentence that proves it."), h("div")];
  const view = h("div.column.start", h("header.opening", h("h1", "Ask your documents"), lead), form, names);
  Promise.all([documentCount(), get("completions", { limit: 12 })]).then(
    ([documents, { items }]) => {
      if (!documents) return put(view, welcome());
      const chips = items.map(({ entity }) => h("a.chip", { href: entityAddress(entity) }, entity.name));
      put(
        names,
        chips.length > 0 && [
          h("h2", `Often named in your ${count(documents, "document")}`),
          h("p.chips", chips),
          h("p", h("a", { href: "#/overview" }, "See the overview")),
        ],
      );
    },
    (error) => put(names, problem(error)),
  );
  return view;
}

function result(answer, parameters) {
  const isRefusal = answer.text === null;
  const methods = [...new Set(answer.steps.flatMap((step) => step.methods))].map((method) => METHODS[method] ?? method);
  const basis = !isRefusal && methods.length > 0 && `Found by ${listed(methods)}`;
  return [
    h(
      "section.card.answer",
      asked(parameters.q, parameters),
      isRefusal ? h("p.verdict.refusal", REFUSAL) : verdict(answer),
      note(answer.note),
      quotes(answer.evidence, answer.text),
      answer.conflicts.map(conflict),
      h(
        "footer",
        h("span.quiet", basis),
        keeping(
          "ask",
          parameters,
          [answer, ...answer.conflicts, ...answer.steps].flatMap(({ evidence }) => evidence),
        ),
      ),
    ),
    answer.steps.length > 1 && [h("h2", "Steps"), h("ol.steps", answer.steps.map(step))],
    answer.plan?.length > 0 &&
      h("details.plan", h("summary", "How the question was planned"), h("pre", answer.plan.join("\n"))),
    answer.subgraph && [h("h2", "The part of the sentence’s graph that answers"), subgraph(answer)],
    answer.nearest.length > 0 && [
      h("h2", "The nearest passages"),
      h(
        "ol.hits",
        answer.nearest.map((each) => hit(each, parameters.q)),
      ),
    ],
  ];
}

const verdict = (answer) =>
  h(
    "header",
    h("p.verdict", answer.text),
    qualifiers(answer),
    h("span.quiet", `confidence ${percent(answer.confidence)}`),
  );

const conflict = (other) =>
  h(
    "section.conflict",
    h("h2", "Another source says"),
    other.note && h("p.quiet", other.note),
    verdict(other),
    quotes(other.evidence, other.text),
  );

const step = ({ question, answer, evidence }) =>
  h(
    "li",
    h("p.statement", question, " ", h(answer === null ? "span.silence" : "b", answer ?? REFUSAL)),
    quotes(evidence, answer),
  );

const subgraph = ({ subgraph, verbalization }) =>
  h(
    "div.card.subgraph",
    verbalization && h("p.verbalization", h("span.quiet", "The graph, put into words: "), verbalization),
    amr(subgraph),
  );
