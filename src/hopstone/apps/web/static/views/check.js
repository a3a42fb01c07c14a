// Check: a draft, pasted or dropped, against the documents.
//
// A draft is too long for an address. What is typed is kept with the tab, so that a reload does not lose it.

import { lines, url, withJson } from "../api.js";
import { button, h, put } from "../dom.js";
import { checkedDraft } from "../parts/claims.js";
import { asking } from "../parts/forms.js";
import { asked, scopeFields, scopeOf } from "../parts/scope.js";
import { problem } from "../parts/waiting.js";
import { amend } from "../router.js";

const result = h("div"); // which outlasts the view, since a long draft is slow to check again
let running;

addEventListener("storechange", () => result.querySelector(".outdated")?.removeAttribute("hidden"));

export default function check(parameters, setTitle) {
  setTitle("Check a draft");
  const oninput = () => sessionStorage.setItem("draft", editor.value);
  const placeholder = "Write or paste a paragraph, a chapter, or an assistant’s answer. Or drop a file here.";
  const editor = h("textarea.prose", {
    id: "draft",
    "aria-label": "Your draft",
    rows: 7,
    required: true,
    placeholder,
    oninput,
    "data-focus": true,
  });
  editor.value = sessionStorage.getItem("draft") ?? "";
  editor.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit(),
  );
  const scope = scopeFields(scopeOf(parameters));

  function take(draft) {
    form.classList.remove("edited");
    amend(scope.value());
    run(draft, scope.value());
  }

  const onchange = () => {
    take(chooser.files[0]);
    chooser.value = "";
  };
  const chooser = h("input", { type: "file", hidden: true, onchange });
  const actions = h(
    "p.actions",
    h("button.primary", "Check"),
    button("", "Choose a file…", () => chooser.click()),
    chooser,
  );
  const form = asking(() => take(editor.value), editor, scope.element, actions);
  return h(
    "div.wide",
    { "data-afresh": true, "data-takes-files": true, onfiles: ({ detail: [file] }) => take(file) },
    h(
      "header.opening",
      h("h1", "Check a draft"),
      h("p.lead", "See which claims your documents bear out, and get them footnoted."),
    ),
    form,
    result,
  );
}

/** The findings are shown as they come. The `source` is a File or a text. */
async function run(source, scope) {
  const { name } = source;
  running?.abort();
  const { signal } = (running = new AbortController());
  const outdated = h("p.note.outdated", { hidden: true }, "The collection has changed since this was checked.");
  const status = h("p.waiting", "Reading the draft");
  put(result, asked(name ?? "Your draft", scope), outdated, status);
  const route = url(name ? "verify/file" : "verify", { name, ...scope, format: "ndjson" });
  const options = name ? { method: "POST", body: source } : withJson({ text: source });
  let draft;
  try {
    for await (const line of lines(route, { ...options, signal })) {
      if (draft) draft.add(line);
      else {
        draft = checkedDraft(line.text, () => running.abort());
        status.replaceWith(draft.element);
        result.scrollIntoView();
      }
    }
    draft.finish(true);
  } catch (error) {
    status.remove();
    draft?.finish(false);
    if (!signal.aborted) outdated.after(problem(error));
  }
}
