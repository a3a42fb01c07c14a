"""The steps that go to the documents: to rows of tables, to headings of letters, and to the finder for prose."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from hopstone.english import classes, kinship, lemma
from hopstone.english.dates import overlaps
from hopstone.english.names import fold, name_key
from hopstone.query.answering.execution.letters import from_headings
from hopstone.query.answering.execution.results import Result, distinct
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.finder import LEAST, Finder, Mode
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import COUNTRY, frame
from hopstone.query.answering.grammar.question import Phrase, Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.answering.matching import subgraph_of
from hopstone.query.answering.matching.lexicon import likeness
from hopstone.query.answering.planning.phrases import head_of, is_role
from hopstone.query.answering.planning.plan import Lookup
from hopstone.query.answering.tables.entries import Entry
from hopstone.query.answering.tables.matching import Matched, in_row
from hopstone.query.answering.tables.rows import matching
from hopstone.query.answering.values import Value, amount_in, date_in
from hopstone.query.search.index import Index
from hopstone.query.verification.verifier import Verifier
from hopstone.records import Entity, Quote, Step
from hopstone.records.kinds import VALUES
from hopstone.store import Store

LIKELY = 0.5  # more likely than not
_KEPT = 3  # answers to one step
_ALIKE = 0.5  # the likeness at which a sentence has a word
_ONE_ANSWER = ("date", "number", "place", "person")  # kinds in which a second answer may be a disagreement
_GIVEN_AS = {
    "denied": "denied",
    "reported": "only reported",
    "possible": "given only as possible",
    "intended": "given only as intended or wished for",
    "conditional": "given only under a condition",
    "asked": "only asked about",
}
_BETWEEN_ITEMS = re.compile(r"[,;]?(?:.*,)? ?(?:and|&) (?:the )?|[,;] (?:the )?")


class Lookups:
    """Within one scope. Given a `row`, nothing but that is looked at."""

    def __init__(self, store: Store, index: Index, mode: Mode, row: Entry | None = None) -> None:
        self.store, self.index, self.mode, self._row = store, index, mode, row
        self._finder = Finder(store, index, mode)
        self._listed: dict[tuple[Phrase, bool], list[Result]] = {}

    def one(self, step: Lookup, least: float, go_betweens: set[str]) -> list[Result]:
        """The likeliest answers, of which the first has those that disagree with it. Or else one refusal."""
        question = step.question
        records = self.records(question, every=False)
        if len(distinct(records)) > 1 and _is_a_list(records):
            return [self.every(question)]
        records = distinct(records)
        found = [replace(each, confidence=each.confidence / len(records) ** 0.5) for each in records]
        candidates = self._find(question)
        if step.linked and self.mode != "graph" and not any(c.probability >= LIKELY for c in candidates[:1]):
            candidates = sorted(candidates + self._find(question, linked=True), key=lambda each: -each.probability)
        likely = (c for c in candidates if c.probability >= least and _speaks_of(c, self._quotes(c), step, go_betweens))
        for candidate in itertools.islice(likely, _KEPT):
            result = self._result(question, candidate)
            is_in_time = not (step.period and result.time) or overlaps(step.period, result.time)
            if is_in_time and not any(result.agrees_with(each) for each in found):
                found.append(result)
        found.sort(key=lambda each: (each.row is None, -each.confidence))
        if not found:
            return [self._refusal(question)]
        can_clash = form(question).kind in _ONE_ANSWER or found[0].row
        others = (each for each in found[1:] if can_clash and (each.row or each.confidence >= LIKELY))
        apart = tuple(each for each in others if each.steps[-1].evidence != found[0].steps[-1].evidence)
        return [replace(found[0], conflicts=apart), *found[1:]]

    def every(self, question: Question) -> Result:
        """Each row and letter that fits, and each answer in prose that is about as likely as the best."""
        records = self.records(question, every=True)
        is_of_things = all(each.named for each in records) and any(w.is_content or w.name for w in question.words[2:])
        is_exhausted = bool(records) and (not is_of_things or records[0].row is None)
        candidates = [] if is_exhausted else self._find(question, every=True)
        least = LIKELY if records else max(LEAST, candidates[0].probability / 2 if candidates else 0)
        read: list[Result] = []
        for candidate in (item for each in candidates if each.probability >= least for item in _enumerated(each)):
            result, earlier = self._result(question, candidate), [*records, *read]
            is_unlike = bool(earlier) and bool(earlier[0].named) != bool(result.named)
            if not is_unlike and not any(map(result.agrees_with, earlier)):
                read.append(result)
        if not records and not read:
            return self._refusal(question, every=True)
        read.sort(key=lambda each: [(quote.document, quote.start) for quote in each.steps[-1].evidence[-1:]])
        listed = Result.listing([*records, *read], is_complete=not read)
        tables = ", ".join(dict.fromkeys(each.row.table for each in records if each.row))
        if read:
            return replace(listed, note="At least these: prose may have more." if len(listed.items) > 1 else None)
        return replace(listed, note=(tables and f"From every row of {tables} that says so: at least these.") or None)

    def verdict(self, question: Question) -> Result:
        if question.words[1:2] and question.words[1].lower in ("not", "n't"):
            question = question.replacing(1, 2)
        if sum(word.is_content or bool(word.name) for word in question.words) < 2:
            return Result.silent(question, f"The question does not say enough to be true or false: {question}")
        if cells := self.records(question, every=False):
            return replace(cells[0], conflicts=tuple(each for each in cells if each.text != cells[0].text)[:1])
        finding = Verifier(self.store, self.index.scope).check(statement(question))
        if finding.verdict == "unsupported":
            return Result.silent(question, f"No sentence says so, and none denies it: {question}")
        sides = {"yes": tuple(q for q in finding.evidence if q not in finding.against), "no": finding.against}
        first, *others = (
            Result(text, finding.confidence, (Step(str(question), text, finding.confidence, quotes, ("reasoning",)),))
            for text, quotes in sides.items()
            if quotes and (finding.verdict == "disputed" or (text == "yes") == (finding.verdict == "supported"))
        )
        return replace(first, note=finding.note, conflicts=tuple(others))

    def records(self, question: Question, every: bool) -> list[Result]:
        """What rows and the headings of letters say, likeliest first."""
        if (question.words, every) not in self._listed:
            scope = self.index.scope
            if self._row:
                cells, letters = in_row(question, self._row), []
            elif self.mode == "reader":
                cells, letters = [], []
            else:
                cells, letters = (
                    matching(self.store, scope, question, every),
                    from_headings(self.store, scope, question),
                )
            cells = cells if every else sorted(cells, key=lambda each: -each.probability)
            self._listed[question.words, every] = letters or self._cells(question, cells)
        return self._listed[question.words, every]

    def _find(self, question: Question, every: bool = False, linked: bool = False) -> list[Candidate]:
        return [] if self._row else self._finder.find(question, every=every, linked=linked)

    def _refusal(self, question: Question, every: bool = False) -> Result:
        """With the sentence that would answer, if it were given as so."""
        withheld = [] if self._row else self._finder.withheld(question, every=every)
        if not withheld or withheld[0].probability < LEAST / 2:
            return Result.silent(question)
        best = withheld[0]
        refusal = Result.silent(question, f'"{best.text}" is {_given_as(best)}.', self._quotes(best))
        return replace(refusal, status=best.status, source=best.speaker, time=best.time)

    def _cells(self, question: Question, cells: Sequence[Matched]) -> list[Result]:
        rows = [
            dict.fromkeys((cell.entry.sentence, *(row for f in (*cell.pinned, cell.field) for row in f.sentences)))
            for cell in cells
        ]
        quotes = self.store.texts.quotes({row for own in rows for row in own})
        found = []
        for cell, own in zip(cells, rows, strict=True):
            entry, field = cell.entry, cell.field
            entities = (entry.subject,) if cell.text == entry.subject.name else tuple(field.entities.values())
            evidence = tuple(dict.fromkeys(quotes[row] for row in own))
            step = Step(str(question), cell.text, round(cell.probability, 2), evidence, ("fact",))
            value = date_in(cell.text, entities) if field.is_dated else _value(question, cell.text, entities)
            about = frozenset({entry.subject.id, *(each.id for f in cell.pinned for each in f.entities.values())})
            referent = next((each for each in entities if each.type not in VALUES), None)
            found.append(
                Result(cell.text, cell.probability, (step,), None, entities, value, about, referent, row=entry)
            )
        return found

    def _quotes(self, candidate: Candidate) -> tuple[Quote, ...]:
        quotes = self.store.texts.quotes(candidate.sentences)
        return tuple(dict.fromkeys(quotes[row] for row in candidate.sentences))

    def _result(self, question: Question, candidate: Candidate) -> Result:
        text, source, evidence = _with_country(question, candidate.text), candidate.source, self._quotes(candidate)
        subgraph = candidate.match.subgraph if candidate.match else None
        if candidate.fact and not subgraph:
            asked = {name.plain: name.ids for name in question.names}
            subgraph = subgraph_of(self.store, source.passage, candidate.start, candidate.end, asked)
        step = Step(str(question), text, round(candidate.probability, 2), evidence, candidate.methods, subgraph)
        entities = tuple(each.entity for each in candidate.entities if each.has_name or each.entity.type != "person")
        about = frozenset(m.entity for m in source.mentions if m.sentence in candidate.sentences) | source.subjects
        after = source.passage.text[candidate.end - source.passage.start :][:5]
        value = _value(question, text + (after if re.match(r" ?B\.?C", after) else ""), entities)
        known = candidate.entity(kind := form(question).kind)
        referent = known.entity if known and (kind != "person" or known.entity.type != "place") else None
        note = None if candidate.status == "asserted" else f"This is {_given_as(candidate)}."
        result = Result(text, candidate.probability, (step,), note, entities, value, about, referent)
        return replace(result, status=candidate.status, source=candidate.speaker, time=candidate.time)


def _given_as(candidate: Candidate) -> str:
    whose = f", according to {candidate.speaker.name}" if candidate.speaker else ""
    return _GIVEN_AS[candidate.status] + whose


def _is_a_list(records: list[Result]) -> bool:
    """Several letters are, as are several rows' own people and several cells of one row. Other cells disagree."""
    rows = {each.row for each in records}
    return len(rows) == 1 or all(each.row and each.entities == (each.row.subject,) for each in records)


def _value(question: Question, text: str, entities: Sequence[Entity]) -> Value | None:
    types, kind = {each.type for each in entities}, form(question).kind
    if kind == "date" or (not kind and types == {"date"} and re.search(r"\d{3}", text)):
        return date_in(text, entities)
    return amount_in(text) if kind == "number" or types <= {"number", "text", "date"} else None


def _with_country(question: Question, text: str) -> str:
    """Asked for a country, the text may have only its adjective: "French (France)"."""
    wanted, country = frame(question), classes("nationality").get(name_key(text))
    return f"{text} ({country.title()})" if wanted and wanted.labels == COUNTRY and country else text


def _speaks_of(candidate: Candidate, quotes: Sequence[Quote], step: Lookup, go_betweens: set[str]) -> bool:
    """Whether the evidence is about whom a description means, who may have no name: "Her father was a printer".

    Without this, "Where was Ada's father born?" draws Ada's own birthplace out of the text.
    """
    if not step.description:
        return True
    source, at = candidate.source, head_of(step.description)
    head, names = step.description[at], [word.name for word in step.description if word.name]
    said = " ".join(source.text(each.start, each.end) for each in source.holding(candidate.start, candidate.end))
    if len(step.description) == 1:
        return head.lower in fold(said)
    if head is form(step.question).noun:  # a distant relative, who is asked for outright
        kin = kinship.term(head.lower)
        terms = filter(None, map(kinship.term, re.findall(r"(?:step-?)?\w+(?:-in-law)?", said)))
        return not kin or any(each.moves in (kin.moves, kin.converse().moves) for each in terms)
    if any(each.entity.id in go_betweens for each in candidate.entities):
        return False
    if is_role(step.description):
        before = source.text(source.holding(candidate.start, candidate.end)[0].start, candidate.start)
        owned = rf"(?:['’]s|\b(?:his|her|its|my|our|the)) (?:\w+ )?{re.escape(head.lower)}\b"
        return bool(re.search(rf"(?i){owned}(?! of (?!{re.escape(names[0].plain)}))", before))
    quoted = " ".join(each.text for each in quotes)
    lemmas = {lemma(word) or word for word in fold(quoted)}
    asked = [word for word in step.description if word.is_content]
    met = [any(likeness(word.lemma, other) >= _ALIKE for other in lemmas) for word in asked]
    about = {each.entity for each in source.mentions if each.sentence in candidate.sentences} | source.subjects
    if about & go_betweens or any(likeness(head.singular, other) >= _ALIKE for other in lemmas):
        return True
    return not any(name.ids & source.subjects for name in names) and (not go_betweens or 2 * sum(met) > len(met))


def _enumerated(candidate: Candidate) -> list[Candidate]:
    """Each name of the enumeration that a candidate is in: "Edwin, Louisa (the eldest) and Matthew"."""
    source, sentences = candidate.source, candidate.source.holding(candidate.start, candidate.end)
    whole = replace(candidate, start=sentences[0].start, end=sentences[-1].end) if sentences else candidate
    names = [m for m in whole.mentions if m.form == "name"]
    runs = [names[:1]]
    for before, mention in itertools.pairwise(names):
        gap = source.passage.text[before.end - source.passage.start : mention.start - source.passage.start]
        if _BETWEEN_ITEMS.fullmatch(re.sub(r"\s+", " ", re.sub(r" ?\([^()]*\)", "", gap))):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    run = [m for run in runs if any(m.start < candidate.end and candidate.start < m.end for m in run) for m in run]
    is_town_and_county = len(run) == 2 and "and" not in source.text(run[0].end, run[1].start)
    if len(run) < 2 or is_town_and_county:
        return [candidate]
    return [replace(candidate, start=mention.start, end=mention.end) for mention in run]
