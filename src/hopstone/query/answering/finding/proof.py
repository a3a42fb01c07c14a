"""Which sentences prove an answer. A reader that is shown a passage may point into one and have learnt from another.

Asked who founded the press, it points at the name in "Ada Vane was an engraver. In 1874 she founded the press."
"""

from hopstone.english.morphology import content_lemmas
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.constraints import is_bare
from hopstone.query.answering.finding.signals import coverage
from hopstone.query.answering.grammar.question import Question
from hopstone.store.graph import Occurrence

_CLEARLY = 0.7  # words of the question, by which another sentence must have more than the candidate's own


def anaphor(question: Question, candidate: Candidate) -> Occurrence | None:
    """A mention of the answer in a sentence that has more of the question than the answer's own."""
    if candidate.fact or candidate.match or len(candidate.entities) != 1 or not is_bare(candidate):
        return None
    own = [each for each in candidate.excerpt.mentions if each.entity == candidate.entities[0].entity.id]
    return next((each for row in _fuller(question, candidate) for each in own if each.sentence == row), None)


def context(question: Question, candidate: Candidate, is_loose: bool) -> tuple[int, ...]:
    """The sentence that has more of the question. Failing that, the one before, if the candidate's own `is_loose`."""
    own = candidate.excerpt.around(candidate.start, candidate.end)
    before = [each.id for each in own.widened().sentences if each.start < own.start and is_loose]
    return tuple([*_fuller(question, candidate), *before][:1])


def _fuller(question: Question, candidate: Candidate) -> list[int]:
    """The rows of the passage's sentences that have clearly more of the question's words, the fullest first."""
    asked = content_lemmas(" ".join(word.lower for word in question.words if word.is_content))
    source, own = candidate.source, candidate.excerpt.around(candidate.start, candidate.end)
    held = {each.id: sum(coverage(asked, source.text(each.start, each.end))) for each in candidate.excerpt.sentences}
    least = sum(coverage(asked, source.text(own.start, own.end))) + _CLEARLY
    return sorted((row for row in held if held[row] >= least), key=lambda row: -held[row])
