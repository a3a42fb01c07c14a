import gzip
import itertools
import json

import numpy as np
import pytest

pytest.importorskip("torch")

from hopstone.lab.coreference import networks
from hopstone.lab.coreference.examples import ranking_examples
from hopstone.lab.coreference.litbank import read_litbank
from hopstone.lab.coreference.records import written_records
from hopstone.nlp.coreference.model import Ranker
from hopstone.nlp.passages import EncodedText


def test_a_novel_is_set_with_a_paragraph_for_each_speaker(tmp_path):
    sentences = [['"', "Come", ",", '"', "said", "Ada", "."], ['"', "I", "ca", "n't", ".", '"']]
    mentions = [{"span": [0, 5, 0, 5], "type": "PER", "entity": "ada"}]
    quotations = [{"span": [0, 0, 0, 3], "speaker": "ada"}, {"span": [1, 0, 1, 5], "speaker": "tom"}]
    novel = {"id": "a", "sentences": sentences, "mentions": mentions, "quotations": quotations}
    (tmp_path / "a.gz").write_bytes(gzip.compress(json.dumps(novel).encode()))
    [read] = read_litbank(tmp_path / "a.gz")
    text = read.document.text
    assert text == '"Come," said Ada.\n\n"I can\'t."'
    assert [text[gold.start : gold.end] for gold in (*read.mentions, *read.quotations)] == [
        "Ada",
        '"Come,"',
        '"I can\'t."',
    ]


def test_a_trained_ranker_runs_on_numpy_and_has_learned_its_examples():
    texts = itertools.islice(written_records(), 0, None, 8)
    found = [ranking_examples(each, EncodedText.of(each.document), follows_labels=True) for each in texts]
    weights = networks.fit_ranker(found, networks=2, epochs=30)
    ranker = Ranker(
        {name: each.astype(np.float32) if each.dtype == np.float16 else each for name, each in weights.items()}
    )
    outcomes = []
    for text in found:
        vectors = [ranker.represent(*markable) for markable in text.markables]
        for choice in text.choices:
            antecedents = [None if at is None else vectors[at] for at in choice.antecedents]
            type_ = choice.features[0][-1].partition(": ")[0]
            chances = ranker.rank(vectors[choice.anaphor], type_, antecedents, choice.features)
            outcomes.append(choice.right[np.argmax(chances)])
    assert len(outcomes) > 100
    assert np.mean(outcomes) > 0.85
