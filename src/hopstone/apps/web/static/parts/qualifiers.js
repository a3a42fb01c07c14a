// Whether a fact or an answer is so, on whose word, and when.

import { entityAddress } from "../addresses.js";
import { h } from "../dom.js";
import { nameOf, periodInWords } from "../wording.js";

export const STATUSES = {
  asserted: "stated",
  denied: "denied",
  reported: "reported",
  possible: "only possible",
  intended: "only intended",
  conditional: "conditional",
  asked: "only asked about",
};

/** Nothing, for what the document itself states without a time. */
export function qualifiers({ status = "asserted", source, time, tail }) {
  const when = time && tail?.type !== "date" && periodInWords(time);
  const parts = [
    status !== "asserted" && h(`span.status.${status}`, STATUSES[status]),
    source && h("span", "according to ", h("a", { href: entityAddress(source) }, nameOf(source))),
    when && h("span", when),
  ].filter(Boolean);
  return (
    parts.length > 0 && [
      " ",
      h(
        "span.qualifiers",
        parts.map((part, at) => [at > 0 && " · ", part]),
      ),
    ]
  );
}

/** For where there is room for no more than the label. */
export const labelOf = ({ label, status }) => (status === "asserted" ? label : `${label} (${STATUSES[status]})`);
