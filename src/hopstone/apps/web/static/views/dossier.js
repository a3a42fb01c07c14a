// Dossier: a person's life, family, circle and the disagreements about them, to be read here or taken away.

import { address, entityAddress } from "../addresses.js";
import { get } from "../api.js";
import { h, section } from "../dom.js";
import { disagreement } from "../parts/conflicts.js";
import { note } from "../parts/evidence.js";
import { factList } from "../parts/facts.js";
import { familyTree } from "../parts/family.js";
import { saver } from "../parts/keeping.js";
import { network } from "../parts/network.js";
import { eventList } from "../parts/timeline.js";
import { later, unknownName } from "../parts/waiting.js";

const FORMATS = {
  docx: "Word",
  html: "Web page",
  markdown: "Markdown",
  gedcom: "GEDCOM",
  ris: "RIS",
  "csl-json": "CSL-JSON",
};

export default function dossierView({ id }, setTitle) {
  async function load() {
    const dossier = await get("dossier", { entity: id });
    const { entity, life, facts, kin, correspondence, associates, conflicts } = dossier;
    setTitle(`Dossier of ${entity.name}`);
    const filled = ({ list, add }, items) => (add(items), list);
    return [
      heading(dossier),
      note(dossier.note),
      h(
        "div.side-by-side",
        section(
          "Life",
          life.length ? filled(eventList(entity), life) : h("p.nothing", "Nothing that the documents say has a date."),
        ),
        facts.length > 0 && section("Without a date", filled(factList(entity), facts)),
      ),
      kin.length > 0 && section("Family", familyTree(dossier)),
      correspondence.length + associates.length > 0 && section("Correspondents and associates", network(dossier)),
      conflicts.length > 0 && section("Where the sources disagree", h("ul.conflicts", conflicts.map(disagreement))),
    ];
  }
  const failed = (error) => unknownName(error, (name) => address("dossier", { id: name }));
  return h("div.wide", later(load, { saying: "Gathering the sources", failed }));
}

function heading({ entity, kin }) {
  const save = (format) => saver(FORMATS[format], "dossier", { entity: entity.id, format });
  const group = (label, ...formats) =>
    h("p.keeping", { role: "group", "aria-label": label }, h("span.quiet", label), formats.map(save));
  return [
    h(
      "header.entity",
      h(
        "div",
        h("p.kind", "Dossier"),
        h("h1", entity.name),
        entity.aliases.length > 0 && h("p.aliases", h("span.quiet", "Also "), entity.aliases.join(" · ")),
      ),
      h("p.actions", h("a.button", { href: entityAddress(entity) }, "Mentions and corrections")),
    ),
    h(
      "div.saving",
      group("Save with footnotes", "docx", "html", "markdown"),
      kin.length > 0 && group("The family", "gedcom"),
      group("The sources", "ris", "csl-json"),
    ),
  ];
}
