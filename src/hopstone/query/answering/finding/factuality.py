"""Whether a candidate is given as so, by the status that was stored with its event, and whether that is asked for.

"Ada hoped to marry Tom" does not answer "Whom did Ada marry?". It does answer "Whom did Ada hope to marry?".
"""

import functools
import re

from hopstone.english import words
from hopstone.english.morphology import lemmas
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.grammar.statements import statement
from hopstone.query.answering.matching.lexicon import PARAPHRASE, likeness
from hopstone.query.answering.tables.terms import DENIAL
from hopstone.query.verification.claims import Claim
from hopstone.query.verification.weighing import Judgement
from hopstone.records.assertions import Factuality
from hopstone.store import Store
from hopstone.store.events import StoredEvent, governing

_HEARSAY = ("reported", "possible")  # an entailment model takes these for true
_PLAINLY = 0.9
_MARK = re.compile(r"""(?P<opens>(?<![\w.,;!?])["“‘'](?=\w))|["”]|(?<=[.,;!?])[’']""")


class Assessor:
    """For the candidates of one question."""

    def __init__(self, store: Store, question: Question) -> None:
        self._store, self._question, self._form = store, question, form(question)
        self._verbs = {word.lemma for word in question.words if word.is_content and word.tag.startswith("VB")}
        if self._form.verb is not None and question.words[self._form.verb].is_content:
            self._verbs.add(question.words[self._form.verb].lemma)

    def assess(self, candidate: Candidate) -> None:
        """Give it the status, source and time of its assertion, and withhold it if that is not what is asked for."""
        rows = [each.id for each in candidate.source.holding(*candidate.place)]
        events = [event for own in self._store.events.of(rows).values() for event in own]
        around, asked = governing(events, *candidate.place), self._asked_about(candidate, events)
        candidate.event = asked
        is_narrower = around and asked and asked.clause[0] <= around.start < asked.clause[1]
        deciding = around if not asked or (is_narrower and asked.status == "asserted") else asked
        if around and not asked and (own := self._of_the_named(candidate, around, events)):
            deciding = own
        elif around and not asked and self._is_beside_the_point(candidate, around):
            deciding = around._replace(status="reported" if around.status == "reported" else "asserted", time=None)
        if deciding and deciding is not asked and _has_its_negation(candidate, deciding):
            deciding = asked or deciding._replace(status="asserted")
        if assertion := candidate.fact or deciding:
            candidate.status, candidate.time = assertion.status, assertion.time
            known = self._store.graph.known(filter(None, [assertion.source]))
            candidate.speaker = next((each.entity for each in known.values()), None)
        is_content = not candidate.fact and deciding is not asked and self._is_content(candidate, asked)
        is_attributed = candidate.status == "reported" and (candidate.speaker is not None or _is_quoted(candidate))
        is_given = candidate.status == "asserted" or is_attributed
        candidate.is_withheld = not (is_given or is_content or self._allows(candidate.status))

    def _asked_about(self, candidate: Candidate, events: list[StoredEvent]) -> StoredEvent | None:
        """The event that has the question's own verb. Of several, the innermost around the answer, or the nearest."""

        def is_asked(event: StoredEvent) -> bool:
            said = set(lemmas(candidate.source.text(event.start, event.end)))
            return any(likeness(verb, word) >= PARAPHRASE for verb in self._verbs for word in said)

        own = list(filter(is_asked, events))
        nearest = min(own, key=lambda event: abs(event.start - candidate.place[0]), default=None)
        return governing(own, *candidate.place) or nearest

    def _of_the_named(self, candidate: Candidate, around: StoredEvent, events: list[StoredEvent]) -> StoredEvent | None:
        """A clause that describes the answer, if nothing else speaks of whom the question names.

        "Look for the heron, which Olive used as a signature" leaves no doubt about what she signed with.
        """
        ids, sentences = {id for name in self._question.names for id in name.ids}, candidate.sentences
        named = [each for each in candidate.source.mentions if each.entity in ids and each.sentence in sentences]
        own = governing(events, named[0].start, named[-1].end) if named else None
        return own if own and candidate.place[1] <= own.clause[0] and own.clause[1] <= around.clause[1] else None

    def _is_beside_the_point(self, candidate: Candidate, event: StoredEvent) -> bool:
        """ "She hoped to sail with Tom, captain of the Tern" leaves no doubt about who was captain of the Tern.

        The question asks about no action, nothing in it is like the event's word, and its noun is on the answer's side.
        """
        source, said = candidate.source, set(lemmas(candidate.source.text(event.start, event.end)))
        asked = {word.lemma for word in self._question.words if word.is_content}
        if not said or said <= words("auxiliary") or any(likeness(one, other) for one in asked for other in said):
            return False
        start, end = (event.end, event.clause[1]) if event.start < candidate.start else (event.clause[0], event.start)
        return not self._verbs - words("matching.light") and bool(asked & set(lemmas(source.text(start, end))))

    def _is_content(self, candidate: Candidate, asked: StoredEvent | None) -> bool:
        """Whether it is what was hoped, said or meant, and the question asks just that: "Why did she go?"."""
        if self._form.wh == "why" or (self._verbs & words("verb.saying") and candidate.speaker):
            return True
        is_inside = asked is not None and asked.clause[0] <= candidate.start < asked.clause[1]
        return is_inside and not self._verbs.isdisjoint(words("embedding.that", "embedding.to"))

    def _allows(self, status: Factuality) -> bool:
        """A question about what is denied takes a denial. One about what is not actual takes anything else."""
        return status in self._statuses or (status != "denied" and bool(self._statuses - {"asserted", "denied"}))

    @functools.cached_property
    def _statuses(self) -> set[Factuality]:
        return statuses(self._question)


def may_be_beside_the_point(candidate: Candidate) -> bool:
    """Whether it is withheld for the status of an event that the question does not name."""
    return candidate.is_withheld and not (candidate.event or candidate.fact) and candidate.status not in _HEARSAY


def reconsider(candidate: Candidate, judgement: Judgement) -> None:
    """ "He told her to try the Crown" leaves open where she went, but not which inn he recommended."""
    if judgement.entailment.entailed > _PLAINLY:
        candidate.status, candidate.time, candidate.is_withheld = "asserted", None, False


def statuses(question: Question) -> set[Factuality]:
    """Those that a question takes for granted.

    >>> sorted(statuses(Question("Whom did she hope to marry")))
    ['asserted', 'intended']
    """
    return {clause.status for clause in Claim(statement(question, "something" * bool(form(question).wh))).clauses}


def _has_its_negation(candidate: Candidate, event: StoredEvent) -> bool:
    """ "Because he could not row" is no denied answer: it says itself what is not so."""
    is_inside = candidate.start <= event.start < candidate.end
    return event.status == "denied" and is_inside and bool(DENIAL.search(candidate.text))


def _is_quoted(candidate: Candidate) -> bool:
    """Quoted words answer even if nothing says whose they are. A rumour does not."""
    passage = candidate.source.passage
    before, after = passage.text[: candidate.start - passage.start], passage.text[candidate.start - passage.start :]
    opened, closing = [*_MARK.finditer(before)][-1:], _MARK.search(after)
    return bool(opened[0]["opens"] if opened else closing and not closing["opens"])
