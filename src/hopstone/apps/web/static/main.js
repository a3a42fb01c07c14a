// Starts the page.

import { acceptDrops } from "./parts/dropping.js";
import { start } from "./router.js";
import ask from "./views/ask.js";
import collection from "./views/collection.js";
import documentView from "./views/document.js";
import entities from "./views/entities.js";
import entity from "./views/entity.js";
import relate from "./views/relate.js";
import search from "./views/search.js";
import sparql from "./views/sparql.js";

const main = document.querySelector("main");

document.getElementById("skip").addEventListener("click", () => main.focus());
document.addEventListener("keydown", (event) => {
  const field = main.querySelector("input:not([type=file]), textarea");
  if (event.key !== "/" || !field || event.target.closest("input, textarea, dialog")) return;
  event.preventDefault();
  field.focus();
  field.select();
});

acceptDrops();
start(main, { ask, relate, search, entities, entity, collection, document: documentView, sparql });
