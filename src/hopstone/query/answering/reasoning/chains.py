"""Questions that reach their subject through a go-between, who is identified first."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hopstone.english import labels, words
from hopstone.english.names import fold
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.finding.finder import LEAST, Finder
from hopstone.query.answering.finding.signals import ALIKE, coverage
from hopstone.query.answering.grammar.descriptions import Description, descriptions, is_wanted
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import frame
from hopstone.query.answering.grammar.naming import Named
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.reasoning.results import Result, Solver
from hopstone.query.answering.reasoning.simple import best_of, contested

_UNCLES = ("uncle", "aunt", "nephew", "niece")
_TRIED = 3  # descriptions
_LEAST_GO_BETWEEN = 0.25  # lower than for an answer, as the next step must succeed too
_LEAST_CHAIN = 0.2  # for all of the steps together
_LEAST_LOOSE = 0.5  # for "her business", which may well have no name
_NEAR_RIVAL = 0.6  # the share of the first go-between's probability that a second needs
_ONLY_ONE = (("father",), ("mother",))
_RIVALS = 2  # go-betweens for one description
_INVOLVED = 7  # content words and names, from which a question may span two documents without a description in it


def in_steps(solver: Solver, question: Question) -> Result:
    """Through the innermost description that the documents can put a name to, or else by reading it whole."""
    finder, failure = solver.finder, None
    unmet: list[tuple[Description, list[Named]]] = []
    for description in descriptions(question)[:_TRIED]:
        if is_wanted(description, question):
            return failure if failure and unmet[0][0].role else _wanted(finder, question, description)
        outcome, names = _through(solver, description)
        if outcome.text is not None:
            return outcome
        failure = outcome if names else failure or outcome
        unmet.append((description, names))
        if names or description.role in words("kin") | set(labels("way")):
            break
    whole = _whole(finder, question, unmet)
    return failure if failure and whole.text is None else whole


def named(finder: Finder, candidate: Candidate, kind: str) -> Named | None:
    """The entity that a candidate stands for, and no namesake."""
    known = candidate.entity(kind)
    if known is None or (kind == "person" and known.entity.type == "place"):
        return None
    return Named.of(finder.store, known.entity.name, [known])


def _through(solver: Solver, description: Description) -> tuple[Result, list[Named]]:
    """The outcome, and who the go-between was taken to be."""
    failure = None
    names: list[Named] = []
    for step, name in _identified(solver.finder, description):
        if name is None:
            return failure or step, names
        if description.is_loose and step.confidence < _LEAST_LOOSE:
            continue
        names.append(name)
        rest = solver.solve(description.resolved(name)).after(step)
        if rest.text is not None and rest.confidence >= _LEAST_CHAIN:
            return rest, names
        rest = rest if rest.text is None else Result.silent(description.resolved(name)).after(step)
        failure = failure or replace(rest, note=f"{description.question} {name.text}. {rest.note}")
    return failure or Result.silent(description.question), names


def _wanted(finder: Finder, question: Question, description: Description) -> Result:
    if description.role not in labels("way"):
        is_clause = description.question.words[0].lower != "who" and form(description.question).verb is not None
        return _whole(finder, description.question if is_clause else question, [])
    found = next(_identified(finder, description))[0]
    return found if found.text is None or found.confidence >= LEAST else Result.silent(question)


def _identified(finder: Finder, description: Description) -> Iterator[tuple[Result, Named | None]]:
    """Who it may be, likeliest first. The last is a refusal, with no name."""
    failure = None
    if description.owner and description.role in labels("way"):
        ways = sorted(words(f"way.{description.role}"))
        for step, name in (found for way in ways for found in _along(finder, description.owner, way.split("_"))):
            if name and not _is_own_parent(finder, description, name):
                yield step, name
            elif not name:
                failure = step if failure is None or len(step.steps) > len(failure.steps) else failure
    yield from _holders(finder, description.question, description.kind, description.role if failure else "")
    yield failure or Result.silent(description.question), None


def _along(finder: Finder, name: Named, roles: list[str]) -> Iterator[tuple[Result, Named | None]]:
    question = Question(f"who was the {roles[0]} of", name)
    holders = list(_holders(finder, question, "person"))
    for step, holder in holders:
        if len(roles) == 1:
            yield step, holder
        else:
            for further, last in _along(finder, holder, roles[1:]):
                note = further.note and f"{question} {holder.text}. {further.note}"
                if not (last and last.ids & name.ids):
                    yield replace(further.after(step), note=note), last
    if not holders:
        yield Result.silent(question), None


def _holders(finder: Finder, question: Question, kind: str, word: str = "") -> Iterator[tuple[Result, Named]]:
    """The likeliest few who have a name. If a `word` is given, their sentence must have it."""
    seen: list[Candidate] = []
    wanted = frame(question)
    candidates = finder.find(question)
    for candidate in candidates:
        least = _NEAR_RIVAL * seen[0].probability if seen else _LEAST_GO_BETWEEN
        if candidate.probability < least or len(seen) == (1 if wanted and wanted.labels in _ONLY_ONE else _RIVALS):
            return
        name = named(finder, candidate, kind)
        if name and not any(map(candidate.agrees_with, seen)) and (not word or _has_role(candidate, word)):
            seen.append(candidate)
            yield contested(finder, question, candidate, candidates), name


def _is_own_parent(finder: Finder, description: Description, name: Named) -> bool:
    """A father's wife is a stepmother only if she is not the mother."""
    if not (description.role.startswith("step") and description.owner):
        return False
    question = Question(f"who was the {description.role.removeprefix('step')} of", description.owner)
    parents = [parent for _, parent in _holders(finder, question, "person")]
    return not parents or any(parent.ids & name.ids for parent in parents)


def _whole(finder: Finder, question: Question, unmet: list[tuple[Description, list[Named]]]) -> Result:
    candidates = finder.find(question)
    size = sum(word.is_content or bool(word.name) for word in question.words)
    is_involved = bool(unmet) or size >= _INVOLVED or form(question).start > 1
    is_unread = finder.mode == "graph" or (not unmet and bool(candidates) and candidates[0].margin is None)
    if is_involved and not is_unread and not any(description.role for description, _ in unmet):
        candidates = sorted(candidates + finder.find(question, linked=True), key=lambda each: -each.probability)
    return best_of(finder, question, [each for each in candidates if all(_speaks_of(each, *pair) for pair in unmet)])


def _speaks_of(candidate: Candidate, description: Description, names: list[Named]) -> bool:
    """Whether the evidence is about the go-between, who may have no name there: "Her father was a printer"."""
    source, ids = candidate.source, {id for name in names for id in name.ids}
    said = source.shown(source.holding(candidate.start, candidate.end))
    if any(each.entity.id in ids for each in candidate.entities):
        return False
    if names and candidate.margin is not None and candidate.margin < 0:
        return False
    if description.owner:
        owner, role = re.escape(description.owner.plain), re.escape(description.role.split()[-1])
        return bool(
            re.search(
                rf"(?:{owner}['’]s|\b[Hh]is|\b[Hh]er|\b[Ii]ts|\b[Tt]he) (?:\w+ )?{role}\b(?! of (?!{owner}))", said
            )
        )
    inner = {id for name in description.question.names for id in name.ids}
    has_noun = max(coverage([description.noun.singular], said)) >= ALIKE
    return has_noun or not inner & source.subjects  # on its own page, a name draws the answer to itself


def _has_role(candidate: Candidate, role: str) -> bool:
    """Whether its sentence has the role's own word or its converse: "grandson" will do for a grandfather."""
    noun, source = fold(role)[-1], candidate.source
    stems = _UNCLES if noun in _UNCLES else (noun[:4],)
    return any(word.startswith(stems) for word in fold(source.shown(source.holding(candidate.start, candidate.end))))
