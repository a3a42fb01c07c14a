// Calling the server.

import { queryString } from "./addresses.js";

/** What the server said was wrong: `error`, `message`, and perhaps `near`, `line` and `column`. */
export class Problem extends Error {
  constructor(details) {
    super(details.message);
    Object.assign(this, details);
  }
}

export const url = (route, parameters = {}) => `api/${route}${queryString(parameters)}`;

export async function request(address, options = {}) {
  const response = await fetch(address, options).catch(() => {
    throw new Problem({
      error: "unreachable",
      message: "Hopstone does not answer. Is “hopstone serve” still running?",
    });
  });
  if (response.ok) return response;
  throw new Problem(await response.json().catch(() => ({ message: `The server said: ${response.statusText}.` })));
}

export const get = async (route, parameters) => (await request(url(route, parameters))).json();
export const getText = async (route, parameters) => (await request(url(route, parameters))).text();

export const post = (route, body) =>
  change(url(route), { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
export const remove = (route, parameters) => change(url(route, parameters), { method: "DELETE" });

/** Tell whatever remembers the store's contents that they are out of date. */
export const announceChange = () => dispatchEvent(new Event("storechange"));

async function change(address, options) {
  const result = await (await request(address, options)).json();
  announceChange();
  return result;
}
