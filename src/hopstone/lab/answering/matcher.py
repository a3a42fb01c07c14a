"""Training the scorer that chooses which node of a sentence's graph answers a question."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from hopstone.english import words
from hopstone.english.names import fold
from hopstone.lab.answering import matcher_data, thesaurus
from hopstone.lab.answering.matcher_data import Asking, Lesson
from hopstone.lab.answering.texts import Text
from hopstone.query.answering.matching.alignment import Alignment
from hopstone.query.answering.matching.features import features
from hopstone.query.answering.matching.lexicon import PARAPHRASE, THESAURUS
from hopstone.query.answering.matching.meaning import Meaning
from hopstone.query.answering.matching.patterns import Name, Question, understand
from hopstone.query.answering.matching.scoring import SCORER, Weights, probabilities

_WEIGHTS = {"qamr": 1.0, "knowledgenet": 0.7, "written": 4.0}
_ELSEWHERE = {"qamr": 1, "knowledgenet": 2, "written": 6}  # sentences of other texts, for each question
_NETWORKS, _HIDDEN, _EPOCHS, _BATCH = 4, 48, 12, 128
_FOLDS = 5
_STRANGER = Name("Orsolya Quillfeather", {"stranger"}, "person")


class Example(NamedTuple):
    """The features of each node of one sentence for one question, and which of them are `right`. None may be."""

    source: str
    lesson: int
    rows: NDArray[np.float32]
    right: NDArray[np.bool_]


def train(data: Path, folder: Path) -> dict[str, dict[str, float]]:
    """Write the thesaurus and the scorer. The figures are a trial scorer's, on texts that it never saw."""
    thesaurus.build(folder / THESAURUS)
    lessons = [*matcher_data.written(), *matcher_data.qamr(data), *matcher_data.knowledgenet(data)]
    examples = list(examples_of(lessons, [Text(lesson.text, lesson.title) for lesson in lessons]))
    trial = fit([each for each in examples if each.lesson % _FOLDS])
    unseen = [each for each in examples if not each.lesson % _FOLDS]
    np.savez_compressed(folder / SCORER, allow_pickle=False, **fit(examples))
    return {source: measure([each for each in unseen if each.source == source], trial) for source in _WEIGHTS}


def examples_of(lessons: Sequence[Lesson], texts: Sequence[Text]) -> Iterator[Example]:
    """Each question against each sentence of its text; and, with no answer, about a stranger or of other texts."""
    chance = random.Random(0)
    people = [(meaning, id) for text in texts for _, meaning in text.meanings for id in _people(text, meaning)]
    for number, (lesson, text) in enumerate(zip(lessons, texts, strict=True)):
        own = [meaning for _, meaning in text.meanings]
        for asking in lesson.askings:
            wording, names = _asked(asking, lesson, text)
            alignments = [(each, asking.answers) for each in _aligned(wording, names, own)]
            person = next((name for name in names if name.type == "person"), None)
            if person and chance.random() < 0.2:
                rest = [_STRANGER if name is person else name for name in names]
                alignments += [(each, []) for each in _aligned(wording.replace(person.text, _STRANGER.text), rest, own)]
            for meaning, id in chance.sample(people, _ELSEWHERE[lesson.source] if names else chance.random() < 0.1):
                taken = [name._replace(entities={id}) if name is (person or names[0]) else name for name in names]
                alignments += [(each, []) for each in _aligned(wording, taken, [meaning]) if not _may_answer(each)]
            rows = (_labelled(*each) for each in alignments)
            yield from (Example(lesson.source, number, *row) for row in rows if row)


def fit(examples: Sequence[Example]) -> Weights:
    """Maximise the chance of the right nodes together, or of no answer where none is right."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    ordered = sorted(examples, key=lambda example: len(example.rows))
    batches = [_batch(ordered[at : at + _BATCH]) for at in range(0, len(ordered), _BATCH)]
    width = examples[0].rows.shape[1]
    weights = {
        "hidden": torch.randn(_NETWORKS, width, _HIDDEN) * 0.1,
        "bias": torch.zeros(_NETWORKS, _HIDDEN),
        "output": torch.randn(_NETWORKS, _HIDDEN) * 0.1,
        "offset": torch.full((_NETWORKS,), -2.0),
    }
    optimizer = torch.optim.AdamW([each.requires_grad_() for each in weights.values()], weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=_EPOCHS * len(batches))
    for at in (at for _ in range(_EPOCHS) for at in torch.randperm(len(batches))):
        rows, present, right, worth = batches[at]
        hidden = torch.relu(torch.einsum("bcf,nfh->nbch", rows, weights["hidden"]) + weights["bias"][:, None, None])
        scores = torch.einsum("nbch,nh->nbc", hidden, weights["output"]) + weights["offset"][:, None, None]
        scores = torch.nn.functional.pad(scores, (0, 1))
        loss = scores.masked_fill(~present, -1e4).logsumexp(2) - scores.masked_fill(~right, -1e4).logsumexp(2)
        optimizer.zero_grad()
        (loss * worth).mean().backward()
        optimizer.step()
        schedule.step()
    return {name: each.detach().numpy() for name, each in weights.items()}


def measure(examples: Sequence[Example], weights: Weights) -> dict[str, float]:
    """In percent: how often the best node is right, if one is; how often it is right if its chance is over a half."""
    chances = [probabilities(example.rows, weights) for example in examples]
    is_right = np.array([example.right[each.argmax()] for example, each in zip(examples, chances, strict=True)])
    has_answer, is_sure = np.array([e.right.any() for e in examples]), np.array([each.max() > 0.5 for each in chances])
    shares = {"right": is_right[has_answer], "answered": is_sure[has_answer], "precision": is_right[is_sure]}
    return {name: round(100 * float(each.mean()), 1) for name, each in shares.items()}


def _asked(asking: Asking, lesson: Lesson, text: Text) -> tuple[str, list[Name]]:
    """The question, and the text's entities that it names."""
    if asking.about:
        type_, start, end = asking.about
        ids = [id for first, last, _, id in text.mentions if first < end and start < last][:1]
        written = lesson.text[start:end]
        name = ids[0] if ids else _STRANGER.text if written.lower() in words("function") else written
        return asking.question.replace("#", name), [Name(name, ids or {name}, type_)]
    names = {lesson.text[start:end]: id for start, end, form, id in text.mentions if form == "name"}
    names |= {id: id for id in text.types if id[0].isupper()}
    found = [name for name in names if re.search(rf"\b{re.escape(name)}(?!\w)", asking.question)]
    whole = [name for name in found if not any(name != other and name in other for other in found)]
    return asking.question, [Name(name, {names[name]}, text.types[names[name]]) for name in whole]


def _people(text: Text, meaning: Meaning) -> list[str]:
    return [node.entity for node in meaning.nodes if node.entity and text.types[node.entity] == "person"][:1]


def _aligned(wording: str, names: list[Name], meanings: list[Meaning]) -> list[Alignment]:
    question = understand(wording, names)
    return [Alignment(question, meaning) for meaning in meanings] if question else []


def _may_answer(alignment: Alignment) -> bool:
    """A sentence about someone else may happen to say where he was born, too."""
    rows = zip(alignment.question.terms, alignment.likeness.max(axis=1), strict=True)
    return all(like >= PARAPHRASE for term, like in rows if term.weight >= 1)


def _labelled(alignment: Alignment, answers: list[str]) -> tuple[NDArray[np.float32], NDArray[np.bool_]] | None:
    question, meaning = alignment.question, alignment.meaning
    if question.hole is None or not alignment.answers:
        return None
    right = []
    for index, (first, last) in alignment.answers.items():
        node = meaning.nodes[index]
        said = _telling(meaning.text[slice(*meaning.span(first, last))], question)
        head = _telling(meaning.text[slice(*meaning.span(node.first, node.last))], question)
        wanted = (_telling(answer, question) for answer in answers)
        right.append(any(_agree(said, each) and bool(head & each or not head) for each in wanted))
    return features(alignment, question.hole), np.array(right)


def _agree(said: set[str], wanted: set[str]) -> bool:
    return bool(said & wanted) and 4 * len(said & wanted) >= len(said) + len(wanted)


def _telling(text: str, question: Question) -> set[str]:
    return set(fold(text)) - (words("function") - {"one"}) - question.words


def _batch(examples: Sequence[Example]) -> tuple[torch.Tensor, ...]:
    """Padded rows, with masks that have one more column, for "no answer"."""
    rows = torch.nn.utils.rnn.pad_sequence([torch.from_numpy(each.rows) for each in examples], batch_first=True)
    present = torch.zeros(len(examples), rows.shape[1] + 1, dtype=torch.bool)
    right = present.clone()
    for at, example in enumerate(examples):
        present[at, : len(example.rows)], right[at, : len(example.rows)] = True, torch.from_numpy(example.right)
        present[at, -1], right[at, -1] = True, not example.right.any()
    return rows, present, right, torch.tensor([_WEIGHTS[example.source] for example in examples])
