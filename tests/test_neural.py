import sys

import pytest

from hopstone import Document
from hopstone.amr.codec import encode
from hopstone.amr.neural import NeuralParser
from hopstone.errors import ModelError

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

POSITIONS = 48
LESSONS = {
    "Ada sang.": "( <pointer:0> sing-01 :ARG0 ( <pointer:1> person :name ( <pointer:2> name :op1 <lit> Ada "
    "</lit> ) ) )",
    "He wants to go.": "( <pointer:0> want-01 :ARG0 ( <pointer:1> he ) :ARG1 ( <pointer:2> go-02 :ARG0 <pointer:1> ) )",
    "It rained.": "( <pointer:0> rain-01 :ARG1 <pointer:2> :time (",
}


def spring_tokenizer():
    """Byte-level pieces as in BART, with whole tokens for pointers and tags that carry the mark of a space."""
    from tokenizers import ByteLevelBPETokenizer

    pieces = ByteLevelBPETokenizer(add_prefix_space=True)
    pieces.train_from_iterator(
        [*LESSONS, *LESSONS.values()], min_frequency=1, special_tokens=["<s>", "<pad>", "</s>"], show_progress=False
    )
    pieces.add_tokens([f"Ġ{word}" for word in sorted(set(" ".join(LESSONS.values()).split())) if word[0] in "<:"])
    special = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>"}
    return transformers.PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, **special)


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    tokenizer = spring_tokenizer()

    def ids(word):
        return [tokenizer.convert_tokens_to_ids(f"Ġ{word}")] if word[0] in "<:" else tokenizer.encode(word)

    targets = [torch.tensor([each for word in graph.split() for each in ids(word)] + [2]) for graph in LESSONS.values()]
    labels = torch.nn.utils.rnn.pad_sequence(targets, batch_first=True, padding_value=-100)
    inputs = tokenizer(list(LESSONS), padding=True, return_tensors="pt")
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    sizes = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    torch.manual_seed(0)
    model = transformers.BartForConditionalGeneration(
        transformers.BartConfig(
            vocab_size=len(tokenizer), d_model=48, max_position_embeddings=POSITIONS, dropout=0.0, **sizes
        )
    )
    optimizer = torch.optim.Adam(model.parameters(), lr=4e-3)
    for _ in range(150):
        optimizer.zero_grad()
        model(inputs["input_ids"], inputs["attention_mask"], labels=labels).loss.backward()
        optimizer.step()
    folder = tmp_path_factory.mktemp("checkpoint")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def parser(checkpoint):
    return NeuralParser(checkpoint)


def test_add_and_parse_use_the_parser_that_is_named(checkpoint, collect, command):
    notes = collect("It rained.")
    assert notes.status().degraded == 0
    assert notes.add(Document("a", "It rained."), parser=str(checkpoint)).updated == 1
    assert notes.status().degraded == 1  # only the checkpoint garbles this sentence
    assert command("parse", "--parser", checkpoint, "It rained.")[:2] == (0, "(r / rain-01)\n")
    with pytest.raises(ModelError):
        notes.add(Document("b", "Ada sang."), parser=str(checkpoint / "nothing"))


def test_sentences_become_graphs_in_order_and_tied_to_their_words(parser):
    wanting, singing = parser.parse(["He wants\nto go.", "Ada sang."])
    assert encode(wanting.graph, None) == "(w / want-01 :ARG0 (h / he) :ARG1 (g / go-02 :ARG0 h))"
    assert encode(singing.graph, None) == '(s / sing-01 :ARG0 (p / person :name (n / name :op1 "Ada")))'
    assert singing.spans == {"p": (0, 3), "n": (0, 3), "s": (4, 8)}
    assert not wanting.degraded and not singing.degraded


def test_malformed_output_is_repaired_and_marked(parser):
    (raining,) = parser.parse(["It rained."])
    assert (encode(raining.graph), raining.degraded) == ("(r / rain-01)", True)


def test_a_sentence_that_is_too_long_or_blank_is_degraded(parser):
    assert [each.degraded for each in parser.parse(["Ada sang. " * POSITIONS, " ", "Ada sang."])] == [True, True, False]
    assert [each.degraded for each in parser.parse([""])] == [True]
    assert parser.parse([]) == []


def test_a_folder_without_a_model_says_so(tmp_path):
    with pytest.raises(ModelError, match="does not load"):
        NeuralParser(tmp_path)


def test_without_the_lab_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(ModelError, match="needs the lab extra"):
        NeuralParser("any")
