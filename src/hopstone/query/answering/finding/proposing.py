"""Candidates from typed facts, from sentences' graphs and from a reader. None of them has the last word."""

import itertools
from collections.abc import Iterator, Mapping

from hopstone.english import words
from hopstone.entities.records import gender
from hopstone.models.reader import Scan
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.excerpts import Excerpt, whole
from hopstone.query.answering.finding.sources import Source, Sources
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import Frame, frame, plainly
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.matching import matches
from hopstone.query.scope import Scope
from hopstone.records.kinds import VALUES
from hopstone.store import Store
from hopstone.store.amendments import Amendments

_MOST_FACTS = 40  # for a name that very many documents speak of
_NAMED = ("person", "place", "organization", "work", "thing", "event")


def from_facts(store: Store, scope: Scope, sources: Sources, frame: Frame, names: Mapping[str, str]) -> list[Candidate]:
    """One for each fact that the frame asks for, at the mention of its other end, whatever its status."""
    facts = store.graph.facts_with(frame.name.ids, "tail" if frame.is_inverse else "head", frame.labels, status=None)
    if frame.to:
        sent = store.graph.facts_with(frame.to.ids, "tail", ["wrote to"])
        headings = {row for fact in sent if fact.head in frame.name.ids for row in fact.evidence}
        facts = [fact for fact in facts if not headings.isdisjoint(fact.evidence)]
    facts = sorted(scope.facts(store, facts), key=lambda fact: -fact.confidence)[:_MOST_FACTS]
    ends = [(fact, fact.head if frame.is_inverse else fact.tail) for fact in facts]
    known = store.graph.known(other for _, other in ends)
    ends = [(fact, other) for fact, other in ends if known[other].has_name or known[other].entity.type in VALUES]
    if frame.gender:
        ends = [(fact, other) for fact, other in ends if gender(store, known[other].entity) in (frame.gender, "")]
    read = sources.of(store.graph.passages_of({row for fact, _ in ends for row in fact.evidence}))
    found = []
    for fact, other in ends:
        places = [(s, m) for s in read for m in s.mentions if m.entity == other and m.sentence in fact.evidence]
        if places:
            source, at = min(places, key=lambda place: (place[1].sentence != fact.sentence, place[1].form != "name"))
            found.append(Candidate(_holding(source, at.start, at.end, names), at.start, at.end, fact))
        else:
            own = [(source, each) for source in read for each in source.sentences if each.id == fact.sentence]
            found += [Candidate(Excerpt(s, (e,), names), e.start, e.end, fact, known[other]) for s, e in own]
    vouched = Amendments(store.database).vouched_for() if found else set()
    for each in found:
        each.is_vouched_for = each.fact is not None and (each.source.passage.name, *each.fact[1:4]) in vouched
    return found


def fact_wanted(question: Question) -> Frame | None:
    """A question's frame, or else that of its only noun, which may be a label: "Who was Ada's aunt?"."""
    said = [word for word in question.words if word.is_content and word.singular != "name"]
    if (found := frame(question)) or len(question.names) != 1 or said != [form(question).noun]:
        return found
    noun = said[0].singular
    return Frame(question.names[0], ("occupation" if noun in words("matching.wanted.calling") else noun,))


def from_graphs(store: Store, question: Question, ranked: list[Excerpt], names: Mapping[str, str]) -> list[Candidate]:
    """The nodes that best fill the hole in the question's graph, in the best passages."""
    asked, by_row = plainly(question), {each.source.passage.id: each.source for each in ranked}
    likely = {sentence.id for each in ranked[:1] for sentence in each.sentences}
    ids = {name.text if name.text in asked else name.plain: name.ids for name in question.names}
    return [
        Candidate(_holding(by_row[each.passage], each.start, each.end, names), each.start, each.end, match=each)
        for each in (matches(store, asked, list(by_row), ids, likely) if ranked else ())
    ]


def from_reader(scan: Scan, excerpt: Excerpt, kind: str, most: int) -> Iterator[tuple[int, int]]:
    """The places of the reader's favourite spans, and of its favourite mention of the `kind` that is wanted."""
    if excerpt.sentences[0].id == excerpt.source.cells:  # it is read only to rate a fact
        return
    for reading in scan.best(most, len(excerpt.heading)):
        start, end = excerpt.locate(*_whole_words(excerpt.text, reading.start, reading.end))
        yield _below_heading(excerpt.source, max(start, excerpt.start), end)
    types = (kind,) if kind in ("person", "date", "number", "group") else _NAMED if kind in _NAMED else ()
    known = excerpt.source.known
    fitting = [m for m in excerpt.mentions if m.form in ("name", "value") and known[m.entity].entity.type in types]
    rated = [(opinion, m.start, m.end) for m in fitting if (opinion := scan.rate(*excerpt.place(m.start, m.end)))]
    yield from (each[1:] for each in sorted(rated)[-1:])


def _holding(source: Source, start: int, end: int, names: Mapping[str, str]) -> Excerpt:
    prose = whole(source, names)
    is_inside = prose and prose.start <= start < prose.end
    return prose if prose and is_inside else Excerpt(source, tuple(source.holding(start, end)), names)


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """The reader's tokens may end inside a word or a year."""
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def _below_heading(source: Source, start: int, end: int) -> tuple[int, int]:
    """A heading has no full stop, so the reader may run on from "Ada Vane" into "Ada Vane was ..."."""
    for heading, following in itertools.pairwise(source.holding(start, end)):
        if source.text(heading.start, heading.end)[-1:].isalnum():
            start = following.start
    return start, end
