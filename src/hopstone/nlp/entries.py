"""Whom a catalogue card or a table's row is about.

"Birch, Tom (b. 1848). Bookbinder. Apprenticed to Silas Crewe. His shop burnt down." has no grammatical subjects to go
by, but the shop is Birch's.
"""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from hopstone.nlp.discourse import Discourse, Mention, Referent
from hopstone.nlp.lives import life_span
from hopstone.nlp.pronouns import GENDERS, may_be
from hopstone.nlp.sentences import Sentence

_CELL = re.compile(r"(?:^|; )([^\W\d][^:;]{0,30}): ([^;]*)")
_GIVEN = ("forename", "forenames", "first name", "given name", "given names", "christian name")
_SURNAME = ("surname", "last name", "family name")


def cells(discourse: Discourse, sentence: Sentence) -> dict[str, Mention]:
    """In a row such as "Name: Ada Vane; Born: 1850", the cells that hold just one mention, by their headings."""
    found = list(_CELL.finditer(sentence.text))
    if len(found) < 2 or found[0].start():
        return {}
    by_end = {m.span.end_char - sentence.span.start_char: m for m in discourse.mentions(sentence)}
    row = {}
    for cell in found:
        mention = by_end.get(cell.end()) or by_end.get(cell.end() - cell[2].endswith("."))
        honorific = r"(?:[A-Z]\w*\.? )?" if mention and mention.form == "name" else ""
        if mention and re.fullmatch(rf"{honorific}{re.escape(mention.span.text)}\.?", cell[2]):
            row[cell[1].lower()] = mention
    return row


def join_name_cells(discourse: Discourse, sentence: Sentence) -> None:
    """ "Surname: Vane; Forename: Ada" is one person, and not the Vane of the row above."""
    text, doc, offset = sentence.text, sentence.span.doc, sentence.span.start_char
    row = {cell[1].lower(): cell.span(2) for cell in _CELL.finditer(text)} if "name: " in text.lower() else {}
    places = [next((row[heading] for heading in headings if heading in row), None) for headings in (_GIVEN, _SURNAME)]
    spans = [span for place in places if place and (span := doc.char_span(offset + place[0], offset + place[1]))]
    if len(spans) == 2 and all(span.text[0].isupper() and discourse.is_free(sentence, span) for span in spans):
        person = discourse.introduce(Referent([" ".join(span.text for span in spans)], "person", sure=True))
        for span in spans:
            discourse.mention(sentence, span, "name", person)


def find_entries(discourse: Discourse) -> Iterator[Referent | None]:
    """For each sentence, the person who heads its entry. An entry lasts until the next one, or a heading."""
    person = None
    for sentence in discourse.sentences:
        person = _head(discourse, sentence) or (None if sentence.is_heading else person)
        yield person


def is_meant(discourse: Discourse, sentence: Sentence, pronoun: Token, person: Referent) -> bool:
    """A pronoun means the entry's person, unless someone else who fits has just been a subject."""
    gender = GENDERS[pronoun.lower_]
    subjects = (m.referent for m in discourse.before(sentence, pronoun, 1) if m.head.dep_.startswith("nsubj"))
    rivals = (other for other in subjects if other is not person and other.kind == "person" and may_be(other, gender))
    is_object = pronoun.dep_ in ("dobj", "pobj") and not pronoun.lower_.endswith("self")
    return may_be(person, gender) and not is_object and next(rivals, None) is None


def _head(discourse: Discourse, sentence: Sentence) -> Referent | None:
    """Vane, Ada, 1850-1921; By Ada Vane (1850-1921), engraver; Name: Ada Vane."""
    row = cells(discourse, sentence)
    if named := next((row[heading] for heading in ("name", "full name", *_SURNAME) if heading in row), None):
        return named.referent if named.referent.may_be_person else None
    first = next((m for m in discourse.mentions(sentence) if m.form == "name"), None)
    if first is None or not first.referent.may_be_person:
        return None
    before = sentence.span.doc[sentence.span.start : first.span.start].text
    is_bare = before in ("", "By") and not any(token.tag_ in ("VBD", "VBZ", "VBP") for token in sentence.span)
    lives = [m for m in discourse.mentions(sentence) if any(life_span(m.span))] if is_bare else []
    return first.referent if lives == [first] else None  # several make a list
