"""Whether the graph of some evidence holds a known answer to a question.

Graciotti, Presutti and Tripodi (2024, section 4.1.2) had people judge this. Here it takes one subgraph with the
entity, the predicate and the answer in their right roles, which still gives the answer when it is put into English.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hopstone.amr import codec
from hopstone.amr.parser import join
from hopstone.amr.verbalize import verbalize
from hopstone.english import words
from hopstone.english.morphology import lemma, stem
from hopstone.english.names import fold, split_qualifier
from hopstone.english.numbers import CARDINALS
from hopstone.lab.answering.texts import Text
from hopstone.query.answering.finding.factuality import statuses
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.matching.alignment import FOUND, Alignment
from hopstone.query.answering.matching.kinds import PRONOUNS
from hopstone.query.answering.matching.lexicon import PARAPHRASE, SAME_ROOT, likeness
from hopstone.query.answering.matching.objections import has_rival, is_other_event, is_swapped, skips_a_step
from hopstone.query.answering.matching.patterns import Name, looks_personal, understand
from hopstone.query.answering.matching.scoring import chances
from hopstone.query.answering.matching.subgraphs import subgraph
from hopstone.store.events import governing

FAILURES = ("entity", "type", "predicate", "answer", "roles", "polarity", "verbalization")
_CIRCUMSTANCES = {"time", "location", "manner", "duration"}  # no role for a person
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is)\b")
_NUMERAL = re.compile(r"\d+|[ivx]{1,4}")
_STEM = 6  # letters: the verbaliser says "harmonization" for "harmony"
_FARTHEST = 4  # edges from the answer to the entity or the predicate
_BY_PARAPHRASE = 0.2  # the chance at which the scorer vouches for a predicate that is worded otherwise
_OUTRANKED = 0.1  # an answer with this share of another node's chance does not have the asked role


@dataclass(frozen=True)
class Verdict:
    """`failures` are among `FAILURES`. `graph` is the evidence's and `subgraph` the answering part, both as PENMAN."""

    failures: tuple[str, ...]
    graph: str | None
    subgraph: str | None = None
    verbalization: str | None = None

    @property
    def is_answerable(self) -> bool:
        return not self.failures


def judge(question: str, answer: str, entity: str, evidence: str) -> Verdict:
    """`entity` is the title of the page that the `evidence` comes from, so "she" may stand for it."""
    title = split_qualifier(entity.replace("_", " "))[0]
    if not fold(evidence):
        return Verdict(("entity", "predicate", "answer"), None)
    verdict = _judge(question, answer, title, evidence)
    if "entity" in verdict.failures and (pronoun := _PRONOUN.search(evidence)) and title:
        name = f"{title}'s" if pronoun[0].lower() == "his" else title  # cut off from its page, it was misread
        return _judge(question, answer, title, evidence[: pronoun.start()] + name + evidence[pronoun.end() :])
    return verdict


def _judge(question: str, answer: str, title: str, evidence: str) -> Verdict:
    text = Text(evidence, title or None)
    graph = codec.encode(join(text.graphs))
    understood = understand(question, list(_named(question, title, text)))
    if understood is None:
        return Verdict(("predicate",), graph)
    granted = {"asserted", "reported", *statuses(Question(question))}
    attempts: list[Verdict] = []
    for (at, meaning), events in zip(text.meanings, text.events(), strict=True):
        spans = (meaning.span(node.first, node.last) if node.is_said else (0, 0) for node in meaning.nodes)
        around = (governing(events, at + start, at + end) for start, end in spans)
        unreal = {index for index, event in enumerate(around) if event and event.status not in granted}
        attempts += _attempts(Alignment(understood, meaning), answer, graph, unreal)
    return min(attempts, key=lambda attempt: (len(attempt.failures), attempt.subgraph is None))


def _attempts(alignment: Alignment, answer: str, graph: str, unreal: set[int]) -> Iterator[Verdict]:
    """A verdict for each node that bears the answer, the likeliest first. `unreal` nodes are not given as so."""
    wanted = _telling(answer) - alignment.question.words or _telling(answer)
    bearers = {i for i, node in enumerate(alignment.meaning.nodes) if node.is_said and _share(wanted, node.words)}
    if alignment.question.hole is None:
        yield _polar(alignment, fold(answer)[:1] != ["no"], graph, unreal)
        return
    chance = chances(alignment)
    holders = [
        index for index, place in alignment.answers.items() if any(_is_within(alignment, b, place) for b in bearers)
    ]
    if not holders:
        anywhere = int(alignment.worth.sum(axis=0).argmax())
        yield Verdict((*_entity_failures(alignment, anywhere), *_lacks_predicate(alignment, anywhere), "answer"), graph)
    own = sum(chance[index] for index in holders)
    other = max((each for index, each in chance.items() if index not in holders), default=0.0)
    for index in sorted(holders, key=lambda index: (index not in bearers, -chance[index]))[:2]:
        if index not in bearers and not bearers.isdisjoint(holders):
            break
        failures = [*_entity_failures(alignment, index)]
        is_vouched_for = own >= _BY_PARAPHRASE and not is_other_event(alignment, index)
        failures += () if is_vouched_for else _lacks_predicate(alignment, index)
        failures += ["roles"] * bool(own < _OUTRANKED * other or _is_misplaced(alignment, index))
        failures += ["polarity"] * (index in unreal)
        part = subgraph(alignment, index, *alignment.answers[index], also=bearers)
        said = verbalize(part)
        failures += ["verbalization"] * (not _gives(wanted, _telling(said)))
        yield Verdict(tuple(failures), graph, part, said)


def _polar(alignment: Alignment, is_yes: bool, graph: str, unreal: set[int]) -> Verdict:
    """With no hole to fill, the whole of the question's graph must be there, affirmed or denied."""
    centre = int((alignment.weights @ alignment.worth).argmax())
    missing = [
        term
        for term, fit in zip(alignment.question.terms, alignment.fit[:, centre], strict=True)
        if fit < (PARAPHRASE if term.is_name else FOUND)
    ]
    failures = [*_entity_failures(alignment, centre)]
    failures += ["predicate"] * any(term.weight >= 1 and not term.name for term in missing)
    failures += ["roles"] * has_rival(alignment, centre)
    failures += ["polarity"] * ((centre in unreal) == is_yes)
    node = alignment.meaning.nodes[centre]
    part = subgraph(alignment, centre, node.first, node.last)
    return Verdict(tuple(failures), graph, part, verbalize(part))


def _entity_failures(alignment: Alignment, answer: int) -> Iterator[str]:
    placed = alignment.placed(answer)
    for term in alignment.question.terms:
        if term.name and term.node not in placed:
            yield "entity"
        elif term.name and term.name.type == "person":
            concepts = alignment.meaning.nodes[placed[term.node]].concepts
            yield from ["type"] * (not {"person", *PRONOUNS} & {*concepts})


def _lacks_predicate(alignment: Alignment, answer: int) -> tuple[str, ...]:
    """The question's own predicate must be there; if that is only "have" or "be", then half of its other words."""
    rows = zip(alignment.question.terms, alignment.fit[:, answer], strict=True)
    plain = [
        (term, bool(fit >= FOUND)) for term, fit in rows if not term.is_name and term.weight >= FOUND and term.distance
    ]
    nearest = [is_found for term, is_found in plain if term.distance == 1 and term.weight >= 1]
    found = nearest or [is_found for _, is_found in plain]
    return ("predicate",) * (2 * sum(found) < len(found) or not alignment.placed(answer))


def _is_misplaced(alignment: Alignment, answer: int) -> bool:
    placed, distances = alignment.placed(answer), alignment.meaning.distances[answer]
    main = [placed[t.node] for t in alignment.question.terms if t.node in placed and (t.name or t.distance == 1)]
    is_far = any(distances[node] > _FARTHEST for node in main)
    people = [
        placed[t.node] for t in alignment.question.terms if t.node in placed and t.name and t.name.type == "person"
    ]
    is_adrift = any({edge.role for edge in alignment.meaning.touching(node)} <= _CIRCUMSTANCES for node in people)
    objections = (is_swapped, has_rival, skips_a_step, is_other_event)
    return is_far or is_adrift or any(objection(alignment, answer) for objection in objections)


def _is_within(alignment: Alignment, index: int, place: tuple[int, int]) -> bool:
    return place[0] <= alignment.meaning.nodes[index].first <= place[1]


def _named(question: str, title: str, text: Text) -> Iterator[Name]:
    """The entity as the question names it: the run of capitals that has most of the title, or else the first."""
    runs = [
        run[0]
        for run in re.finditer(r"[^\W\da-z]\w*(?:(?:[ -]|\. |, | (?:d[aei]|of|v[oa]n) )[^\W\da-z]\w*)*", question)
    ]
    runs = [re.sub(r"^\w+ ", "", run) if fold(run)[0] in words("function") else run for run in runs]
    runs = [run for run in runs if _telling(run) - words("honorific")]
    whole = re.search(re.escape(title), question, re.IGNORECASE) if title else None
    written = whole[0] if whole else max(runs, key=lambda run: _share(_telling(title), _telling(run)), default=None)
    if written:
        ids = {id for id in text.types if _share(_telling(id), _telling(f"{title} {written}")) == 1}
        is_person = looks_personal(f"{title} {written}")
        is_person |= any(text.types[id] == "person" for id in ids) or bool({"he", "she"} & set(fold(text.source)))
        yield Name(written, ids, "person" if is_person else "thing")


def _telling(text: str) -> set[str]:
    return {word for word in fold(text) if word not in words("function") or word == "one"}


def _gives(wanted: set[str], said: set[str]) -> bool:
    """Half of the answer's words, and all of its numerals: James V is not James VI."""
    numerals = {word for word in wanted if _NUMERAL.fullmatch(word)}
    return _share(wanted, said) >= 0.5 and (not numerals or _share(numerals, said) == 1)


def _share(wanted: set[str], said: Iterable[str]) -> float:
    """How many of some words are among others, in any form."""
    forms = {_plain(word) for word in said}
    return sum(any(likeness(_plain(word), form) >= SAME_ROOT for form in forms) for word in wanted) / max(
        len(wanted), 1
    )


def _plain(word: str) -> str:
    return stem(str(CARDINALS.get(word, lemma(word))), _STEM)
