"""Whom a catalogue card is about.

"Birch, Tom (b. 1848). Bookbinder. Apprenticed to Silas Crewe. His shop burnt down." has no grammatical subjects to go
by, but the shop is Birch's.
"""

from collections.abc import Iterator

from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.mentions.lifespans import life_span
from hopstone.nlp.sentences import Sentence


def find_entries(discourse: Discourse, sentences: list[Sentence]) -> Iterator[Referent | None]:
    """For each sentence, the person who heads its entry. An entry lasts until the next one, or a heading."""
    person = None
    for sentence in sentences:
        person = _head(discourse, sentence) or (None if sentence.is_heading else person)
        yield person


def _head(discourse: Discourse, sentence: Sentence) -> Referent | None:
    """Vane, Ada, 1850-1921; By Ada Vane (1850-1921), engraver."""
    first = next((m for m in discourse.mentions(sentence) if m.form == "name"), None)
    if first is None or not first.referent.may_be_person:
        return None
    before = sentence.span.doc[sentence.span.start : first.span.start].text
    is_bare = before in ("", "By") and not any(token.tag_ in ("VBD", "VBZ", "VBP") for token in sentence.span)
    lives = [m for m in discourse.mentions(sentence) if any(life_span(m.span))] if is_bare else []
    return first.referent if lives == [first] else None  # several make a list
