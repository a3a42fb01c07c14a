import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from hopstone import ModelError
from hopstone.models import bert, cache, syntax, transformer
from hopstone.models.encoder import REPOSITORY, Encoder, encoder
from hopstone.models.entailment import Judge
from hopstone.models.reader import LARGE, SMALL, Reader, reader
from hopstone.models.reranker import reranker


def test_a_model_is_fetched_once_and_a_failure_leaves_nothing(tmp_path, monkeypatch):
    def fail(folder):
        (folder / "half").write_text("")
        raise ConnectionError("no route\nand much more")

    monkeypatch.setenv("HOPSTONE_MODELS", str(tmp_path))
    with pytest.raises(
        ModelError, match=r"tiny from the hub .* \(no route\)\. Check the connection .* HOPSTONE_MODELS"
    ):
        cache.cached("tiny", "the hub", fail)
    assert not (tmp_path / "tiny").exists()
    cache.cached("tiny", "the hub", lambda folder: (folder / "weights").write_text("1"))
    assert (cache.cached("tiny", "the hub", fail) / "weights").read_text() == "1"


def test_a_damaged_model_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPSTONE_MODELS", str(tmp_path))
    (tmp_path / "tiny").mkdir()
    with pytest.raises(ModelError, match="Delete that folder"):
        transformer.Transformer("someone/tiny")


@pytest.mark.parametrize("head", [None, "QuestionAnswering", "SequenceClassification"])
@pytest.mark.parametrize("exact", [False, True])
def test_the_onnx_graph_computes_what_transformers_does(tmp_path, head, exact):
    import onnxruntime
    import torch
    import transformers

    torch.manual_seed(0)
    shape = {
        "vocab_size": 20,
        "hidden_size": 128,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 256,
    }
    if head:
        config = transformers.RobertaConfig(**shape, initializer_range=0.1, num_labels=2 if "Q" in head else 9)
        model = getattr(transformers, f"RobertaFor{head}")(config)
    else:
        model = transformers.BertModel(transformers.BertConfig(**shape, initializer_range=0.1))
    model.eval().save_pretrained(tmp_path)
    bert.convert(tmp_path / "model.safetensors", tmp_path / "config.json", tmp_path / "model.onnx", exact=exact)
    ids = np.array([[0, 5, 9, 7, 2]])
    ours = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"ids": ids, "types": 0 * ids})[0]
    with torch.no_grad():
        output = model(torch.tensor(ids))
    theirs = torch.stack(output[:2], dim=2) if head == "QuestionAnswering" else output[0]
    assert np.corrcoef(ours.ravel(), theirs.numpy().ravel())[0, 1] > (0.99999 if exact else 0.995)


def test_the_models_read_to_the_end_of_a_long_text():
    filler = "It rained all day. " * 200
    bees, ships = encoder().embed([filler + "She kept bees.", filler + "He built ships."])
    assert not np.allclose(bees, ships)
    text = filler + "Ruth Hale kept bees."
    [reading] = reader(SMALL).scan("Who kept bees?", text).best()
    assert text[reading.start : reading.end] == "Ruth Hale"
    assert reranker().score("Who kept bees?", text) > reranker().score("Who kept bees?", filler) + 3


def test_the_reranker_gives_the_scores_that_its_makers_publish():
    asked = "How many people live in Berlin?"
    answering = "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers."
    scores = [reranker().score(asked, text) for text in (answering, "Berlin is well known for its museums.")]
    assert scores == pytest.approx([8.6, -4.3], abs=0.5)


def test_weights_that_are_cut_short_say_what_to_do(tmp_path, monkeypatch):
    import transformers

    folder = tmp_path / "tiny"
    shape = {"vocab_size": 20, "hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.BertModel(transformers.BertConfig(**shape, intermediate_size=64)).save_pretrained(folder)
    bert.convert(folder / "model.safetensors", folder / "config.json", folder / "model.onnx")
    shutil.copy(transformer.fetch(REPOSITORY) / "tokenizer.json", folder)
    monkeypatch.setenv("HOPSTONE_MODELS", str(tmp_path))
    assert transformer.Transformer("someone/tiny").run([1, 2, 3]).shape == (3, 32)
    weights = folder / "model.weights"
    weights.write_bytes(weights.read_bytes()[:-100])
    with pytest.raises(ModelError, match="Delete that folder"):
        transformer.Transformer("someone/tiny")


def test_the_pipeline_reads_the_same_without_its_stored_strings():
    import spacy

    def reading(nlp):
        fields = ("text", "norm_", "lemma_", "tag_", "pos_", "dep_", "ent_type_", "shape_", "rank")
        return [(*(getattr(t, field) for field in fields), t.head.i, str(t.morph)) for t in nlp(text)]

    text = "Oh, whose are these colours?  Dr. Zyxwell (b. 1850) couldn't've paid $5 for the 2nd-best mice, e.g. #3."
    ours = syntax.pipeline()
    assert reading(ours) == reading(spacy.load(syntax.fetch(), exclude=["senter"]))
    assert [label for labels in ours.pipe_labels.values() for label in labels if label not in ours.vocab.strings] == []


class Card:
    """Stands in for ONNX Runtime's CUDA build. It computes on the processor, and notes what was put on the card."""

    def __init__(self, real):
        self.real, self.models, self.runs, self.fault = real, [], 0, None

    def open(self, model, options, providers, **more):
        session = self.real(model, options, ["CPUExecutionProvider"])
        if providers[0][0] != "CUDAExecutionProvider" or self.fault == "libraries":
            return session
        if self.fault == "driver":
            raise RuntimeError("CUDA driver version is insufficient\nand a stack")
        self.models.append(model.parent.name)

        def run(*arguments):
            if self.fault == "memory":
                raise RuntimeError("out of memory")
            self.runs += 1
            return session.run(*arguments)

        return SimpleNamespace(run=run, get_providers=lambda: ["CUDAExecutionProvider", "CPUExecutionProvider"])


@pytest.fixture
def card(monkeypatch):
    import onnxruntime

    card = Card(onnxruntime.InferenceSession)
    monkeypatch.setattr(onnxruntime, "InferenceSession", card.open)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: None)
    monkeypatch.setenv("HOPSTONE_DEVICE", "cuda")
    return card


def test_only_the_models_that_answer_go_on_the_card(card):
    Encoder().embed(["She kept bees."])
    assert card.models == []
    [reading] = Reader().scan("Who kept bees?", "Ruth Hale kept bees.").best()
    assert (reading.start, reading.end) == (0, 9)
    assert Judge().weigh("Ruth Hale kept bees.", "Ruth Hale never kept bees.").contradicted > 0.9
    assert (card.models, card.runs) == (["roberta-base-squad2-float32", "nli-MiniLM2-L6-H768-float32"], 2)


def test_the_int8_reader_stays_close_to_float32(request):
    def margins(reader):
        text = "Ruth Hale, who was born at Leeds in 1850, kept bees. Her brother Tom built ships in Hull for ten years."
        asked = ("Who kept bees?", "Where did Tom work?", "When was Ruth born?", "What did Tom build?", "Who sang?")
        return np.array([reader.scan(question, text).best()[0].margin for question in asked])

    quantised = margins(reader(LARGE))
    request.getfixturevalue("card")
    assert np.abs(quantised - margins(Reader())).mean() < 0.7


def test_the_card_is_left_alone_unless_it_is_asked_for(card, monkeypatch):
    monkeypatch.delenv("HOPSTONE_DEVICE")
    Judge()
    assert card.models == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("libraries", "libraries did not load"), ("driver", "version is insufficient"), ("memory", "out of memory")],
)
def test_a_card_that_fails_says_why(card, fault, cause):
    card.fault = fault
    with pytest.raises(ModelError, match=rf"{cause}\)\. Check .* unset HOPSTONE_DEVICE"):
        Judge().weigh("It rained.", "It was wet.")


@pytest.mark.parametrize(("device", "remedy"), [("CUDA", "install onnxruntime-gpu"), ("tpu", '"cpu" or "cuda"')])
def test_a_device_that_is_not_there_says_what_to_do(monkeypatch, device, remedy):
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: ["CPUExecutionProvider"])
    monkeypatch.setenv("HOPSTONE_DEVICE", device)
    with pytest.raises(ModelError, match=remedy):
        Judge()


def test_the_ruler_that_remembers_matches_as_spacys_own_does():
    doc = syntax.pipeline()("There is no ink, but I ain't gonna say that she  sold it. Let's ask her, since he can.")
    ruler = syntax.pipeline().get_pipe("attribute_ruler")
    own = type(ruler).match(ruler, doc)
    assert any(end - start == 2 for *_, start, end in own)
    assert ruler.match(doc) == own
