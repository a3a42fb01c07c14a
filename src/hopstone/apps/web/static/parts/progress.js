// How the reading of the files that were sent is going.

import { button, h } from "../dom.js";
import { inPageTerms } from "../remedies.js";
import { count, listed, number } from "../wording.js";
import { dialog } from "./dialog.js";
import { labelled, textField } from "./forms.js";
import { isBusy, isOutOfTouch, sendAgain, uploads } from "./uploading.js";

const WHILE_BUSY = 8; // lines, of those that went well or have yet to be read

const isFaulty = ({ message, report }) => message || report?.failed.length;
/** That the store is outdated is no remark on a file, and the view says it once. */
const remarks = (report) => report?.warnings.filter((warning) => !warning.includes("--reanalyse")) ?? [];
const hasRemark = ({ report }) => remarks(report).length || report?.skipped.length || report?.left_out.length;

/** Once all are read, every file has its line, those that need a look first. */
export function progress() {
  if (!uploads.length) return null;
  const kind = (upload) => (isFaulty(upload) ? "faulty" : hasRemark(upload) ? "remarked" : "plain");
  const { faulty = [], remarked = [], plain = [] } = Object.groupBy(uploads, kind);
  const isDone = ({ state }) => state === "done";
  const first = Math.max(plain.filter(isDone).length - 2, 0);
  const value = uploads.reduce((sum, upload) => sum + (isDone(upload) ? 1 : upload.progress), 0);
  const summary = isBusy()
    ? `Reading file ${number(uploads.filter(isDone).length + 1)} of ${number(uploads.length)}`
    : `Finished ${count(uploads.length, "file")}${faulty.length ? `, ${number(faulty.length)} with a problem` : ""}`;
  const shown = isBusy() ? [...plain.slice(first, first + WHILE_BUSY), ...faulty] : [...faulty, ...remarked, ...plain];
  return h(
    "section.card.uploads",
    h("h2", summary),
    isBusy() && h("progress", { max: uploads.length, value: value || null, "aria-label": "Progress" }),
    isOutOfTouch && h("p.problem", "Hopstone does not answer. This will go on when “hopstone serve” runs again."),
    h("ul.lines.scrolling", { tabindex: 0, "aria-label": "Files" }, shown.map(line)),
  );
}

/** The reasons for a report's failures are kept in the store, and the view lists them from there. */
function line(upload) {
  const [warnings, failed] = [remarks(upload.report), upload.report?.failed ?? []];
  const hasColumns = [...warnings, ...failed.map(({ reason }) => reason)].some((each) =>
    each.includes("--text-column"),
  );
  return h(
    "li",
    h("span.file", upload.name),
    h("span.quiet", outcome(upload)),
    upload.file && hasColumns && button(".plain", "Choose the column…", () => chooseColumn(upload)),
    upload.file && upload.message && button(".plain", "Try again", () => sendAgain(upload)),
    upload.message && h("span.fault", inPageTerms(upload.message)),
    warnings.map((warning) => h("span.remark", inPageTerms(warning))),
  );
}

function chooseColumn(upload) {
  const column = textField({ required: true, maxlength: 200 });
  const act = () => sendAgain(upload, { text_column: column.value.trim(), if_taken: "keep" }); // the same bytes keep their id
  dialog(`Read ${upload.name} again`, labelled("The heading of the column to read as prose", column), {
    action: "Read again",
    act,
  });
}

function outcome({ name, state, report }) {
  if (state !== "done") return state === "reading" ? "reading…" : "waiting";
  if (report?.skipped.length) return "skipped: the name is taken";
  const counts = ["added", "updated", "unchanged", "removed"].filter((word) => report?.[word]);
  const told = counts.map((word) =>
    report[word] === 1 && counts.length === 1 ? word : `${number(report[word])} ${word}`,
  );
  const given = report?.renamed.find(([wanted]) => wanted === name)?.[1];
  if (given) told.push(`kept as ${given}`);
  const out = report?.left_out.length;
  if (out) told.push(`${told.length ? `${number(out)} ` : ""}left out, as you had removed ${out > 1 ? "them" : "it"}`);
  if (!report?.failed.length) return listed(told) || "not read";
  return `${told.length ? `${listed(told)}, but not all read` : "not read"}: see below`;
}
