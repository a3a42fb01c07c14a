// Sends files to the server and follows their reading. It goes on whichever view is showing.
//
// Only the server says what became of a file. While it does not answer, the page waits. If it has forgotten a file, as
// after a restart, the file is sent again, which is harmless: the same bytes are never stored twice.

import { announceChange, get, request, url } from "../api.js";
import { whatToDo } from "./taken.js";

const POLL = 500; // ms

/** Each is the server's record of an upload, as far as it has one. One sent from this page has its `file` too. */
export const uploads = [];
export let isOutOfTouch = false;
const unsent = [];
const unsettled = new Set(); // whose name may yet turn out to be taken
let [isSending, isFollowing] = [false, false];

export const isBusy = () => uploads.some(({ state }) => state !== "done");
const changed = () => dispatchEvent(new Event("uploadchange"));
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL));

addEventListener("beforeunload", (event) => (isSending || unsettled.size) && event.preventDefault());

/** Each of `files` is a name and a File. One whose name is taken is skipped, and asked about once the rest are read. */
export function send(files) {
  if (!isBusy()) uploads.length = 0;
  for (const [name, file] of files) {
    const upload = { name, file };
    uploads.push(upload);
    unsettled.add(upload);
    unsent.push(waiting(upload, { if_taken: "skip", restore: !name.includes("/") })); // a folder restores nothing
  }
  sendAll();
}

/** `options` are parameters of the upload, to be used in place of the earlier ones. */
export function sendAgain(upload, options) {
  if (!uploads.includes(upload)) uploads.push(upload);
  unsent.push(waiting(upload, options));
  sendAll();
}

/** Take up the reading that was begun before this page was loaded, or by someone else. */
export async function resume() {
  const unfinished = [];
  for (let offset = 0; offset !== null;) {
    const page = await get("uploads", { offset, limit: 500 });
    unfinished.push(...page.items.filter(({ state }) => state !== "done"));
    offset = page.next;
  }
  if (isBusy()) return;
  uploads.push(...unfinished.reverse());
  follow();
}

const waiting = (upload, options) =>
  Object.assign(upload, {
    id: null,
    state: "waiting",
    progress: 0,
    report: null,
    message: null,
    options: { ...upload.options, ...options },
  });

async function sendAll() {
  changed();
  if (isSending) return;
  for (isSending = true; unsent.length;) await sendOne(unsent.shift());
  isSending = false;
}

async function sendOne(upload) {
  const options = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: upload.file };
  const post = async () => (await request(url("uploads", { name: upload.name, ...upload.options }), options)).json();

  async function retry(error) {
    if (error.error !== "unreachable") throw error;
    await patiently("uploads", { limit: 1 });
    return post();
  }

  const unsendable = "The browser could not send it. It may have been moved or changed since it was chosen.";
  const failed = ({ error, message }) => ({ state: "done", message: error === "unreachable" ? unsendable : message });
  Object.assign(upload, await post().catch(retry).catch(failed));
  changed();
  follow();
}

/** The server's reply, however long it is away. Null if it has no such thing. */
async function patiently(route, parameters) {
  for (; ; await pause()) {
    const reply = await get(route, parameters).catch((error) => (error.error === "not_found" ? null : undefined));
    isOutOfTouch = reply === undefined;
    if (!isOutOfTouch) return reply;
    changed();
  }
}

/** The server reads in the order of sending, so only the first that is unfinished need be asked after. */
async function follow() {
  if (isFollowing) return;
  isFollowing = true;
  for (let upload; (upload = uploads.find(({ id, state }) => id && state !== "done"));) {
    const record = await patiently(`uploads/${upload.id}`);
    if (record) Object.assign(upload, record);
    else if (upload.file) sendAgain(upload);
    else uploads.splice(uploads.indexOf(upload), 1); // if it was lost, the store lists it
    if (!record || record.state === "done") announceChange();
    changed();
    if (record && record.state !== "done") await pause();
  }
  isFollowing = false;
  if (!isBusy()) settleNames();
}

async function settleNames() {
  const taken = [...unsettled].filter(({ report }) => report?.skipped.length);
  unsettled.clear();
  const choices = await whatToDo(taken.map(({ name }) => name));
  taken.forEach((upload, at) => choices[at] !== "skip" && sendAgain(upload, { if_taken: choices[at] }));
}
