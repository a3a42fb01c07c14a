// Entity: all that the documents say of one person, place or thing.

import { address } from "../addresses.js";
import { get } from "../api.js";
import { button, h, section } from "../dom.js";
import { conflicts } from "../parts/conflicts.js";
import { merge, split } from "../parts/corrections/identity.js";
import { decisions } from "../parts/corrections/decisions.js";
import { facts } from "../parts/facts.js";
import { form } from "../parts/forms.js";
import { mentions } from "../parts/mentions.js";
import { entityLine, isId } from "../parts/names.js";
import { neighbourhood } from "../parts/neighbourhood.js";
import { scopeFields, scopeOf } from "../parts/scope.js";
import { isNamed } from "../parts/text.js";
import { timeline } from "../parts/timeline.js";
import { later, unknownName } from "../parts/waiting.js";
import { go } from "../router.js";
import { count, nameOf } from "../wording.js";

export default function entityView({ id, ...others }, setTitle) {
  async function load() {
    const { entity, documents } = await get("summary", { entity: id });
    const tally = h("span");
    setTitle(nameOf(entity));
    return [
      heading(entity, documents, tally),
      namesakes(entity, id),
      decisions(entity),
      isNamed(entity) && conflicts(entity),
      section("Neighbourhood", neighbourhood(entity)),
      h(
        "div.side-by-side",
        section("Facts", [narrowing(entity, scopeOf(others)), facts(entity, scopeOf(others))]),
        isNamed(entity) && section("Timeline", timeline(entity)),
      ),
      section(
        "Mentions",
        mentions(entity, (total) => (tally.textContent = `${count(total, "mention")} in `)),
      ),
    ];
  }
  return h(
    "div.wide",
    later(load, { failed: (error) => unknownName(error, (name) => address("entity", { id: name })) }),
  );
}

function heading(entity, documents, tally) {
  const outside = (label, href) => [" · ", h("a", { href, rel: "noreferrer", target: "_blank" }, label)];
  return h(
    "header.entity",
    h(
      "div",
      h("p.kind", entity.type),
      h("h1", nameOf(entity)),
      entity.aliases.length > 0 && h("p.aliases", h("span.quiet", "Also "), entity.aliases.join(" · ")),
      h(
        "p.quiet",
        [tally, h("a", { href: address("collection", { entity: entity.id }) }, count(documents, "document"))],
        entity.wiki &&
          outside("Wikipedia", `https://en.wikipedia.org/wiki/${encodeURIComponent(entity.wiki.replaceAll(" ", "_"))}`),
        entity.qid && outside("Wikidata", `https://www.wikidata.org/wiki/${encodeURIComponent(entity.qid)}`),
      ),
    ),
    isNamed(entity) &&
      h(
        "p.actions",
        entity.type === "person" && h("a.button", { href: address("dossier", { id: entity.id }) }, "Dossier"),
        h("a.button", { href: address("relate", { head: entity.id }) }, "Relate to…"),
        button("", "Merge…", () => merge(entity)),
        documents > 1 && button("", "Split…", () => split(entity)),
      ),
  );
}

function narrowing({ id }, scope) {
  const fields = scopeFields(scope, h("button", "Apply"));
  return form("", () => go(address("entity", { id, ...fields.value() })), fields.element);
}

/** They are spread out if the entity was `asked` for by a name, which may have meant one of them. */
function namesakes(entity, asked) {
  const open = !isId(asked);
  async function load() {
    const others = (await get("entities", { name: open ? asked : entity.name, limit: 500 })).items.filter(
      (each) => each.entity.id !== entity.id,
    );
    const summary = `${count(others.length, "other entity goes", "other entities go")} by this name`;
    return (
      others.length > 0 &&
      h(
        "details.namesakes",
        { open },
        h("summary", summary),
        h(
          "ul.entities.scrolling",
          others.map((each) => entityLine(each)),
        ),
      )
    );
  }
  return isNamed(entity) && later(load, { failed: () => null });
}
