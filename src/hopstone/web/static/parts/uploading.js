// Sends files to the server and follows their reading. It goes on whichever view is showing.

import { announceChange, get, request, url } from "../api.js";

const POLL = 500; // ms

/** The files sent from this page, each as the server's record of it, or as far as it has got without one. */
export const uploads = [];
const unsent = [];
let [isSending, isFollowing] = [false, false];

export const isBusy = () => uploads.some(({ state }) => state !== "done");
const changed = () => dispatchEvent(new Event("uploadchange"));

addEventListener("beforeunload", (event) => isSending && event.preventDefault());

/** Each of `files` is a name and a File. */
export async function send(files) {
  if (!isBusy()) uploads.length = 0;
  for (const [name, file] of files) {
    uploads.push({ name, state: "waiting", progress: 0 });
    unsent.push([uploads.at(-1), file]);
  }
  changed();
  if (isSending) return;
  for (isSending = true; unsent.length;) await sendOne(...unsent.shift());
  isSending = false;
}

/** Take up the reading that was begun before this page was loaded, or by someone else. */
export async function resume() {
  const { items } = await get("uploads", { limit: 500 });
  if (isBusy()) return;
  uploads.push(...items.filter(({ state }) => state !== "done").reverse());
  follow();
}

async function sendOne(upload, body) {
  try {
    const headers = { "Content-Type": "application/octet-stream" };
    Object.assign(
      upload,
      await (await request(url("uploads", { name: upload.name }), { method: "POST", headers, body })).json(),
    );
    follow();
  } catch (error) {
    Object.assign(upload, { state: "done", message: error.message });
  }
  changed();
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
}
