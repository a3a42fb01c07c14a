"""What is doubtful about samples. None of it keeps a sample out, since the published ones have these faults too."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hopstone.english.names import name_key
from hopstone.lab.benchmark.records import FEMALE, MALE, Result, Sample
from hopstone.query.verification.terms import terms


def doubts(samples: Sequence[Sample], results: Sequence[tuple[str, Result]]) -> dict[str, list[str]]:
    """For each kind of doubt, the ids of the samples that raise it. `results` come with their sample's id."""
    found: dict[str, list[str]] = defaultdict(list)
    questions: dict[str, str] = {}
    genders: dict[str, str] = {}
    for sample in samples:
        for doubt in _doubts(sample):
            found[doubt].append(sample.id)
        if questions.setdefault(name_key(sample.question), sample.id) != sample.id:
            found["an earlier sample has the same question"].append(sample.id)
        if sample.title and sample.gender and genders.setdefault(sample.title, sample.gender) != sample.gender:
            found["an earlier sample gives the same page another gender"].append(sample.id)
    for id in dict.fromkeys(id for id, result in results if not _is_balanced(result.graph, result.subgraph)):
        found["a graph or subgraph is not balanced PENMAN"].append(id)
    return dict(found)


def _doubts(sample: Sample) -> Iterator[str]:
    if not sample.provenance:
        yield "there is no evidence, so only a store of your own or a closed book can answer"
    elif not _is_stated(sample):
        yield "the evidence lacks a number, or most of the words, of the answer"
    if not sample.page:
        yield "there is no page, so the subject is unknown"
    if sample.gender not in (MALE, FEMALE):
        yield f'the gender "{sample.gender}" is neither male nor female' if sample.gender else "there is no gender"


def _is_stated(sample: Sample) -> bool:
    """The answer to a question of yes or no is not to be found in so many words."""
    answer, known = terms(sample.answer), set(terms(f"{sample.provenance} {sample.question} {sample.title}"))
    missing = [term for term in answer if term not in known]
    is_polar = answer[:1] in (["yes"], ["no"])
    return is_polar or (2 * len(missing) <= len(answer) and not any(term.isdigit() for term in missing))


def _is_balanced(*graphs: str | None) -> bool:
    outside_quotes = ("".join(graph.split('"')[::2]) for graph in graphs if graph)
    return all(graph.count("(") == graph.count(")") for graph in outside_quotes)
