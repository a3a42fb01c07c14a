"""What the rows of tables, the headings of letters and terms of office say, as results. These are covered whole."""

from collections.abc import Sequence

from hopstone.query.answering.execution.letters import from_headings
from hopstone.query.answering.execution.offices import holders
from hopstone.query.answering.execution.results import Result
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Phrase, Question
from hopstone.query.answering.tables.cells import Matched, in_row
from hopstone.query.answering.tables.entries import Entry
from hopstone.query.answering.tables.rows import coverage, matching
from hopstone.query.answering.values import value_of
from hopstone.query.scope import Scope
from hopstone.records import Step
from hopstone.records.kinds import VALUES
from hopstone.store import Store


class Records:
    """Within one scope or, given a `row`, within that alone."""

    def __init__(self, store: Store, scope: Scope, row: Entry | None = None) -> None:
        self._store, self._scope, self._row = store, scope, row
        self._found: dict[tuple[Phrase, bool], list[Result]] = {}

    def answers(self, question: Question, every: bool = False) -> list[Result]:
        """Likeliest first or, for `every` answer, in their own order. Each row's notes which rows were looked at."""
        if self._row:
            return self._results(question, in_row(question, self._row))
        if (question.words, every) not in self._found:
            letters = from_headings(self._store, self._scope, question)
            listed = letters or self._from_rows(question, every)
            self._found[question.words, every] = listed or (
                holders(self._store, self._scope, question) if every else []
            )
        return self._found[question.words, every]

    def _from_rows(self, question: Question, every: bool) -> list[Result]:
        cells = matching(self._store, self._scope, question, every)
        if every and cells:
            return self._results(question, cells, coverage(self._store, self._scope, question, cells))
        return self._results(question, sorted(cells, key=lambda each: -each.probability))

    def _results(self, question: Question, cells: Sequence[Matched], note: str | None = None) -> list[Result]:
        rows = [
            dict.fromkeys((cell.entry.sentence, *(row for f in (*cell.pinned, cell.field) for row in f.sentences)))
            for cell in cells
        ]
        quotes = self._store.texts.quotes({row for own in rows for row in own})
        found = []
        for cell, own in zip(cells, rows, strict=True):
            entry, field = cell.entry, cell.field
            entities = (entry.subject,) if cell.text == entry.subject.name else tuple(field.entities.values())
            evidence = tuple(dict.fromkeys(quotes[row] for row in own))
            step = Step(str(question), cell.text, round(cell.probability, 2), evidence, ("fact",))
            value = value_of("date" if field.is_dated else form(question).kind, cell.text, entities)
            about = frozenset({entry.subject.id, *(each.id for f in cell.pinned for each in f.entities.values())})
            referent = next((each for each in entities if each.type not in VALUES), None)
            found.append(
                Result(cell.text, cell.probability, (step,), note, entities, value, about, referent, row=entry)
            )
        return found
