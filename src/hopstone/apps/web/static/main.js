// Starts the page.

import { undoLast } from "./parts/corrections/undoing.js";
import { acceptDrops } from "./parts/dropping.js";
import { tabFromSight } from "./place.js";
import { start } from "./router.js";
import ask from "./views/ask.js";
import check from "./views/check.js";
import collection from "./views/collection.js";
import documentView from "./views/document.js";
import dossier from "./views/dossier.js";
import entities from "./views/entities.js";
import entity from "./views/entity.js";
import overview from "./views/overview.js";
import relate from "./views/relate.js";
import review from "./views/review.js";
import search from "./views/search.js";
import sparql from "./views/sparql.js";
import table from "./views/table.js";

const main = document.querySelector("main");

document.getElementById("skip").addEventListener("click", () => main.focus());
document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, textarea, dialog")) return;
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.repeat) undoLast();
  const field = [...main.querySelectorAll("input:is([type=text], [type=search]), textarea")].find((each) =>
    each.checkVisibility(),
  );
  if (event.key !== "/" || !field) return;
  event.preventDefault();
  field.focus();
  field.select();
});

acceptDrops();
tabFromSight(main);
start(main, {
  ask,
  relate,
  search,
  check,
  review,
  overview,
  entities,
  entity,
  dossier,
  collection,
  table,
  document: documentView,
  sparql,
});
