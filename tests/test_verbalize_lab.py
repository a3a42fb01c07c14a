import gzip
import json

import pytest

from hopstone.amr.codec import decode
from hopstone.errors import InputError
from hopstone.lab.verbalize.measures import measure, smatch_f1
from hopstone.lab.verbalize.training import train


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("\n".join(lines).encode()))


def test_prepositions_are_learned_from_examples_or_guessed_from_descriptions(tmp_path):
    roles = [{"n": str(n), "f": "PPT", "descr": text} for n, text in enumerate(["truster", "thing", "thing hoped for"])]
    roleset = {"id": "rely.01", "aliases": [["rely", "v"], ["reliance", "n"]], "roles": roles}
    arguments = [["ARG0", "0", "0", "She"], ["ARG1", "2", "4", "on her brother"]]
    example = {"roleset": "rely.01", "text": "She relied on her brother .", "rel": "1", "args": arguments}
    write(tmp_path / "propbank/rolesets.jsonl.gz", [json.dumps(roleset)])
    write(tmp_path / "propbank/examples.jsonl.gz", [json.dumps(example)])
    write(tmp_path / "amr/lists/morph-verbalization-v1.01.txt.gz", [])
    write(tmp_path / "amr/lists/verbalization-list-v1.06.txt.gz", ["VERBALIZE miller TO person :ARG0-of mill-01"])
    train(tmp_path, tmp_path)
    lexicon = json.loads(gzip.decompress((tmp_path / "lexicon.json.gz").read_bytes()))
    frame = lexicon["frames"]["rely-01"]
    assert (frame["subjects"], frame["markers"], frame["noun"]) == (
        [":ARG0"],
        {":ARG1": "on", ":ARG2": "for"},
        "reliance",
    )
    assert lexicon["participants"] == {"person :ARG0-of mill-01": "miller"}


def test_missing_data_is_named(tmp_path):
    with pytest.raises(InputError, match="rolesets"):
        train(tmp_path, tmp_path)


def test_smatch_counts_shared_triples():
    pytest.importorskip("smatch")
    she, he = decode("(s / sing-01 :ARG0 (s2 / she))"), decode("(s / sing-01 :ARG0 (h / he :wiki -))")
    assert smatch_f1([(she, he)]) == 75.0  # the top, the edge and one of two concepts


def test_a_sentence_that_comes_back_whole_scores_100(tmp_path):
    pytest.importorskip("sacrebleu")
    (tmp_path / "gold.amr").write_text("# ::snt She sang.\n(s / sing-01 :ARG0 (s2 / she))")
    figures = measure(tmp_path / "gold.amr")
    assert (figures["graphs"], figures["chrf"], figures["smatch"]) == (1, 100.0, 100.0)
