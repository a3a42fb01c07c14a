// The address of each view. It is all after the #, so a bookmark holds the whole of it and no server logs it.

export function queryString(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  const text = new URLSearchParams(pairs.filter(([, value]) => value != null && value !== "")).toString();
  return text && `?${text}`;
}

export const address = (view, parameters = {}) => `#/${view}${queryString(parameters)}`;
export const entityAddress = ({ id }) => address("entity", { id });

/** Of a quote, a hit, or anything else with a `document` and perhaps a `start` and an `end`. */
export const placeAddress = ({ document, start, end }) => address("document", { id: document, start, end });

/** The `view` and its `parameters`. `with` gives the address with some of them changed. */
export function currentAddress() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const given = new URLSearchParams(query);
  const parameters = { ...Object.fromEntries(given), within: given.getAll("within") };
  return { view: view || "ask", parameters, with: (changes) => address(view, { ...parameters, ...changes }) };
}
