// Calling the server.

import { queryString } from "./addresses.js";
import { inPageTerms } from "./remedies.js";

/** What the server said was wrong: `error`, `message`, and perhaps `near`, `line` and `column`. */
export class Problem extends Error {
  constructor(details) {
    super();
    Object.assign(this, details, { message: inPageTerms(details.message) });
  }
}

export const url = (route, parameters = {}) => `api/${route}${queryString(parameters)}`;

function unreachable() {
  throw new Problem({ error: "unreachable", message: "Hopstone does not answer. Is “hopstone serve” still running?" });
}

export async function request(address, options = {}) {
  const response = await fetch(address, options).catch(unreachable);
  if (response.ok) return response;
  throw new Problem(await response.json().catch(() => ({ message: `The server said: ${response.statusText}.` })));
}

export const get = async (route, parameters) => (await request(url(route, parameters))).json();
export const getText = async (route, parameters) => (await request(url(route, parameters))).text();

/** A reply's lines of JSON, each as it comes. One that has an `error` is thrown. */
export async function* lines(address, options) {
  const reader = (await request(address, options)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const whole = (rest + value).split("\n");
    rest = whole.pop();
    for (const line of whole.map((each) => JSON.parse(each))) {
      if (line.error) throw new Problem(line);
      yield line;
    }
  }
}

export const withJson = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export const post = (route, body = {}) => change(url(route), withJson(body));
export const remove = (route, parameters) => change(url(route, parameters), { method: "DELETE" });

/** Tell whatever remembers the store's contents that they are out of date. */
export const announceChange = () => dispatchEvent(new Event("storechange"));

async function change(address, options) {
  const result = await (await request(address, options)).json();
  announceChange();
  return result;
}
