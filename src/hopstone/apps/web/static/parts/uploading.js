// Sends files to the server and follows their reading. It goes on whichever view is showing.

import { announceChange, get, request, url } from "../api.js";
import { whatToDo } from "./taken.js";

const POLL = 500; // ms

/** The files sent from this page, each as the server's record of it, or as far as it has got without one. */
export const uploads = [];
const unsent = [];
const unsettled = new Map(); // the File of each upload whose name may yet turn out to be taken
let [isSending, isFollowing] = [false, false];

export const isBusy = () => uploads.some(({ state }) => state !== "done");
const changed = () => dispatchEvent(new Event("uploadchange"));

addEventListener("beforeunload", (event) => (isSending || unsettled.size) && event.preventDefault());

/** Each of `files` is a name and a File. One whose name is taken is skipped, and asked about once the rest are read. */
export function send(files) {
  if (!isBusy()) uploads.length = 0;
  for (const [name, file] of files) {
    uploads.push({ name });
    unsettled.set(uploads.at(-1), file);
    queue(uploads.at(-1), file, "skip");
  }
  sendAll();
}

/** Take up the reading that was begun before this page was loaded, or by someone else. */
export async function resume() {
  const { items } = await get("uploads", { limit: 500 });
  if (isBusy()) return;
  uploads.push(...items.filter(({ state }) => state !== "done").reverse());
  follow();
}

function queue(upload, file, ifTaken) {
  unsent.push([Object.assign(upload, { id: null, state: "waiting", progress: 0, report: null }), file, ifTaken]);
}

async function sendAll() {
  changed();
  if (isSending) return;
  for (isSending = true; unsent.length;) await sendOne(...unsent.shift());
  isSending = false;
}

async function sendOne(upload, body, ifTaken) {
  try {
    const headers = { "Content-Type": "application/octet-stream" };
    const restore = upload.name.includes("/") ? "false" : "true"; // a folder does not bring back what was removed
    const address = url("uploads", { name: upload.name, if_taken: ifTaken, restore });
    Object.assign(upload, await (await request(address, { method: "POST", headers, body })).json());
  } catch (error) {
    Object.assign(upload, { state: "done", message: error.message });
  }
  changed();
  follow();
}

/** The server reads in the order of sending, so only the first that is unfinished need be asked after. */
async function follow() {
  if (isFollowing) return;
  isFollowing = true;
  for (let upload; (upload = uploads.find(({ id, state }) => id && state !== "done"));) {
    Object.assign(upload, await get(`uploads/${upload.id}`).catch(({ message }) => ({ state: "done", message })));
    if (upload.state === "done") announceChange();
    changed();
    if (upload.state !== "done") await new Promise((resolve) => setTimeout(resolve, POLL));
  }
  isFollowing = false;
  if (!isBusy()) settleNames();
}

async function settleNames() {
  const taken = [...unsettled].filter(([{ report }]) => report?.skipped.length);
  unsettled.clear();
  const choices = await whatToDo(taken.map(([{ name }]) => name));
  for (const [index, [upload, file]] of taken.entries()) {
    if (choices[index] === "skip") continue;
    if (!uploads.includes(upload)) uploads.push(upload);
    queue(upload, file, choices[index]);
  }
  if (unsent.length) sendAll();
}
