"""The systems under test. Each is a function from a sample to its result."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hopstone.api.collection import Collection
from hopstone.errors import InputError
from hopstone.lab.benchmark.records import Grade, Result, Sample
from hopstone.query.llm import LanguageModel
from hopstone.query.llm.chat import NoReplyError, reply
from hopstone.query.llm.wording import listed
from hopstone.records import Document

STRAIGHT = "straight"  # the paper's wording, for a sample that has no prompt of its own
WORDINGS = {
    STRAIGHT: "{question} Give a straight answer.",
    "brief": "Answer in as few words as you can.\nQuestion: {question}",
    "cautious": '{question} If you are not sure, say "I don\'t know".',
}
_PASSAGES = 3
_TOKENS = 128


def evidence_store(path: Path, samples: Sequence[Sample]) -> Collection:
    """A document for each page, with the evidence of its samples, and nothing else."""
    pages: dict[tuple[str, str | None], dict[str, None]] = defaultdict(dict)
    for sample in samples:
        if sample.provenance:
            pages[sample.title or f"sample {sample.id}", sample.title][sample.provenance] = None
    if not pages:
        raise InputError("No sample has evidence to make a store from. Name a store of your own with --store.")
    collection = Collection(path)
    try:
        if gone := set(collection.documents()) - {id for id, _ in pages}:
            collection.remove(*gone)
        collection.add([Document(id, "\n\n".join(texts), title) for (id, title), texts in pages.items()], workers=1)
    except BaseException:
        collection.close()
        raise
    return collection


def ask(collection: Collection, mode: Any, sample: Sample) -> Result:
    answer = collection.ask(sample.question, mode=mode)
    quotes = tuple(quote.text for quote in answer.evidence)
    return Result(answer=answer.text, evidence=quotes, subgraph=answer.subgraph, note=answer.note)


def closed_book(llm: LanguageModel, wording: str, sample: Sample) -> Result:
    return _prompted(llm, _worded(wording, sample))


class Grounded:
    """A language model that is shown what Hopstone retrieves, though not the answer that Hopstone would give."""

    def __init__(self, collection: Collection, llm: LanguageModel) -> None:
        self._collection, self._llm = collection, llm
        self._retrieve = functools.cache(self._retrieved)

    def __call__(self, wording: str, sample: Sample) -> Result:
        passages = self._retrieve(sample.question)
        context = f"Passages:\n{listed(passages) or '(none)'}\n\nUse only these passages."
        return _prompted(self._llm, f"{context}\n\n{_worded(wording, sample)}", passages)

    def _retrieved(self, question: str) -> tuple[str, ...]:
        """The best passages, and any sentence that a step of Hopstone's own answer rests on."""
        hits = self._collection.search(question, _PASSAGES)
        quotes = [
            each for each in self._collection.ask(question).evidence if all(each.text not in h.text for h in hits)
        ]
        titled = [(hit.title, hit.text) for hit in hits]
        titled += [(self._collection.excerpt(each.document, 0, 0).title, each.text) for each in quotes]
        return tuple(f"{title}: {text}" if title else text for title, text in titled)


def answerability(samples: Sequence[Sample], sample: Sample) -> Result:
    """The test of the sample's own evidence, and as a control that of the next sample about someone else."""
    from hopstone.lab.benchmark.answerability import judge

    at = samples.index(sample)
    others = (each for each in [*samples[at + 1 :], *samples[:at]] if each.provenance != sample.provenance)
    other = next((each for each in others if each.title != sample.title or not sample.title), None)
    test = functools.partial(judge, sample.question, sample.answer, sample.title or "")
    found = test(sample.provenance or "")
    verdict: Grade = "yes" if found.is_answerable else "no" if found.graph else "not given"
    return Result(
        answer=found.verbalization,
        graph=found.graph,
        subgraph=found.subgraph,
        verdict=verdict,
        failures=tuple(found.failures),
        control=test(other.provenance or "").is_answerable if other else None,
    )


def _worded(wording: str, sample: Sample) -> str:
    own = sample.prompt if wording == WORDINGS[STRAIGHT] else None
    return own or wording.replace("{question}", sample.question)


def _prompted(llm: LanguageModel, prompt: str, evidence: tuple[str, ...] = ()) -> Result:
    """Silence, or a reply without an end, is the model's answer. Any other failure stops the run."""
    try:
        return Result(answer=reply(llm, prompt, _TOKENS), evidence=evidence)
    except NoReplyError:
        return Result(evidence=evidence, note="The reply was empty or unfinished.")
