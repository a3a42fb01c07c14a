"""A BERT or RoBERTa checkpoint as an int8 ONNX graph, made without torch.

The graph reads one unpadded sequence. Activations are quantised on the fly from whatever is in the
batch, so a batch of one is what makes a text's output depend on that text alone.

There are two grains of int8. One scale a sequence is the fastest, and good enough for search vectors.
One scale for every 128 values takes half as long again and stays close to float32, which the reader needs.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, external_data_helper, helper, numpy_helper
from safetensors import safe_open

_ORT = "com.microsoft"
_BLOCK = 128
_LARGEST_WEIGHT = 63  # seven bits: processors without VNNI overflow on the full eight
_LARGEST_INLINE, _ALIGNMENT = 1024, 64  # bytes


def convert(checkpoint: Path, config: Path, target: Path) -> None:
    """Write a graph from token `ids` and `types` to one `output` row a token.

    A row is the token's last hidden state or, if the checkpoint answers questions, its start and end logits.
    A checkpoint that classifies has a single row, of logits.
    """
    with safe_open(checkpoint, framework="numpy") as weights:
        builder = _Builder(weights, json.loads(config.read_text(encoding="utf-8")))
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
    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weights, self._config = weights, config
        names = weights.keys()
        self._names = {name.removeprefix(config["model_type"] + "."): name for name in names}
        self._answers = "qa_outputs.weight" in self._names
        self._classifies = "classifier.out_proj.weight" in self._names
        self._linear = self._fine_linear if self._answers or self._classifies else self._fast_linear
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self) -> onnx.ModelProto:
        states = self._embeddings()
        for layer in range(self._config["num_hidden_layers"]):
            states = self._layer(states, f"encoder.layer.{layer}")
        if self._answers:
            states = self._exact_linear(states, "qa_outputs")
        elif self._classifies:
            first = self._node("Gather", states, self._constant(np.zeros(1, np.int64)), axis=1)
            pooled = self._node("Tanh", self._exact_linear(first, "classifier.dense"))
            states = self._exact_linear(pooled, "classifier.out_proj")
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

    def _layer(self, states: str, name: str) -> str:
        projections = (self._linear(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *projections, domain=_ORT, num_heads=heads)
        attended = self._linear(attended, f"{name}.attention.output.dense")
        states = self._add_and_norm(attended, states, f"{name}.attention.output.LayerNorm")
        inner = self._node("Gelu", self._linear(states, f"{name}.intermediate.dense"), domain=_ORT)
        return self._add_and_norm(self._linear(inner, f"{name}.output.dense"), states, f"{name}.output.LayerNorm")

    def _exact_linear(self, states: str, name: str) -> str:
        product = self._node("MatMul", states, self._constant(self._weight(f"{name}.weight").T))
        return self._node("Add", product, self._constant(self._weight(f"{name}.bias")))

    def _fast_linear(self, states: str, name: str) -> str:
        weight = self._weight(f"{name}.weight").T
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-8) / _LARGEST_WEIGHT
        quantised = self._constant(np.round(weight / scale).astype(np.int8))
        bias = self._constant(self._weight(f"{name}.bias"))
        return self._node("DynamicQuantizeMatMul", states, quantised, self._constant(scale), "", bias, domain=_ORT)

    def _fine_linear(self, states: str, name: str) -> str:
        weight = self._weight(f"{name}.weight")
        blocks = weight.reshape(len(weight), -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-8) / 127
        quantised = self._constant((np.round(blocks / scales[..., None]) + 128).astype(np.uint8))
        layout = {"N": weight.shape[0], "K": weight.shape[1], "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
        product = self._node("MatMulNBits", states, quantised, self._constant(scales), domain=_ORT, **layout)
        return self._node("Add", product, self._constant(self._weight(f"{name}.bias")))

    def _add_and_norm(self, left: str, right: str, name: str) -> str:
        gain, bias = (self._constant(self._weight(f"{name}.{part}")) for part in ("weight", "bias"))
        total = self._node("Add", left, right)
        return self._node("LayerNormalization", total, gain, bias, epsilon=self._config["layer_norm_eps"])

    def _weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(self._names[name]), np.float32)

    def _constant(self, value: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), f"c{len(self._constants)}"))
        return self._constants[-1].name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        self._nodes.append(helper.make_node(operator, inputs, [f"n{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])
