"""Plans for questions that set things side by side. Each thing is asked about alone, and the answers are compared."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from hopstone.english import classes
from hopstone.english.morphology import inflected
from hopstone.query.answering.grammar.form import BE, RELATIVE, form, kind_of
from hopstone.query.answering.grammar.periods import when
from hopstone.query.answering.grammar.question import Part, Phrase, Question, Word, spelt
from hopstone.query.answering.planning.intervals import date_of, lifetime, origin
from hopstone.query.answering.planning.noun_phrases import Options, asking_for, closing, name_in, options, without
from hopstone.query.answering.planning.plan import (
    Aggregate,
    Compare,
    Each,
    Every,
    Filter,
    Given,
    Lookup,
    Order,
    Plan,
    Same,
    Sense,
    Verify,
    either,
)

if TYPE_CHECKING:
    from hopstone.query.answering.planning.planner import Planner

_VAGUE = ("be", "have", "come", "happen", "occur", "exist", "take", "place", "out", "one", "other")
_SINGULAR = {"are": "is", "were": "was", "do": "does", "have": "has"}
_AMONG = ("of", "between", "among", "out")
_ALIKE = ("in common", "both", "share", "shared")
_COMMONEST = ("most common", "most frequent", "most usual", "commonest")


@dataclass(frozen=True)
class Scale:
    """What things are compared by. "Who paid the highest rent" has the `predicate` "paid" and the `nouns` "rent".

    If the things are not the subject, `opening` has the auxiliary and the subject: "Which | did Ada | visit first".
    If what counts is each one's director or father, that is the `role`.
    """

    word: Word
    predicate: Phrase
    nouns: Phrase
    opening: Phrase = ()
    role: Phrase = ()

    @classmethod
    def of(cls, row: Phrase) -> "Scale | None":
        """From the words that follow the wh-phrase, or those of a polar question without its subject."""
        degrees = [at for at, word in enumerate(row) if word.lower in classes("comparing")]
        if not degrees:
            return None
        at = next((at for at in degrees if row[at].lower not in ("more", "most")), degrees[0])
        nouns = row[at + 1 : closing(row, at + 1)]
        rest = tuple(word for i, word in enumerate(row) if i not in degrees and not at < i <= at + len(nouns))
        rest = without(rest, "than the other", "than", "of the two", "of the three")
        rest = rest[: -1 if rest and rest[-1].tag == "DT" else None]
        owned = next((i for i, word in enumerate(rest) if kind_of(word) == "person" and _is_owned(rest, i)), None)
        if owned is not None:
            predicate = tuple(word for word in rest[owned + 1 :] if word.lower not in RELATIVE)
            return cls(row[at], predicate, nouns, role=rest[owned : owned + 1])
        if nouns and kind_of(nouns[-1]) == "person" and not nouns[-1].is_plural and rest and rest[0].lemma == "have":
            return cls(row[at], (), (), role=nouns)
        subject = closing(rest, 1) if rest and rest[0].is_auxiliary else 0
        return (
            cls(row[at], rest[subject:], nouns, rest[:subject])
            if 1 < subject < len(rest)
            else cls(row[at], rest, nouns)
        )

    @property
    def sense(self) -> Sense:
        sense = classes("comparing")[self.word.lower]
        return cast(Sense, {"older": "more", "younger": "less"}.get(sense, sense) if self._is_lifetime else sense)

    @property
    def _is_lifetime(self) -> bool:
        stems, sense = {word.lemma for word in (*self.predicate, *self.nouns)}, classes("comparing")[self.word.lower]
        is_long = bool(stems & {"live", "life", "lifespan"}) and not any(word.name for word in self.predicate)
        return (is_long and sense not in ("earlier", "later")) or (sense in ("older", "younger") and "die" in stems)

    def key(self, planner: "Planner", phrase: Phrase) -> Plan:
        """The plan that measures one thing."""
        subject = Question("the", *self.role, "of", *phrase).words if self.role else phrase
        is_vague = all(word.lemma in _VAGUE or not (word.is_content or word.name) for word in self.predicate)
        if self._is_lifetime:
            return lifetime(planner, subject)
        if self.sense in ("older", "younger"):
            return either(origin(planner, subject), None if self.role else Lookup(Question("how old was", *subject)))
        if self.sense in ("earlier", "later"):
            return date_of(planner, subject) if is_vague else planner.plan(self.asking(["when"], subject))
        if self.nouns and self.nouns[-1].is_plural:
            return planner.plan(self.asking(["how many", *self.nouns], subject))
        if self.nouns:
            return planner.plan(Question("what was the", *self.nouns, "of", *subject))
        degree = "much" if self.word.lower in ("more", "most", "less", "least") else self.word.lemma
        return planner.plan(self.asking(["how", degree], subject))

    def asking(self, wh: list[Part], subject: Phrase) -> Question:
        if self.opening:
            at = len(self.predicate) if self.predicate[-1].tag in ("IN", "TO") else 1
            return Question(*wh, *self.opening, *self.predicate[:at], *subject, *self.predicate[at:])
        if not self.predicate or self.predicate[0].lower == "born":
            return Question(*wh, "was", *subject, *self.predicate)
        verb, *rest = self.predicate
        if verb.is_auxiliary and (verb.lemma != "have" or (rest and rest[0].may_be_participle)):
            return Question(*wh, _SINGULAR.get(verb.lower, verb), *subject, *rest)
        return Question(*wh, "did", *subject, verb.lemma, *rest)


def _is_owned(row: Phrase, at: int) -> bool:
    """The director in "has the director who died", "whose director died" and "'s director died"."""
    before = [word for word in row[:at] if word.tag != "DT"]
    return len(before) == 1 and (before[0].lemma in ("have", "whose", "with") or before[0].tag == "POS")


def compare(planner: "Planner", question: Question) -> Plan | None:
    """Who came to Kansas first, Ada or Tom? Of Ada and Tom, who is older? Did Ada die before Tom?"""
    found = options(question, "or") or options(question, "and")
    is_among = found and found.before and found.before[-1].lower in _AMONG
    if not found or not (question.has("or") or is_among):
        return _than(planner, question)
    before = tuple(word for word in found.before if not (is_among and word.lower in _AMONG))
    scale = Scale.of(_after_wh(Options((), before, found.after).rest))
    if scale is None:
        return None
    keys = tuple(scale.key(planner, phrase) for phrase in found.phrases)
    return Compare(question, scale.sense, keys, tuple(map(spelt, found.phrases)))


def _after_wh(row: Phrase) -> Phrase:
    """ "Which film | was made first", "Which film | whose director died first"."""
    if not row or row[0].is_auxiliary:
        return row
    at = next((i for i, word in enumerate(row) if word.lower in ("who", "which", "what", "whose")), 0)
    if row[at].lower == "whose":
        return row[at:]
    rest = (i for i in range(at + 1, len(row)) if not (row[i].tag.startswith(("NN", "JJ", "DT", "CD", "IN"))))
    return row[next(rest, len(row)) :] if row[at].lower != "who" else row[at + 1 :]


def _than(planner: "Planner", question: Question) -> Plan | None:
    row, link = question.words, question.find("than", "before", "after", start=2)
    if not form(question).is_polar or link is None or link + 1 == len(row):
        return None
    end = min(closing(row, 1), form(question).verb or link)
    subject, other, dated = row[1:end], row[link + 1 :], when(question)
    if not subject or not (scale := Scale.of((row[0], *row[end : link + 1]))):
        return None
    if dated and dated.start == link:
        second: Plan = Given((other,))
    else:
        is_peer = other[-1].name and closing(other, 0) == len(other)
        if not is_peer and row[link].lower == "than":
            return None
        second = scale.key(planner, other) if is_peer else date_of(planner, other, subject)
    return either(Compare(question, scale.sense, (scale.key(planner, subject), second)), Verify(question))


def order(planner: "Planner", question: Question) -> Plan | None:
    """Who was the oldest? Who came to Kansas first? What was the commonest trade? When did Ada last write?

    A sentence may say it outright. But unless it has the word "first", one who came to Kansas need not be the first.
    """
    row = question.words
    at = next((i for i, w in enumerate(row) if w.lower in classes("comparing") and w.lower.endswith("st")), None)
    if not (worked_out := _ordered(planner, question, at)):
        return None
    is_simple = at is not None and form(question).kind != "date" and not planner.has_inner_step(question)
    return either(Lookup(question, row[at:][:1]) if is_simple else planner.stepwise(question), worked_out)


def _ordered(planner: "Planner", question: Question, at: int | None) -> Plan | None:
    row, shape = question.words, form(question)
    if len(common := without(row, *_COMMONEST)) < len(row):
        return Aggregate(question, "commonest", Every(Question(*common)))
    if at is None or at < shape.end or shape.start or shape.wh not in ("who", "whom", "which", "what", "when"):
        return None
    plain = Question(*(word for i, word in enumerate(row) if i != at and not (i == at - 1 and word.tag == "DT")))
    sense = cast(Sense, classes("comparing")[row[at].lower])
    if row[at].lower == "most" and at + 1 < len(row) and row[at + 1].is_plural:
        return Aggregate(question, "commonest", Every(plain))
    is_copular = at == shape.end + 2 and row[shape.end].lower in BE and row[at - 1].tag == "DT"
    is_object = at - 2 == shape.verb and row[at - 1].tag == "DT" and sense in ("more", "less")  # paid the most rent
    is_adverb = at + 1 == len(row) or (at + 1 == shape.verb and row[at - 1].tag != "DT")  # not "did the eldest go"
    is_dated = shape.kind == "date" and shape.verb is None and len(row) <= at + 4  # her last letter to Tom
    if not (is_dated or is_object or is_adverb or (is_copular and shape.kind != "date")):
        return None
    if shape.kind == "date" or (is_copular and shape.wh == "what" and sense in ("more", "less")):
        return Order(question, sense, Every(plain), planner.slot(), None)
    if is_copular and sense in ("earlier", "later") and not any(w.tag.startswith("VB") for w in row[at + 1 :]):
        return Order(question, sense, Every(plain), planner.slot(), None)  # the first chairman
    if is_copular:
        items, predicate = _members(row[: shape.end], row[at + 1 :])
        scale: Scale | None = Scale(row[at], predicate, ())
    else:
        items, scale = Every(plain), Scale.of(row[shape.end :])
    slot = planner.slot()
    return Order(question, scale.sense, items, slot, scale.key(planner, Question(slot).words)) if scale else None


def _members(wh: Phrase, rest: Phrase) -> tuple[Plan, Phrase]:
    """The things that follow "Who was the first", and what is said of them: "prisoner to escape", "of Ada's sons"."""
    if rest[1:] and rest[0].lower in _AMONG:
        return Every(asking_for(rest[1:])), ()
    end = next((at for at, word in enumerate(rest) if not (word.is_noun or word.tag == "JJ")), len(rest))
    said: list[Part] = list(rest[end:])
    if len(said) > 1 and rest[end].tag == "TO":
        said = ["was" if rest[end + 1].lower == "be" else inflected(rest[end + 1].text, "VBD"), *rest[end + 2 :]]
    else:
        said = said[1:] if said and rest[end].lower in RELATIVE else ["was", *said]
    asked = Question(*(["which", *rest[:end]] if end else wh), *said)
    return Every(asked), asked.words[end + 1 if end else len(wh) :]


def choose(planner: "Planner", question: Question) -> Plan | None:
    """Was Ada born in Leeds or Hull? Who was a baker, Ada or Tom?"""
    found, slot = options(question, "or"), planner.slot()
    if not found:
        return None
    if form(question).is_polar:
        condition = Question(*found.before, slot, *found.after)
    elif found.is_apart and (predicate := _after_wh(found.rest)):
        condition = Scale(predicate[0], predicate, ()).asking([], Question(slot).words)
    else:
        return None
    chosen = Filter(question, Given(found.phrases), slot, planner.stepwise(condition))
    return either(chosen, Verify(question) if form(question).is_polar else Lookup(question))


def share(planner: "Planner", question: Question) -> Plan | None:
    """Which school did Ada and Tom both attend? What do Ada and Tom have in common?"""
    found = options(question, "and")
    if not found or form(question).is_polar or len(without(question.words, *_ALIKE)) == len(question.words):
        return None
    before, after = (without(each, *_ALIKE) for each in (found.before, found.after))
    parts = [_alone(before, phrase, after) for phrase in found.phrases]
    if not any(word.is_content for word in (*before, *after)):
        parts = [Question("what was", *phrase) for phrase in found.phrases]
    return either(Same(question, tuple(map(planner.plan, parts))), Lookup(question))


def of_each(planner: "Planner", question: Question) -> Plan | None:
    """Were Ada and Tom both bakers? Are they from the same town? Has Ada the same trade as Tom?"""
    row, found = question.words, options(question, "and")
    same, link = question.find("same"), question.find("as")
    if same and link and same < link < len(row) - 1 and (end := closing(row, 1)) < same:
        found = Options((row[1:end], row[link + 1 :]), row[:1], row[end:link])
    if not found or not all(map(name_in, found.phrases)):
        return None
    auxiliary, *labels = without(found.before, "both", ",")
    role = labels[: next((at + 1 for at, word in enumerate(labels) if word.lower == "of"), 0)]
    subjects: list[tuple[Part, ...]] = [(*(word.singular for word in role), *phrase) for phrase in found.phrases]
    rest, singular = without(found.after, "both", ","), _SINGULAR.get(auxiliary.lower, auxiliary.text)
    if (at := next((i for i, word in enumerate(rest) if word.lower == "same"), None)) is not None:
        said = ["have" if word.lower == "share" else word for word in rest[:at] if word.tag != "DT"]
        parts = (Question("which", *rest[at + 1 :], singular, *subject, *said) for subject in subjects)
        return either(Same(question, tuple(map(planner.plan, parts))), Verify(question))
    if not question.has("both"):
        return None
    is_class = auxiliary.lower in BE and rest and rest[-1].is_plural and closing(rest, 0) == len(rest)
    predicate: list[Part] = ["a", *rest[:-1], rest[-1].singular] if is_class else list(rest)
    return Each(question, tuple(planner.stepwise(Question(singular, *each, *predicate)) for each in subjects))


def _alone(before: Phrase, phrase: Phrase, after: Phrase) -> Question:
    singular = [_SINGULAR.get(word.lower, word) for word in before]
    rest = [_SINGULAR.get(word.lower, word) if at == 0 and not before else word for at, word in enumerate(after)]
    has_verb = any(word.tag.startswith("VB") for word in after) or not any(word.lemma == "do" for word in before)
    return Question(*singular, *phrase, *rest, "" if has_verb else "have")
