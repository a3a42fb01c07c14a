// How the reading of the files that were sent is going.

import { h } from "../dom.js";
import { count, listed, number } from "../wording.js";
import { isBusy, uploads } from "./uploading.js";

const MOST_LINES = 8; // of those that went well, or have yet to be read

const isOmitted = ({ report }) => report?.skipped.length || report?.left_out.length;

export function progress() {
  if (!uploads.length) return null;
  const done = uploads.filter(({ state }) => state === "done");
  const faulty = done.filter(({ message, report }) => message || report.failed.length || report.warnings.length);
  const omitted = done.filter((upload) => !faulty.includes(upload) && isOmitted(upload));
  const current = uploads.filter((upload) => !faulty.includes(upload) && !isOmitted(upload));
  const first = Math.max(0, Math.min(done.length - faulty.length - omitted.length - 2, current.length - MOST_LINES));
  const value = uploads.reduce((sum, upload) => sum + (upload.state === "done" ? 1 : upload.progress), 0);
  const summary = isBusy()
    ? `Reading file ${number(done.length + 1)} of ${number(uploads.length)}`
    : `Finished ${count(uploads.length, "file")}${faulty.length ? `, ${number(faulty.length)} with a problem` : ""}`;
  return h(
    "section.card.uploads",
    h("h2", summary),
    isBusy() && h("progress", { max: uploads.length, value: value || null, "aria-label": "Progress" }),
    h("ul.lines", [...current.slice(first, first + MOST_LINES), ...omitted, ...faulty].map(line)),
  );
}

/** The reasons for a report's failures are kept in the store, and the view lists them from there. */
function line(upload) {
  const remarks = (upload.report?.warnings ?? []).map((warning) => h("span.remark", warning));
  return h(
    "li",
    h("span.file", upload.name),
    h("span.quiet", outcome(upload)),
    upload.message && h("span.fault", upload.message),
    remarks,
  );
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
