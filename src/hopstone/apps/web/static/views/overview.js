// Overview: a collection's main people, organizations, places and years, and who wrote to whom.

import { address, entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { h, section } from "../dom.js";
import { asking } from "../parts/forms.js";
import { network } from "../parts/network.js";
import { scopeFields, scopeOf } from "../parts/scope.js";
import { later } from "../parts/waiting.js";
import { documentCount, welcome } from "../parts/welcome.js";
import { go } from "../router.js";
import { count, number } from "../wording.js";

const MOST_BARS = 60;

export default function overview(parameters, setTitle) {
  setTitle("Overview");
  const scope = scopeOf(parameters);
  const fields = scopeFields(scope, h("button", "Apply"));

  async function load() {
    if (!(await documentCount())) return welcome();
    const { people, organizations, places, years, correspondence, note } = await get("overview", scope);
    const dossier = ({ id }) => address("dossier", { id });
    return [
      note && h("p.note", note),
      h(
        "div.sides",
        ranking("People", people, dossier),
        ranking("Places", places),
        ranking("Organizations", organizations),
      ),
      years.length > 0 && section("Years", chart(years, scope)),
      correspondence.length > 0 && section("Who wrote to whom", network({ correspondence })),
    ];
  }
  return h(
    "div.wide",
    h(
      "header.opening",
      h("h1", "Overview"),
      h("p.lead", "Whom and what the documents are about. A person’s name opens a dossier."),
    ),
    asking(() => go(address("overview", fields.value())), fields.element),
    later(load, { saying: "Counting" }),
  );
}

/** A bar whose length is this share of the longest. */
function bar(selector, share) {
  const element = h(selector);
  element.style.setProperty("--share", share);
  return element;
}

function ranking(title, tallies, addressOf = entityAddress) {
  const most = Math.max(...tallies.map(({ mentions, documents }) => mentions * documents));
  const line = ({ entity, documents, mentions }) =>
    h(
      "li",
      h("a", { href: addressOf(entity) }, entity.name),
      h("span.quiet", `${count(mentions, "mention")} in ${count(documents, "document")}`),
      bar("span.bar", Math.sqrt((mentions * documents) / most)),
    );
  return tallies.length > 0 && section(title, h("ol.ranking", tallies.map(line)));
}

/** A column for each year, or for each run of years if they are many. One in which something was written narrows the view. */
function chart(years, scope) {
  const [first, last] = [years[0].year, years.at(-1).year];
  const width = [1, 2, 5, 10, 25, 50, 100].find((each) => (last - first) / each < MOST_BARS) ?? 500;
  const runs = Object.groupBy(years, ({ year }) => Math.floor(year / width));
  const columns = Array.from({ length: Math.floor(last / width) - Math.floor(first / width) + 1 }, (_, at) => {
    const run = Math.floor(first / width) + at;
    const sum = (name) => (runs[run] ?? []).reduce((total, each) => total + each[name], 0);
    return { start: run * width, end: (run + 1) * width - 1, written: sum("written"), mentioned: sum("mentioned") };
  });
  const [mostWritten, mostMentioned] = ["written", "mentioned"].map((name) =>
    Math.max(1, ...columns.map((each) => each[name])),
  );
  const labelEvery = Math.ceil(columns.length / 6);

  function column({ start, end, written, mentioned }, at) {
    const title = `${width > 1 ? `${start} to ${end}` : start}: ${number(written)} written, ${number(mentioned)} mentioned`;
    const href = written > 0 && address("overview", { ...scope, after: start, before: end });
    const bars = [bar("span.bar.written", written / mostWritten), bar("span.bar.mentioned", mentioned / mostMentioned)];
    const attributes = { href, title, "aria-label": title, role: href ? null : "img" };
    return h(
      "li",
      h(href ? "a" : "span", attributes, bars),
      at % labelEvery === 0 && h("span.year", { "aria-hidden": "true" }, start),
    );
  }
  const legend = h(
    "p.quiet",
    `Above the line, documents written (up to ${number(mostWritten)}); below it, dates mentioned (up to ${number(mostMentioned)}).`,
  );
  return [h("ol.years", columns.map(column)), legend];
}
