"""Building a question's plan. The learned model ranks the operators, and the first whose parts are there is taken."""

import itertools
from collections.abc import Callable

from hopstone.english import labels, words
from hopstone.query.answering.grammar.form import BE, form
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.periods import when
from hopstone.query.answering.grammar.question import Phrase, Question
from hopstone.query.answering.grammar.statements import affirmed, conjoined
from hopstone.query.answering.planning import comparisons, intervals
from hopstone.query.answering.planning.decomposition import inner_steps, operators
from hopstone.query.answering.planning.noun_phrases import asking_for, head_of, picks_out, split, without
from hopstone.query.answering.planning.plan import (
    Aggregate,
    Besides,
    Chain,
    During,
    Each,
    Every,
    Given,
    Lookup,
    Plan,
    Verify,
    either,
)
from hopstone.query.answering.values import units

_PLAUSIBLE = 0.01  # the probability from which an operator is tried
_WORTH_TRYING = 0.1  # the same for an inner step
_DEEPEST = 4  # questions within questions
_INVOLVED = 7  # content words and names, from which a question may need two passages
_TOTALS = ("in all", "in total", "all together", "altogether", "total", "combined", "total of the", "sum of the")
_MEANS = ("on average", "average", "mean")


class Planner:
    """Plans one question, and the smaller ones that it is made of."""

    def __init__(self) -> None:
        self._slots = itertools.count(1)
        self._depth = 0

    def slot(self) -> Named:
        return Named.slot(next(self._slots))

    def plan(self, question: Question) -> Plan:
        if self._depth >= _DEEPEST:
            return Verify(question) if form(question).is_polar else Lookup(question)
        self._depth += 1
        built = self._by_operator(question)
        self._depth -= 1
        return built

    def _by_operator(self, question: Question) -> Plan:
        if parts := conjoined(question):
            return Each(question, tuple(map(self.plan, parts)))
        builders: dict[str, Callable[[Planner, Question], Plan | None]] = {
            "sum": Planner._sum,
            "interval": intervals.interval,
            "compare": comparisons.compare,
            "choose": comparisons.choose,
            "share": comparisons.share,
        }
        plausible = (name for name, chance in operators(question) if chance >= _PLAUSIBLE and name in builders)
        if built := next(filter(None, (builders[name](self, question) for name in plausible)), None):
            return built
        if form(question).is_polar:
            return comparisons.of_each(self, question) or self.stepwise(question)
        question = _unclefted(question)
        if special := self._relative(question) or comparisons.order(self, question):
            return special
        return either(self.stepwise(question), self._count(question))

    def stepwise(self, question: Question) -> Plan:
        """Through each span that may be an inner step, or else as a whole; whichever is likelier first."""
        chances = dict(inner_steps(question))
        chosen = [span for span, chance in chances.items() if span and chance >= _WORTH_TRYING]
        chosen = [span for span in chosen if not _is_asked_for(question, span.start)][: 2 if self._depth == 1 else 1]
        description = question.words[slice(*chosen[0])] if chosen else ()
        if description and chances[None] > 1 / 2 and not picks_out(description):
            description = ()
        chains = [self._chain(question, *span) for span in chosen]
        whole = _whole(question, description)
        return either(*chains, whole) if description else either(whole, *chains)

    def has_inner_step(self, question: Question) -> bool:
        return inner_steps(question)[0][0] is not None

    def _chain(self, question: Question, start: int, end: int) -> Plan:
        slot = self.slot()
        inner, outer = split(question, start, end, slot)
        return Chain(self.plan(inner), slot, self.plan(outer))

    def _count(self, question: Question) -> Plan | None:
        """ "How many had typhus?" counts the answers to "Who had typhus?"."""
        row, shape = without(question.words, *_TOTALS), form(question)
        lower = [word.lower for word in row]
        if shape.noun and shape.noun.lower in units():
            return None
        if shape.wh == "how many":
            at = lower.index("many") + 1
            rest = row[at + 2 :] if lower[at : at + 2] in (["of", "the"], ["of", "them"]) else row[at:]
            wh = "when" if lower[at : at + 1] == ["times"] else "which" if shape.noun else "who"
            asked = Question(*row[: at - 2], wh, *rest[wh == "when" :])
        elif shape.wh == "how often":
            asked = Question("when", *row[shape.end :])
        else:
            return None
        return Aggregate(question, "count", Every(asked))

    def _sum(self, question: Question) -> Plan | None:
        """ "How much did Ada pay in all?" adds up the answers to "How much did Ada pay?", unless a total is given."""
        row = without(question.words, *_TOTALS, *_MEANS)
        shape = form(question)
        is_asked = shape.wh.startswith("how") or question.words[:4] != row[:4] or question.words[-1] not in row
        if len(row) == len(question.words) or shape.is_polar or not is_asked:
            return None
        is_mean = len(without(question.words, *_MEANS)) < len(question.words)
        total = Aggregate(question, "mean" if is_mean else "sum", Every(Question(*row)))
        return either(total, self.stepwise(question), self._count(question))

    def _relative(self, question: Question) -> Plan | None:
        """ "Who was Ada's grandfather?" goes through her father or her mother, unless a sentence says it outright."""
        row = question.words
        said = " ".join(word.lower for word in row[2:] if word.is_content)
        if len(question.names) != 1 or said not in labels("way") or row[0].lower != "who" or row[1].lower not in BE:
            return None
        owner = question.names[0]
        ways = either(*(self._along(owner, way.split("_")) for way in sorted(words(f"way.{said}"))))
        itself = Given((tuple(word for word in row if word.name),))
        other = Lookup(_kin(said.removeprefix("step"), owner)) if said.startswith("step") else itself
        return either(Besides(ways, other), Lookup(question, row[2:]))

    def _along(self, owner: Named, roles: list[str]) -> Plan:
        if len(roles) == 1:
            return Lookup(_kin(roles[0], owner))
        slot = self.slot()
        return Chain(Lookup(_kin(roles[0], owner)), slot, self._along(slot, roles[1:]))


def _unclefted(question: Question) -> Question:
    """ "What are the ships that sank?" is "Which ships sank?"."""
    shape, phrase = form(question), question.words[2:]
    is_cleft = shape.auxiliary == 1 and shape.verb is None and shape.noun and shape.noun.is_plural and phrase
    if not is_cleft or shape.wh not in ("who", "what", "which") or phrase[head_of(phrase)] is not shape.noun:
        return question
    asked = asking_for(phrase)
    return asked if asked.words[0].lower == "which" else question


def _is_asked_for(question: Question, start: int) -> bool:
    """No step finds the agent in "Who became Ada's agent?", or in "Where is Tom, who was Ada's agent?".

    Nor does one find the sons in "Which of her sons died?".
    """
    before = [word.lemma or "@" for word in question.words[:start]]
    is_aside = "@ , who be" in " ".join(before) and before[::-1].index(",") > before[::-1].index("who")
    return is_aside or before[-2:] in (["who", "become"], ["which", "of"], ["who", "of"], ["many", "of"])


def _kin(role: str, owner: Named) -> Question:
    return Question(f"who was the {role} of", owner)


def _whole(question: Question, description: Phrase) -> Plan:
    row, shape = question.words, form(question)
    if shape.is_polar:
        return Verify(question)
    is_involved = sum(word.is_content or bool(word.name) for word in row) >= _INVOLVED or shape.start > 1
    is_several = (shape.noun and shape.noun.is_plural) or affirmed(question)
    if is_several and shape.wh in ("who", "what", "which") and not description:
        may_be_one = is_involved or affirmed(question)
        return either(Every(question), Lookup(question, linked=is_involved) if may_be_one else None)
    dated = when(question)
    if not dated or description or dated.preposition == "of" or (dated.start and dated.end < len(row)):
        return Lookup(question, description, is_involved or bool(description))
    undated = Question(*row[: dated.start], *row[dated.end + (dated.end < len(row) and row[dated.end].text == ",") :])
    ways = Lookup(question, linked=is_involved, period=dated.period), During(dated.period, undated)
    return either(*(ways if shape.verb is not None else reversed(ways)))
