// A draft with each claim marked by its verdict: by a colour, a kind of underline and a sign. A press shows the evidence.

import { button, h, put } from "../dom.js";
import { count, number, percent, slicer } from "../wording.js";
import { note, quotes } from "./evidence.js";
import { keepingDraft } from "./keeping.js";

const SIGNS = { supported: "✓", disputed: "!", contradicted: "✕", unsupported: "?" };

/** Gives the `element`. Findings are given to `add` in the draft's order, and `finish` is told whether all have been. */
export function checkedDraft(text, stop) {
  const [slice, findings, claims] = [slicer(text), [], []];
  const rest = h("span.unchecked", text);
  const evidence = h(
    "aside.card.finding",
    { "aria-live": "polite", "aria-label": "Evidence" },
    h("p.quiet", "Press a claim to see its evidence."),
  );
  const bar = h("progress", { max: Array.from(text).length, value: 0, "aria-label": "Progress" });
  const actions = h("div.actions", bar, button("", "Stop", stop));
  const tallies = Object.keys(SIGNS).map((verdict) =>
    button(`.claim.${verdict}`, "", () => showNext(verdict), { name: verdict, hidden: true }),
  );
  let shown = -1;

  function add(finding) {
    const at = findings.push(finding) - 1;
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      show(at);
    };
    const attributes = { role: "button", tabindex: 0, "aria-pressed": "false", onclick: () => show(at), onkeydown };
    const sign = h(
      "sup",
      { role: "img", "aria-label": finding.verdict, title: finding.verdict },
      SIGNS[finding.verdict],
    );
    claims.push(h(`span.claim.${finding.verdict}`, attributes, slice(finding.start, finding.end), sign));
    rest.firstChild.deleteData(0, slice(findings[at - 1]?.end ?? 0, finding.end).length);
    rest.before(slice(findings[at - 1]?.end ?? 0, finding.start), claims[at]);
    bar.value = finding.end;
    const tally = tallies.find(({ name }) => name === finding.verdict);
    tally.value = Number(tally.value) + 1;
    tally.textContent = `${SIGNS[finding.verdict]} ${number(Number(tally.value))} ${finding.verdict}`;
    tally.hidden = false;
  }

  function show(at) {
    claims[shown]?.setAttribute("aria-pressed", "false");
    claims[(shown = at)].ariaPressed = "true";
    put(evidence, explained(findings[at]));
    claims[at].scrollIntoView({ block: "nearest" });
  }

  function showNext(verdict) {
    const places = [...findings.keys()].filter((at) => findings[at].verdict === verdict);
    show(places.find((at) => at > shown) ?? places[0]);
  }

  function finish(isWhole) {
    rest.classList.toggle("unchecked", !isWhole);
    const checked = `${count(findings.length, "claim")} checked${isWhole ? "" : ". The grey text was not"}`;
    put(actions, h("span.quiet", { role: "status" }, checked), isWhole && keepingDraft({ text, findings }));
  }

  const toolbar = h("div.toolbar", h("p.actions.tallies", { title: "Go to the next of these" }, tallies), actions);
  return { element: h("div", toolbar, h("div.draft", h("div.checked", rest), evidence)), add, finish };
}

function explained({ claim, verdict, confidence, evidence, against, note: remark }) {
  const isAgainst = (quote) =>
    against.some(({ document, start }) => document === quote.document && start === quote.start);
  const bearing = (quote) => (isAgainst(quote) ? "Against" : verdict === "unsupported" ? "The nearest" : "For");
  return [
    h(
      "p.statement",
      h(`b.claim.${verdict}`, `${SIGNS[verdict]} ${verdict}`),
      h("span.aside", `confidence ${percent(confidence)}`),
    ),
    h("p.sample", claim),
    note(remark),
    Object.entries(Object.groupBy(evidence, bearing)).map(([title, some]) => [h("h2", title), quotes(some)]),
    !evidence.length && h("p.quiet", "Nothing in the documents speaks of this."),
  ];
}
