import numpy as np
import pytest

from hopstone import ModelError
from hopstone.models import bert, cache, transformer
from hopstone.models.encoder import encoder
from hopstone.models.reader import reader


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
def test_the_onnx_graph_computes_what_transformers_does(tmp_path, head):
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
    bert.convert(tmp_path / "model.safetensors", tmp_path / "config.json", tmp_path / "model.onnx")
    ids = np.array([[0, 5, 9, 7, 2]])
    ours = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"ids": ids, "types": 0 * ids})[0]
    with torch.no_grad():
        output = model(torch.tensor(ids))
    theirs = torch.stack(output[:2], dim=2) if head == "QuestionAnswering" else output[0]
    assert np.corrcoef(ours.ravel(), theirs.numpy().ravel())[0, 1] > 0.995


def test_the_models_read_to_the_end_of_a_long_text():
    filler = "It rained all day. " * 200
    bees, ships = encoder().embed([filler + "She kept bees.", filler + "He built ships."])
    assert not np.allclose(bees, ships)
    text = filler + "Ruth Hale kept bees."
    reading = reader().scan("Who kept bees?", text).best()
    assert text[reading.start : reading.end] == "Ruth Hale"
