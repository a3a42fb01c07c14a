"""Training the coreference model, and measuring it on what was held out."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from hopstone.lab.coreference import measures
from hopstone.lab.coreference.examples import Choices, animacy_examples, ranking_examples
from hopstone.lab.coreference.gum import read_gum
from hopstone.lab.coreference.labels import Labelled
from hopstone.lab.coreference.litbank import read_litbank
from hopstone.lab.coreference.measures import Text
from hopstone.lab.coreference.records import written_records
from hopstone.lab.coreference.wikipedia import read_docred, read_gap
from hopstone.models.threads import one_thread
from hopstone.nlp.coreference import model
from hopstone.nlp.passages import EncodedText

_GENRES = ("bio", "news", "court", "interview", "speech")
_HELD_OUT = ("byron", "emperor", "dvorak", "jespersen")  # of GUM; and of LitBank, every sixth novel
_ARTICLES = 800
_ROUNDS = ((1, 2), (1, 3), (4, 3))  # networks and epochs


@one_thread()
def train(data: Path, folder: Path) -> dict[str, int]:
    """Learn the weights from `data`/coreference and `data`/docred.

    The first round follows the labels through each text. Each later one adds the choices that the model of the round
    before runs into, with its own mistakes behind it. GAP counts thrice, since it has only one label a text.
    """
    from hopstone.lab.coreference import networks

    labelled = data / "coreference"
    complete = [*_parsed(_novels(labelled, held_out=False)), *_parsed(_gum(labelled, held_out=False))]
    gap = _parsed(read_gap(labelled / "gap-development.tsv.gz"))
    articles = _parsed(read_docred(data / "docred" / "train_annotated.json.gz", _ARTICLES))
    written = _parsed(written_records())
    nouns = [example for text in (*complete, *gap, *articles) for example in animacy_examples(*text)]
    _save(folder, "animacy", networks.fit_animacy(nouns))
    taught = _choices([*complete, *written], follows_labels=True)
    found = _choices([*gap, *articles], follows_labels=True)
    for number, size in enumerate(_ROUNDS):
        if number:
            found = _choices([*complete, *written, *articles], False) + 3 * _choices(gap, False)
        _save(folder, "ranker", networks.fit_ranker(taught + found, *size))
    return {"nouns": len(nouns), "choices": sum(len(text.choices) for text in taught + found)}


@one_thread()
def measure(data: Path) -> dict[str, object]:
    """GAP's validation F1, and the people of the novels and biographies that were held out. No titles are given."""
    return {
        "gap_f1": measures.gap_f1(_parsed(read_gap(data / "gap-validation.tsv.gz"))),
        "litbank": measures.people(_parsed(_novels(data, held_out=True))),
        "gum": measures.people(_parsed(_gum(data, held_out=True))),
    }


def _novels(folder: Path, held_out: bool) -> Iterator[Labelled]:
    return (
        each for number, each in enumerate(read_litbank(folder / "litbank.jsonl.gz")) if held_out == (number % 6 == 0)
    )


def _gum(folder: Path, held_out: bool) -> Iterator[Labelled]:
    documents = (each for genre in _GENRES for each in read_gum(folder / f"gum-{genre}.conllu.gz"))
    return (each for each in documents if held_out == each.document.id.endswith(_HELD_OUT))


def _parsed(corpus: Iterable[Labelled]) -> list[Text]:
    return [(each, EncodedText.of(each.document)) for each in map(Labelled.in_plain_type, corpus)]


def _choices(texts: list[Text], follows_labels: bool) -> list[Choices]:
    return [ranking_examples(*text, follows_labels) for text in texts]


def _save(folder: Path, name: str, arrays: model.Weights) -> None:
    """The next round runs on these weights."""
    model.FILES[name] = folder / f"{name}.npz"
    np.savez_compressed(model.FILES[name], allow_pickle=False, **arrays)
    model.animacy.cache_clear()
    model.ranker.cache_clear()
