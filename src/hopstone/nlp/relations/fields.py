"""What a table's row says, where it is stored with its headings and has no verb.

"Name: Ada Vane; Born: 1850; Employer: Heron Press" gives Ada Vane a date of birth and an employer. A heading that no
property fits is the statement's label.
"""

from collections.abc import Iterator, Mapping

from hopstone.nlp.discourse import Discourse
from hopstone.nlp.entries import cells
from hopstone.nlp.relations.claim import Claim
from hopstone.nlp.relations.consistency import is_possible
from hopstone.nlp.sentences import Sentence

_CONFIDENCE = 0.8  # set by hand
_PROPERTIES = {  # for a date, and for a name
    "born": ("P569", "P19"),
    "birth": ("P569", "P19"),
    "birth date": ("P569", None),
    "birthplace": (None, "P19"),
    "died": ("P570", "P20"),
    "death": ("P570", "P20"),
    "husband": (None, "P26"),
    "wife": (None, "P26"),
}


def field_claims(discourse: Discourse, sentence: Sentence, labels: Mapping[str, str]) -> Iterator[Claim]:
    """The row is about its "Name", or else its first cell that is one. `labels` has the label of each property."""
    row = cells(discourse, sentence)
    names = sorted(row, key=lambda heading: heading not in ("name", "full name", "surname", "last name", "title"))
    head = next((row[heading].referent for heading in names if not row[heading].referent.is_value), None)
    for heading, mention in row.items():
        tail = mention.referent
        if head and tail is not head:
            named = next((each for each, label in labels.items() if label == heading), None)
            property_ = _PROPERTIES.get(heading, (named, named))[not tail.is_value]
            property_ = property_ if property_ in labels and is_possible(head, property_ or "", tail) else None
            yield Claim(head, labels[property_] if property_ else heading, tail, _CONFIDENCE, (sentence,), property_)
