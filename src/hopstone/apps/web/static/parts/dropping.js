// Taking files and folders: dropped anywhere on the page, or chosen with a button.

import { currentAddress } from "../addresses.js";
import { button, h } from "../dom.js";
import { go } from "../router.js";
import { send } from "./uploading.js";
import { notify } from "./waiting.js";

export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const hovering = (is) => document.body.classList.toggle("dropping", is);
  addEventListener("dragleave", (event) => event.relatedTarget || hovering(false));
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hovering(true);
  });
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    hovering(false);
    const taker = document.querySelector("[data-takes-files]"); // a view that has its own use for them
    if (taker) return taker.dispatchEvent(new CustomEvent("files", { detail: [...event.dataTransfer.files] }));
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) =>
      item.webkitGetAsEntry()?.isDirectory ? within(item.webkitGetAsEntry()) : [named(item.getAsFile())],
    );
    Promise.all(found).then(
      (lists) => take(lists.flat()),
      (error) => notify(`That could not be read: ${error.message}`),
    );
  });
}

export function dropZone() {
  const chooser = (label, attributes) => {
    const onchange = () => {
      take([...input.files].map(named));
      input.value = ""; // so that the same file can be chosen again
    };
    const input = h("input", { type: "file", multiple: true, hidden: true, onchange, ...attributes });
    return [button("", label, () => input.click()), input];
  };
  return h(
    "div.drop-zone",
    h(
      "div",
      h("p.invitation", "Drop files or a folder here"),
      h("p.quiet", "Text, Markdown, PDF, Word, web pages, e-mail, tables and more"),
    ),
    h("p.actions", chooser("Choose files"), chooser("Choose a folder", { webkitdirectory: true })),
  );
}

const named = (file) => [file.webkitRelativePath || file.name, file];

function take(files) {
  const visible = files.filter(([name]) => !/\/\./.test(name)); // as `hopstone add` passes over a folder's hidden files
  if (!visible.length) return notify("There are no files in that.");
  send(visible.sort(([a], [b]) => a.localeCompare(b)));
  if (currentAddress().view !== "collection") go("#/collection");
}

async function within(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
    for (const each of batch.filter(({ name }) => !name.startsWith("."))) files.push(...(await within(each)));
  }
  return files;
}
