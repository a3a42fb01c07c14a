"""Candidates from typed facts."""

from hopstone.entities.records import gender
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.sources import Sources
from hopstone.query.answering.grammar.frames import Frame
from hopstone.store import Store

_MOST = 40  # facts, for a name that very many documents speak of


def stated(store: Store, sources: Sources, frame: Frame) -> list[Candidate]:
    """A candidate for each fact that the frame asks for, at the mention of its other end."""
    facts = store.graph.facts_with(frame.name.ids, "tail" if frame.is_inverse else "head", frame.labels)
    if frame.to:
        sent = store.graph.facts_with(frame.to.ids, "tail", ["wrote to"])
        headings = {row for fact in sent if fact.head in frame.name.ids for row in fact.evidence}
        facts = [fact for fact in facts if not headings.isdisjoint(fact.evidence)]
    ends = [(fact, fact.head if frame.is_inverse else fact.tail) for fact in facts]
    ends = sorted(ends, key=lambda end: -end[0].confidence)[:_MOST]
    known = store.graph.known(other for _, other in ends)
    ends = [(fact, other) for fact, other in ends if known[other].has_name]
    if frame.gender:
        ends = [(fact, other) for fact, other in ends if gender(store, known[other].entity) in (frame.gender, "")]
    passages = store.graph.passages_of({row for fact, _ in ends for row in fact.evidence})
    read = sources.of(list(dict.fromkeys(passages)))
    found: list[Candidate] = []
    for fact, other in ends:
        places = [(s, m) for s in read for m in s.mentions if m.entity == other and m.sentence in fact.evidence]
        if places:
            source, mention = min(
                places, key=lambda place: (place[1].sentence != fact.sentence, place[1].form != "name")
            )
            found.append(Candidate(source, mention.start, mention.end, fact.confidence, support=fact.evidence))
    return found
