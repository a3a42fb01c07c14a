// Numbers, dates and names, as a reader would write them.

const MONTHS = "January February March April May June July August September October November December".split(" ");

export const number = (n) => n.toLocaleString("en");
export const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;
export const percent = (share) => `${Math.min(Math.round(share * 100), 99)}%`; // never rounded up to certainty
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** "1872-10-09" gives "1872" and "9 October". */
export function dateParts(iso) {
  const [, year, month, day] = iso.match(/^(-?\d+)(?:-(\d\d))?(?:-(\d\d))?$/) ?? [];
  if (!year) return [iso, ""];
  return [year < 0 ? `${-year} BC` : String(+year), [+day, MONTHS[month - 1]].filter(Boolean).join(" ")];
}

export const dateInWords = (iso) => dateParts(iso).reverse().join(" ").trim();

export function periodInWords({ start, end }) {
  const [first, last] = [start, end].map((date) => date && dateInWords(date));
  if (first && last) return first === last ? first : `${first} to ${last}`;
  return first ? `from ${first}` : last && `until ${last}`;
}

export const nameOf = ({ name, type }) => (type === "date" ? dateInWords(name) : name);
export const namesOf = (entity) => [entity.name, ...entity.aliases];

/** Slices a text by the server's offsets, which count code points where JavaScript counts UTF-16 units. */
export function slicer(text, origin = 0) {
  const characters = Array.from(text);
  return (start, end) => characters.slice(start - origin, end === undefined ? end : end - origin).join("");
}
