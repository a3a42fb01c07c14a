"""A register's row in sentences, which is all that an entailment model has learned to read.

"Name: Ada Vane; Age: 28; Birthplace: Leeds" becomes "Ada Vane was 28 years old. Ada Vane was born in Leeds."
"""

import re
from typing import NamedTuple

from hopstone.english.dates import in_words
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.terms import content
from hopstone.records import Entity

_WORDINGS = {
    "age": "was {} years old",
    "occupation": "was a {}",
    "place of birth": "was born in {}",
    "date of birth": "was born in {}",
    "place of death": "died in {}",
    "date of death": "died in {}",
    "cause of death": "died of {}",
    "place of burial": "was buried in {}",
    "residence": "lived in {}",
    "spouse": "married {}",
    "employer": "worked for {}",
}


class Cell(NamedTuple):
    """A value, and whose it is."""

    head: str
    label: str
    tail: Entity

    def __str__(self) -> str:
        """
        >>> print(Cell("Ada", "admitted", Entity("", "1830-04", "date")), Cell("Al", "job", Entity("", "Cook", "text")))
        Ada was admitted in April 1830. Al's job was cook.
        """
        head, label, tail = self
        is_date = tail.type == "date" and bool(re.fullmatch(r"\d{4}(-\d\d){0,2}", tail.name))
        value = in_words(tail.name) if is_date else tail.name.lower() if tail.type == "text" else tail.name
        if label in _WORDINGS:
            return f"{head} {_WORDINGS[label].format(value)}."
        is_event = is_date and label.endswith("ed")
        return f"{head} was {label} in {value}." if is_event else f"{head}'s {label} was {value}."


def worded(row: str, cells: list[Cell], claim: Claim) -> str:
    """The cells that bear on a claim, followed by the row itself if it has more of the claim than they do."""
    sentences = map(str, cells)
    wanted = claim.terms - content(" ".join(cell.head for cell in cells))
    said = " ".join(dict.fromkeys(sentence for sentence in sentences if wanted & content(sentence)))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z]\w*:)", " ", row)
    return said if said and wanted & content(spaced) <= content(said) else f"{said} {spaced}".strip()
