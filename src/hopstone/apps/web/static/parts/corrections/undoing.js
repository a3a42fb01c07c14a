// Taking back what was decided from this page, the latest first, by a button or by Ctrl+Z.

import { get, remove } from "../../api.js";
import { button } from "../../dom.js";
import { refresh } from "../../router.js";
import { notify } from "../waiting.js";

const made = []; // for each correction, the ids of its decisions

const latest = async () => (await get("decisions", { limit: 1 })).items[0].id;

/** Makes each request in turn, all or none, and offers to undo them together. Gives the first one's reply. */
export async function decide(message, ...requests) {
  const [ids, replies] = [[], []];
  try {
    for (const request of requests.flat(Infinity)) {
      replies.push(await request());
      ids.unshift(replies.at(-1).kind ? replies.at(-1).id : await latest());
    }
  } catch (error) {
    await undo(ids);
    throw error;
  }
  made.push(ids);
  notify(message, button("", "Undo", undoLast, { "aria-label": "Undo this" }));
  return replies[0];
}

/** Gives the last decision. An undone decision's id may be given again, so it is forgotten here. */
export async function undo(ids) {
  let decision;
  for (const id of [...ids]) {
    decision = await remove(`decisions/${id}`);
    made.splice(0, Infinity, ...made.map((each) => each.filter((other) => other !== id)).filter((each) => each.length));
  }
  return decision;
}

export async function undoLast() {
  if (!made.length) return notify("Nothing was corrected here. Review lists every decision.");
  try {
    await undo(made.at(-1));
    notify("Undone.");
    refresh();
  } catch (error) {
    notify(error.message);
  }
}
