"""What a candidate must be, whatever else speaks for it: the thing asked for, and said of the one asked about."""

import re
from dataclasses import replace

from hopstone.english import kinship, words
from hopstone.english.dates import MONTHS
from hopstone.english.morphology import content_words, lemma, lemmas_by_pos
from hopstone.english.names import Name, fold
from hopstone.english.numbers import NUMBER_WORDS
from hopstone.entities.records import gender
from hopstone.query.answering.finding.candidates import Candidate
from hopstone.query.answering.grammar.form import form
from hopstone.query.answering.grammar.frames import frame, gender_wanted, kind_wanted, plainly
from hopstone.query.answering.grammar.question import Question
from hopstone.query.answering.matching.lexicon import entry
from hopstone.store import Store
from hopstone.store.amendments import Amendments
from hopstone.store.graph import Known, Occurrence

_LONGEST_ADDRESS = 3  # places
_BEFORE = 20  # characters, within which a preposition governs an answer
_PREPOSITIONS = frozenset("among at behind beside by from in inside into near on over through to under upon".split())
_WHEREABOUTS = ("location", "artifact", "object", "group")  # the thesaurus's categories
_IMPOSSIBLE = {"date": {"person", "place"}, "person": {"date", "number"}, "place": {"date", "number", "group"}}


def fitted_to(store: Store, question: Question, candidate: Candidate) -> Candidate | None:
    """Widened or narrowed to just what the question asks for. None if it cannot be the answer."""
    shape = form(question)
    if shape.wh == "where" or (shape.noun and shape.noun.lower in ("place", "birthplace")):
        candidate = _whole_address(candidate)
    elif shape.kind == "date":
        candidate = _bare_date(candidate)
    fitted = _of_the_gender(store, question, candidate)
    faults = (
        _repeats_the_question,
        _is_of_another_kind,
        _is_nowhere,
        _says_too_little,
        _is_said_of_a_relative,
        _is_said_of_a_namesake,
        _is_said_of_something_else,
        _is_of_other_kin,
        _is_only_a_heading,
    )
    is_unfit = fitted is None or any(fault(question, fitted) for fault in faults)
    return None if is_unfit or _was_rejected(store, question, candidate) else fitted


def is_bare(candidate: Candidate) -> bool:
    """Whether it is its mentions and little else."""
    inside = sum(min(each.end, candidate.end) - max(each.start, candidate.start) for each in candidate.mentions)
    return bool(candidate.entities) and candidate.end - candidate.start - inside <= len("the ")


def wants_a_name(question: Question) -> bool:
    return any(word.lemma in words("matching.wanted.name") | {"call"} for word in question.words)


def _repeats_the_question(question: Question, candidate: Candidate) -> bool:
    """ "Miss Vane" for "Who taught Ada Vane?", though not for "What was Ada Vane called?"."""
    asked = {id for name in question.names for id in name.ids}
    is_asked = is_bare(candidate) and all(each.entity.id in asked for each in candidate.entities)
    said = set(content_words(candidate.text))
    return said <= set(fold(plainly(question))) or (is_asked and not wants_a_name(question))


def _is_of_another_kind(question: Question, candidate: Candidate) -> bool:
    """ "Leeds" for "when", or "1850" for "how many"."""
    kind, types = kind_wanted(question), {each.entity.type for each in candidate.entities}
    is_year = kind == "number" and types == {"date"} and bool(re.search(r"\b\d{4}\b", candidate.text))
    return is_year or (is_bare(candidate) and types <= _IMPOSSIBLE.get(kind, set()))


def _is_nowhere(question: Question, candidate: Candidate) -> bool:
    """ "A pianist" for "where": no name, no noun for a place or a thing, and no preposition to make it one."""
    said = content_words(candidate.text)
    if form(question).wh != "where" or candidate.entities or not said or not candidate.text[1:].islower():
        return False
    around = fold(candidate.source.text(candidate.start - _BEFORE, candidate.end))
    is_placing = "ADV" in lemmas_by_pos(said[-1]) or entry(lemma(said[-1])).category in _WHEREABOUTS
    return (
        not is_placing and _PREPOSITIONS.isdisjoint(around) and (candidate.text[0].islower() or " " in candidate.text)
    )


def _says_too_little(question: Question, candidate: Candidate) -> bool:
    """ "Someone" for "who", or "on a Friday" for "in what year"."""
    noun, said = form(question).noun, fold(candidate.text)
    if noun and noun.lower == "month":
        return not any(month.lower().startswith(word) for word in said if len(word) > 2 for month in MONTHS)
    if noun and noun.lower == "year":
        return not any(word[0].isdigit() for word in said) and sum(word in NUMBER_WORDS for word in said) < 2
    return all(word.startswith("some") and word in words("claim.indefinite") for word in said)


def _is_said_of_a_relative(question: Question, candidate: Candidate) -> bool:
    """ "Ada's father was born in Hull" for "Where was Ada born?"."""
    shape = form(question)
    may_be_the_relative = shape.kind == "person" and None in (shape.auxiliary, shape.verb)
    if may_be_the_relative or any(map(kinship.term, fold(f"{question} {candidate.text}"))):
        return False
    around = candidate.excerpt.around(candidate.start, candidate.end)
    said = around.text.removeprefix(around.heading)
    for owner in (re.escape(name.plain) for name in question.names if said.count(name.plain) == 1):
        subject = re.match(rf"(?:[^,]*, )?(?:{owner}['’]s( \w+( \w+)?)|[Tt]he( \w+( \w+)?) of {owner} )", said)
        if subject and any(map(kinship.term, fold(subject[1] or subject[3]))):
            return True
    return False


def _is_said_of_a_namesake(question: Question, candidate: Candidate) -> bool:
    """ "Tom Vane was born in Hull" for "Where was Ada Vane born?"."""
    source, given = candidate.source, {each.entity.id for each in candidate.entities}
    here = {each.entity for each in source.mentions if each.sentence in candidate.sentences}
    others = [Name.parse(source.known[id].entity.name) for id in here - given if _is_named_person(source.known[id])]
    absent = [Name.parse(each.plain) for each in question.names if each.type == "person" and not each.ids & here]
    alike = [(name, other) for name in absent for other in others if name.stem == other.stem]
    return (
        bool(alike)
        and not candidate.fact
        and not any(name.is_single or other.is_single or name.fits(other) for name, other in alike)
    )


def _is_said_of_something_else(question: Question, candidate: Candidate) -> bool:
    """ "The hospital opened in 1879. A ward was planned." for "When did the ward open?"."""
    shape, source = form(question), candidate.source
    if shape.auxiliary is None or shape.verb is None or shape.kind != "date":
        return False
    subject = question.words[shape.auxiliary + 1 : shape.verb]
    if not all(word.tag.startswith(("DT", "NN", "JJ")) and not word.name for word in subject):
        return False
    noun, around = subject[-1].singular, candidate.excerpt.around(candidate.start, candidate.end)
    is_here = {noun, "it", "they", "this", "he", "she"} & set(fold(around.text))
    return not is_here and noun in fold(source.text(around.end, source.sentences[-1].end))


def _is_of_other_kin(question: Question, candidate: Candidate) -> bool:
    """ "My brother-in-law Tom" for "Who was Ada's brother?"."""
    noun = form(question).noun
    if candidate.fact or noun is None or not kinship.term(noun.singular):
        return False
    said = candidate.excerpt.around(candidate.start, candidate.end).text.lower()
    terms = re.findall(
        rf"\b((?:(?:step|half|grand|great|god|foster)[- ]?)*){re.escape(noun.singular)}s?([- ]in[- ]law)?", said
    )
    return bool(terms) and all(map(any, terms))


def _is_only_a_heading(question: Question, candidate: Candidate) -> bool:
    """ "Leeds, 4 May 1886" or "JOHN TARRY, sworn" says nothing of its date or name, unless it is a reply."""
    source, around = candidate.source, candidate.excerpt.around(candidate.start, candidate.end)
    said = source.text(around.start, around.end)
    is_reply = "?" in source.text(around.widened().start, around.start)
    plain = [word for word in re.findall(r"\b[a-z]+", said) if word not in ("of", "the", "st", "nd", "rd", "th")]
    is_asked = not set(fold(said)).isdisjoint(word.lower for word in question.words if word.is_content)
    is_block = not source.passage.text[: around.start - source.passage.start].rstrip(" ").rpartition("\n")[2]
    return is_block and len(plain) <= 1 and not (is_reply or is_asked or candidate.fact or source.cells)


def _is_named_person(known: Known) -> bool:
    return known.has_name and known.entity.type == "person"


def _was_rejected(store: Store, question: Question, candidate: Candidate) -> bool:
    """Whether the user has said that its sentence does not state this."""
    asked, given = {id for name in question.names for id in name.ids}, {each.entity.id for each in candidate.entities}
    wanted = frame(question)
    return any(
        {fact.head, fact.tail} & asked
        and {fact.head, fact.tail} & given
        and (not wanted or fact.label in wanted.labels)
        for fact in (Amendments(store.database).rejected_in(candidate.sentences) if asked and given else ())
    )


def _of_the_gender(store: Store, question: Question, candidate: Candidate) -> Candidate | None:
    """Ruth, of "Tom and Ruth", for "mother"."""
    noun, wanted = form(question).noun, gender_wanted(question)
    people = _named(candidate, "person")
    if not (wanted and people and noun and not noun.is_plural):
        return candidate
    fitting = [each for each in people if gender(store, candidate.source.known[each.entity].entity) in (wanted, "")]
    if len(fitting) in (0, len(people)):
        return candidate if fitting else None
    return replace(candidate, start=fitting[0].start, end=fitting[0].end)


def _bare_date(candidate: Candidate) -> Candidate:
    """ "Last spring", of "a month last spring", if it was resolved to a date that it does not give itself."""
    known = candidate.source.known
    match [each for each in candidate.mentions if known[each.entity].entity.type == "date"]:
        case [date] if (year := known[date.entity].entity.name[:4]) != "0000" and year not in candidate.source.text(
            candidate.start, candidate.end
        ):
            return replace(candidate, start=date.start, end=date.end)
    return candidate


def _whole_address(candidate: Candidate) -> Candidate:
    """ "Cromer, Norfolk" for either of the two."""
    source = candidate.source
    runs: list[list[Occurrence]] = []
    for each in _named(replace(candidate, start=source.sentences[0].start, end=source.sentences[-1].end), "place"):
        if runs and source.text(runs[-1][-1].end, each.start) == ",":
            runs[-1].append(each)
        else:
            runs.append([each])
    for run in (run for run in runs if run[0].start < candidate.end and candidate.start < run[-1].end):
        is_list = source.text(run[-1].end, run[-1].end + 6).lstrip(", ").startswith(("and ", "or "))
        if len(run) <= _LONGEST_ADDRESS and not (is_list and len(run) > 2):
            return replace(candidate, start=min(candidate.start, run[0].start), end=max(candidate.end, run[-1].end))
    return candidate


def _named(candidate: Candidate, kind: str) -> list[Occurrence]:
    known = candidate.source.known
    return [each for each in candidate.mentions if each.form == "name" and known[each.entity].entity.type == kind]
