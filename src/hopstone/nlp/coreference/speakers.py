"""Who speaks, and to whom, outside quotations: a letter's writer, the witness of a turn, a story's narrator."""

import bisect
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from spacy.tokens import Span

from hopstone.english import words
from hopstone.english.names import fold, name_key
from hopstone.nlp.coreference.markables import Markable
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.mentions.capitals import is_capital
from hopstone.nlp.mentions.kinds import NameSpan, classify
from hopstone.nlp.mentions.name_clustering import NameIndex, is_speakers_own
from hopstone.nlp.structure.letters import frame
from hopstone.nlp.structure.turn_labels import is_role, labels
from hopstone.records import Document, Turn


class Interlocutors(NamedTuple):
    speaker: Referent
    addressee: Referent | None = None


class Speakers:
    """Making one records the names by which a letter's frame and a turn's label call those who speak and listen."""

    def __init__(self, discourse: Discourse, document: Document, name_index: NameIndex, has_story: bool) -> None:
        self._discourse, self._name_index = discourse, name_index
        self._people: dict[str, Referent] = {}
        self.narrator = self._called(document.author) if document.author else nameless("the narrator")
        recipient = self._called(document.recipient) if document.recipient else None
        framing = frame(document)
        if framing.recipient_spans and not recipient:
            recipient = nameless("the recipient")
        self.recipient = recipient
        if recipient:
            name_index.set_correspondents((self.narrator, recipient), framing.body)
        self.has_author = bool(document.author) and not recipient
        self._own = Interlocutors(nameless("the writer") if has_story and not recipient else self.narrator, recipient)
        self._turns = sorted(document.turns, key=lambda turn: turn.start)
        self._of_turn = list(self._of_turns(document.text))
        editor = nameless("the editor") if recipient or self._turns else None  # elsewhere a note may be the author's
        self._notes = [
            (note, Interlocutors(annotator))
            for note in sorted(document.notes, key=lambda note: note.start)
            if (annotator := self._called(note.author) if note.author else editor)
        ]
        is_unlabelled = self._turns and not any(turn.speaker for turn in self._turns)
        self.interview = self._turns[0].start if is_unlabelled else None  # where its questions begin
        for start, end in framing.author_spans:
            self._mention(start, end, self.narrator)
        if recipient:
            for start, end in framing.recipient_spans:
                self._mention(start, end, recipient)
        for start, end in framing.place_spans:
            self._mention_place(start, end)
        for label in labels(document.text) if self._turns else ():
            if label.name and label.kind != "examination" and self.is_in_turn(label.name_start):
                self._mention(label.name_start, label.name_start + len(label.name), self.at(label.name_start).speaker)

    def at(self, offset: int) -> Interlocutors:
        note = bisect.bisect_right(self._notes, offset, key=lambda each: each[0].start) - 1
        if note >= 0 and offset < self._notes[note][0].end:
            return self._notes[note][1]
        turn = self._turn_at(offset)
        return self._own if turn is None else self._of_turn[turn]

    def is_in_turn(self, offset: int) -> bool:
        return self._turn_at(offset) is not None

    def _turn_at(self, offset: int) -> int | None:
        turn = bisect.bisect_right(self._turns, offset, key=lambda each: each.start) - 1
        return turn if turn >= 0 and offset < self._turns[turn].end else None

    def _of_turns(self, text: str) -> Iterator[Interlocutors]:
        """A question is put to whoever answers it. Anything else is said to whoever spoke last."""
        questioner = nameless("the questioner")

        def asks(turn: Turn) -> bool:
            return "?" in text[turn.start : turn.end][-80:] or text[turn.start : turn.end].startswith("Q")

        speakers = [
            self._called(turn.speaker) if turn.speaker else questioner if asks(turn) else self.narrator
            for turn in self._turns
        ]
        for at, (turn, speaker) in enumerate(zip(self._turns, speakers, strict=True)):
            before, after = speakers[max(at - 1, 0) : at], speakers[at + 1 : at + 4]
            others = [*after, *before] if asks(turn) else before if at and asks(self._turns[at - 1]) else []
            others += [*before, *after] if len(set(speakers[max(at - 4, 0) : at + 5])) == 2 else []
            yield Interlocutors(speaker, next((other for other in others if other is not speaker), None))

    def _called(self, said: str) -> Referent:
        """The person meant by "Dr. Ada Vane", "Ada Vane <ada@example.org>", "Court" or "Mother"."""
        name = " ".join(re.sub(r"(?<=\S)\s*<.*>", "", said).split()).strip('"<>')
        if name_key(name) not in self._people:
            is_bond = words("kin", "parent").issuperset(fold(name))
            is_name = not (is_bond or is_role(name))
            person = self._name_index.person(name) if is_name else nameless(name if is_bond else f"the {name.lower()}")
            person.nouns |= set() if is_name or is_bond else set(fold(name)[-1:])
            self._people[name_key(name)] = person
        return self._people[name_key(name)]

    def _mention(self, start: int, end: int, person: Referent) -> None:
        located = self._discourse.locate(start, end)
        if not located or not self._discourse.is_free(*located):
            return
        sentence, span = located
        if _is_name(span) and not person.is_nameless:
            self._name_index.bear(sentence, replace(classify(span), kind="person"), person)
        else:
            self._discourse.mention(sentence, span, "description", person)
            person.nouns |= {span[-1].lower_} if is_role(span.text) else set()

    def _mention_place(self, start: int, end: int) -> None:
        """A dateline's "Leeds" is a place, though the tagger has no sentence to tell that from."""
        located = self._discourse.locate(start, end)
        if located and len(located[1]) == 1 and self._discourse.is_free(*located):
            name = NameSpan(located[1], located[1], "place", True)
            self._name_index.bear(located[0], name, next(iter(self._name_index.bearers(located[0], name)), None))


def nameless(description: str) -> Referent:
    return Referent([description], "person", sure=True, is_nameless=True)


def means_speaker(description: Markable) -> bool:
    """Your petitioner; the undersigned."""
    before = description.head.doc[max(description.head.i - 3, 0) : description.head.i]
    return description.word in words("oneself.the") or (
        description.word in words("oneself.your") and any(token.lower_ == "your" for token in before)
    )


def introduces_speaker(name: Markable, descriptions: list[Markable]) -> bool:
    """I, Ada Vane; my name is Ada Vane; your petitioner, Ada Vane. But not "I am Ada Vane's niece"."""
    span = name.name.full if name.name else name.span
    doc = span.doc
    before = doc[max(span.start - 6, name.sentence.span.start) : span.start]
    last = next(itertools.dropwhile(lambda token: token.is_punct, reversed(before)), None)
    follows_description = any(means_speaker(each) and last is not None and each.head == last for each in descriptions)
    is_owner = doc[span.end : span.end + 1].text == "'s" or doc[span.end : span.end + 2].text.startswith("and ")
    return not is_owner and (follows_description or is_speakers_own(span))


def _is_name(span: Span) -> bool:
    common = words("kin", "parent", "salutation.nameless", "function")
    return is_capital(span[-1]) and not is_role(span.text) and not common.issuperset(fold(span.text))
