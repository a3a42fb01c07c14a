"""The answers to one simple question, likeliest first, after no more work than it takes to be sure."""

from hopstone.query.answering.finding.calibration import Calibrator, calibrators
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.cascade import Cascade, Mode
from hopstone.query.answering.grammar.question import Question
from hopstone.query.search.index import Index
from hopstone.store import Store

__all__ = ["LEAST", "Finder", "Mode"]

LEAST = 0.4  # the probability below which `ask` abstains
_UNREAD = 0.7  # how much of a graph's probability held, in training, for matches that the readers did not bear out
_REFUTED = 0.9  # too rare a case for the calibrator to learn


class Finder:
    """Within the scope of its index."""

    def __init__(self, store: Store, index: Index, mode: Mode) -> None:
        self._store, self._index, self._mode = store, index, mode
        self._found: dict[object, list[Candidate]] = {}

    def find(self, question: Question, *, every: bool = False, linked: bool = False) -> list[Candidate]:
        """One candidate for each answer. For `every` answer more is read. A `linked` passage is read after another."""
        return [each for each in self._rated(question, every, linked) if not each.is_withheld]

    def withheld(self, question: Question, *, every: bool = False) -> list[Candidate]:
        """What would answer if the documents gave it as so: denials first. The rest is doubted or passed on."""
        found = (each for each in self._rated(question, every, False) if each.is_withheld)
        return sorted(
            (each for each in found if each.probability >= LEAST / 2), key=lambda each: each.status != "denied"
        )

    def _rated(self, question: Question, every: bool, linked: bool) -> list[Candidate]:
        key = question.words, every, linked
        if key not in self._found:
            for stage, found in Cascade(self._store, self._index, question, every, linked).stages(self._mode):
                calibrator = calibrators()[stage]
                for each in found:
                    each.probability = _probability(calibrator, each)
                self._found[key] = sorted(found, key=lambda each: -each.probability)
                if _settles(calibrator, next((each for each in self._found[key] if not each.is_withheld), None)):
                    break
        return self._found[key]


def _probability(calibrator: Calibrator, candidate: Candidate) -> float:
    """The user has the last word, and after her the verifier. What is withheld anyway is contradicted as a rule."""
    if candidate.is_vouched_for:
        return 1.0
    is_refuted = candidate.signals["contradicted"] > _REFUTED and not candidate.is_withheld
    matched = calibrators()["graphs"].probability(candidate.signals) * _UNREAD if candidate.match else 0.0
    return 0.0 if is_refuted else max(calibrator.probability(candidate.signals), matched)


def _settles(calibrator: Calibrator, best: Candidate | None) -> bool:
    """An answer that the small reader itself doubts is always read again."""
    if best is None or best.probability < calibrator.hopeless:
        return calibrator.hopeless > 0
    return best.probability >= calibrator.sure and bool(best.fact or any(r.margin > 0 for r in best.readings.values()))
