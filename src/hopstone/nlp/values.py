"""A document's dates and numbers as mentions."""

from hopstone.nlp import dates
from hopstone.nlp.discourse import Discourse, Referent
from hopstone.nlp.relative_dates import relative_dates
from hopstone.nlp.sentences import Sentence
from hopstone.records.kinds import Kind


class Values:
    """Dates and numbers, with one referent for each value."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._referents: dict[tuple[Kind, str], Referent] = {}

    def find_dates(self, stated: str | None) -> None:
        """If the document's date is `stated`, only the header of a message that it quotes gives another."""
        written, is_top = stated, True
        for sentence in self._discourse.sentences:
            found = dates.absolute_dates(sentence.span)
            if not stated or (not is_top and sentence.text.startswith(("Date:", "Sent:"))):
                written = dates.dateline(sentence, found, is_top) or written
            is_top &= sentence.is_heading and written == stated
            self._discourse.datelines[sentence.index] = written
            for date in found + (relative_dates(sentence.span, written, found) if written else []):
                self._record(sentence, date, "date", is_spelling=date in found)

    def find_numbers(self) -> None:
        for sentence in self._discourse.sentences:
            for number in dates.numbers(sentence.span):
                self._record(sentence, number, "number", is_spelling=True)

    def _record(self, sentence: Sentence, found: dates.Value, kind: Kind, is_spelling: bool) -> None:
        if not self._discourse.is_free(sentence, found.span):
            return
        if (kind, found.value) not in self._referents:
            self._referents[kind, found.value] = self._discourse.introduce(Referent([found.value], kind, sure=True))
        referent = self._referents[kind, found.value]
        referent.spellings.add(found.span.text if is_spelling else found.value)
        self._discourse.mention(sentence, found.span, "value", referent)
