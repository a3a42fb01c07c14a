"""How a user's decision about a fact is kept, and brought to bear on its document.

It must outlive the document, and yet keep none of its words. So it is stored masked by a digest of the sentence that it
cites, and can be read only while a document has that sentence.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hopstone.entities.blocking import blocks
from hopstone.records.assertions import Factuality, Period
from hopstone.records.kinds import Kind
from hopstone.records.profiles import Profile
from hopstone.store import Store
from hopstone.store.amendments import Amendments, FactRow
from hopstone.store.decisions import Anchor, Holder, Referent
from hopstone.store.profiles import mark

Marked = Mapping[str, Referent]  # a document's referents, by each of their marks in hexadecimal
SPEAKER = "speaker"  # the mark of whoever says the cited sentence, who stays "I" when the author's name is corrected


class Amendment(NamedTuple):
    """A fact that one sentence does state or, if it has no `status`, does not.

    `head`, `tail` and `source` are the marks of referents. A `value` is the kind and name of a tail that needs none.
    """

    head: list[str]
    label: str
    tail: list[str]
    value: tuple[Kind, str] | None = None
    property: str | None = None
    status: Factuality | None = None
    source: list[str] | None = None
    time: tuple[str | None, str | None] = (None, None)


class Located(NamedTuple):
    decision: int
    sentence: int
    amendment: Amendment
    speaker: int | None


def anchor(decision: int, part: int, document: Holder, text: str, span: tuple[int, int], said: Amendment) -> Anchor:
    """`span` is that of the cited sentence in the document's `text`."""
    sentence = text[slice(*span)]
    masked = _masked(json.dumps(said).encode(), decision, part, sentence)
    place = json.dumps([*span, masked.hex()])
    return Anchor(decision, part, document.digest, mark(document.name), _mark(sentence), "", None, place)


def located(store: Store, document: Holder) -> Iterator[Located]:
    """The amendments whose sentences the document has, where they were or elsewhere. Oldest first."""
    anchors = [each for each in store.decisions.anchors_in(document.digest) if each.fact]
    if not anchors:
        return
    text, sentences = store.documents.text(document.name) or "", Amendments(store.database).sentences(document.row)
    spans = defaultdict(list)
    for _, start, end, _ in sentences:
        spans[_mark(text[start:end])].append((start, end))
    for each in anchors:
        start, end, masked = json.loads(each.fact or "")
        candidates = [(start, end)] if _mark(text[start:end]) == each.referent else spans[each.referent]
        for first, last in sorted(candidates, key=lambda span: abs(span[0] - start))[:1]:
            said = json.loads(_masked(bytes.fromhex(masked), each.decision, each.part, text[first:last]))
            if found := next((sentence for sentence in sentences if sentence[2] > first), None):
                yield Located(each.decision, found[0], Amendment(*said), found[3])


def amend_facts(store: Store, document: Holder, decided: list[Located], referents: Marked) -> None:
    """Act on the decisions about a document's facts, which must be as its analysis had them."""
    amendments = Amendments(store.database)
    values = {(each.profile.kind, each.profile.names[0]): each.row for each in referents.values()}
    for _, sentence, said, speaker in decided:
        head, tail, source = (_row_of(marks, referents, speaker) for marks in (said.head, said.tail, said.source))
        if said.value and head:
            kind, name = said.value
            if said.status and (kind, name) not in values:
                profile = Profile((name,), kind, sure=True)
                values[kind, name] = amendments.new_value(document.row, sentence, profile, blocks(profile))
            tail = values.get((kind, name))
        if head and tail:
            before = amendments.take_out(sentence, head, said.label, tail)
            if said.status:
                time = Period(*said.time) if any(said.time) else None
                new = FactRow.vouched_for((sentence, head, said.label, tail, said.property), said.status, source, time)
                amendments.put_in(new._replace(id=before[0].id, also=before[0].also) if before else new)
            store.database.log("document", [document.name])


def referent_of(marks: list[str] | None, referents: Marked, speaker: int | None) -> Referent | None:
    if SPEAKER in (marks or ()) and (found := next((r for r in referents.values() if r.row == speaker), None)):
        return found
    return next((referents[each] for each in marks or () if each in referents), None)


def _row_of(marks: list[str] | None, referents: Marked, speaker: int | None) -> int | None:
    referent = referent_of(marks, referents, speaker)
    return referent.row if referent else None


def _mark(sentence: str) -> bytes:
    return mark(f"sentence {' '.join(sentence.split())}")


def _masked(data: bytes, decision: int, part: int, sentence: str) -> bytes:
    """Masking twice gives the data back."""
    mask = hashlib.shake_256(f"{decision} {part} {' '.join(sentence.split())}".encode()).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, mask, strict=True))
