"""A BERT or RoBERTa checkpoint as an int8 ONNX graph, made without torch.

The graph reads one unpadded sequence. Activations are quantised on the fly from whatever is in the
batch, so a batch of one is what makes a text's output depend on that text alone.

There are two grains of int8. One scale a sequence is the fastest, and good enough for BERT. In RoBERTa a few dimensions
dwarf the rest: those stay in float32, and the others get one scale a token.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, external_data_helper, helper, numpy_helper
from safetensors import safe_open

Floats = NDArray[np.float32]

_ORT = "com.microsoft"
_HEADS = {"bert": ("pooler.dense", "classifier"), "roberta": ("classifier.dense", "classifier.out_proj")}
_OUTLIERS = 8  # dimensions
_LARGEST_WEIGHT = 63  # seven bits: processors without VNNI overflow on the full eight
_LARGEST_INLINE, _ALIGNMENT = 1024, 64  # bytes


def convert(checkpoint: Path, config: Path, target: Path, *, exact: bool = False) -> None:
    """Write a graph from token `ids` and `types` to one `output` row a token.

    A row is the token's last hidden state or, if the checkpoint answers questions, its start and end logits.
    A checkpoint that classifies has a single row, of logits. An `exact` graph computes in float32.
    """
    with safe_open(checkpoint, framework="numpy") as weights:
        builder = _Builder(weights, json.loads(config.read_text(encoding="utf-8")), exact)
        model = builder.model()
    _set_weights_apart(model, target.with_suffix(".weights"))
    onnx.save(model, target)


def _set_weights_apart(model: onnx.ModelProto, path: Path) -> None:
    """ONNX Runtime maps such a file where it would copy the graph's own: a third of the time, and half the memory."""
    with path.open("wb") as file:
        for tensor in model.graph.initializer:
            if len(data := tensor.raw_data) > _LARGEST_INLINE:
                file.write(bytes(-file.tell() % _ALIGNMENT))
                external_data_helper.set_external_data(tensor, path.name, file.tell(), len(data))
                tensor.ClearField("raw_data")
                file.write(data)


class _Builder:
    def __init__(self, weights: Any, config: dict[str, Any], exact: bool) -> None:
        self._weights, self._config = weights, config
        names = weights.keys()
        self._names = {name.removeprefix(config["model_type"] + "."): name for name in names}
        self._answers = "qa_outputs.weight" in self._names
        self._head = _HEADS[config["model_type"]]
        self._classifies = f"{self._head[-1]}.weight" in self._names
        quantised = self._fine_linear if config["model_type"] == "roberta" else self._fast_linear
        self._linear = self._exact_linear if exact else quantised
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._normed: set[str] = set()

    def model(self) -> onnx.ModelProto:
        states = self._embeddings()
        layers = self._config["num_hidden_layers"]
        for layer in range(layers):
            states = self._layer(states, f"encoder.layer.{layer}", self._classifies and layer == layers - 1)
        if self._answers:
            states = self._exact_linear(states, *self._dense("qa_outputs"))
        elif self._classifies:
            pooler, classifier = self._head
            pooled = self._node("Tanh", self._exact_linear(states, *self._dense(pooler)))
            states = self._exact_linear(pooled, *self._dense(classifier))
        self._nodes.append(helper.make_node("Identity", [states], ["output"]))
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in ("ids", "types")]
        output = helper.make_tensor_value_info("output", TensorProto.FLOAT, [1, "n", "width"])
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_ORT, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _embeddings(self) -> str:
        first = self._config["pad_token_id"] + 1 if self._config["model_type"] == "roberta" else 0
        table = self._constant(self._weight("embeddings.word_embeddings.weight").astype(np.float16))
        words = self._node("Cast", self._node("Gather", table, "ids"), to=TensorProto.FLOAT)
        types = self._node("Gather", self._constant(self._weight("embeddings.token_type_embeddings.weight")), "types")
        places = self._constant(self._weight("embeddings.position_embeddings.weight")[first:])
        length = self._node("Shape", "ids", start=1)
        positions = self._node("Slice", places, self._constant(np.zeros(1, np.int64)), length)
        return self._add_and_norm(self._node("Add", words, types), positions, "embeddings.LayerNorm")

    def _layer(self, states: str, name: str, first_only: bool) -> str:
        """A classifier reads nothing of its last layer but the first token."""
        parts = ("query", "key", "value")
        together = self._linear(states, *self._dense(*(f"{name}.attention.self.{part}" for part in parts)))
        projections = [f"{name}.{part}" for part in parts]
        self._nodes.append(helper.make_node("Split", [together], projections, axis=2))
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *projections, domain=_ORT, num_heads=heads)
        if first_only:
            first = self._constant(np.zeros(1, np.int64))
            attended, states = (self._node("Gather", each, first, axis=1) for each in (attended, states))
        attended = self._linear(attended, *self._dense(f"{name}.attention.output.dense"))
        states = self._add_and_norm(attended, states, f"{name}.attention.output.LayerNorm")
        inner = self._node("Gelu", self._linear(states, *self._dense(f"{name}.intermediate.dense")), domain=_ORT)
        output = self._linear(inner, *self._dense(f"{name}.output.dense"))
        return self._add_and_norm(output, states, f"{name}.output.LayerNorm")

    def _dense(self, *names: str) -> tuple[Floats, Floats]:
        """The weight and the bias of one layer, or of several side by side."""
        weight, bias = (np.concatenate([self._weight(f"{n}.{part}") for n in names]) for part in ("weight", "bias"))
        return weight.T, bias

    def _exact_linear(self, states: str, weight: Floats, bias: Floats) -> str:
        return self._node("Add", self._node("MatMul", states, self._constant(weight)), self._constant(bias))

    def _fast_linear(self, states: str, weight: Floats, bias: Floats) -> str:
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-8) / _LARGEST_WEIGHT
        quantised = self._constant(np.round(weight / scale).astype(np.int8))
        inputs = states, quantised, self._constant(scale), "", self._constant(bias)
        return self._node("DynamicQuantizeMatMul", *inputs, domain=_ORT)

    def _fine_linear(self, states: str, weight: Floats, bias: Floats) -> str:
        """The operator takes one scale for all that it is given, so each token is first brought to the same size."""
        if states in self._normed:
            outliers = self._outliers()
            apart = self._node("Gather", states, self._constant(outliers), axis=2)
            rest = self._exact_linear(apart, weight[outliers], bias)
            mask = np.isin(np.arange(len(weight)), outliers, invert=True).astype(np.float32)
            states, weight = self._node("Mul", states, self._constant(mask)), weight * mask[:, None]
        else:
            rest = self._constant(bias)
        largest = self._node("ReduceMax", self._node("Abs", states), axes=[2])
        sizes = self._node("Max", largest, self._constant(np.array(1e-8, np.float32)))
        product = self._fast_linear(self._node("Div", states, sizes), weight, np.zeros_like(bias))
        return self._node("Add", self._node("Mul", product, sizes), rest)

    def _outliers(self) -> NDArray[np.int64]:
        """They are the same in every layer, and show in the biases of the normalisations."""
        sizes = np.abs([self._weight(name) for name in self._names if name.endswith("LayerNorm.bias")]).sum(axis=0)
        return np.argsort(-sizes, kind="stable")[: min(_OUTLIERS, len(sizes) // 2)].astype(np.int64)

    def _add_and_norm(self, left: str, right: str, name: str) -> str:
        gain, bias = (self._constant(self._weight(f"{name}.{part}")) for part in ("weight", "bias"))
        total = self._node("Add", left, right)
        normed = self._node("LayerNormalization", total, gain, bias, epsilon=self._config["layer_norm_eps"])
        self._normed.add(normed)
        return normed

    def _weight(self, name: str) -> Floats:
        return np.asarray(self._weights.get_tensor(self._names[name]), np.float32)

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), f"c{len(self._constants)}"))
        return self._constants[-1].name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self._nodes.append(helper.make_node(operator, inputs, [f"n{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])
