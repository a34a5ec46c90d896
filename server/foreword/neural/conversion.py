"""Write a Llama model's safetensors weights as an ONNX graph with 8-bit matrices.

The graph is ours, and only numbers are read from the model. It takes `tokens` (one row) and the
count of all tokens so far as `length`, extends each `past.*` cache as `present.*`, and gives
`log_probs` of the token after each of the positions in `wanted`.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from foreword.errors import ForewordError
from foreword.neural.installed import GRAPH, MOST_TOKENS

Floats = NDArray[np.float32]

WEIGHT_FILES = "model*.safetensors"
_ARCHITECTURE = "LlamaForCausalLM"
# Options of that architecture which the graph has in one form only.
_FIXED = {
    "attention_bias": False,
    "mlp_bias": False,
    "hidden_act": "silu",
    "rope_interleaved": False,
    "rope_scaling": None,
}
_RUNTIME = "com.microsoft"
_BLOCK = 64  # So many weights share a scale.
_INT8_ARITHMETIC = 4  # ONNX Runtime's "accuracy level".


def check_architecture(config: Mapping[str, Any]) -> None:
    """Refuse a model that the graph would not compute rightly."""
    if (found := config.get("architectures")) != [_ARCHITECTURE]:
        name = ", ".join(map(str, found)) if isinstance(found, list) else "unnamed"
        raise ForewordError(f"its architecture is {name}, and only {_ARCHITECTURE} is supported")
    for option, value in _FIXED.items():
        if config.get(option, value) != value:
            raise ForewordError(f"{option} = {config[option]} is not supported")
    if config.get("rope_parameters", {}).get("rope_type", "default") != "default":
        raise ForewordError(f"rope_parameters = {config['rope_parameters']} is not supported")


def convert(source: Path, config: Mapping[str, Any], folder: Path) -> None:
    """Write the graph of the model in `source` into `folder`."""
    files: list[Any] = [safe_open(path, "numpy") for path in sorted(source.glob(WEIGHT_FILES))]
    holders = {name: file for file in files for name in file.keys()}  # noqa: SIM118

    def read(name: str) -> Floats:
        if (key := f"{name}.weight") not in holders:
            raise ForewordError(f"no safetensors file holds {key}")
        return np.asarray(holders[key].get_tensor(key), np.float32)

    opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
    model = helper.make_model(_Llama(config, read).graph(), opset_imports=opsets, ir_version=10)
    onnx.save(model, folder / GRAPH, save_as_external_data=True, location="weights")


class _Llama:
    def __init__(self, config: Mapping[str, Any], read: Callable[[str], Floats]) -> None:
        self._config, self._read = config, read
        self._heads = config["num_attention_heads"]
        self._cache_heads = config.get("num_key_value_heads", self._heads)
        self._head_size = config.get("head_dim") or config["hidden_size"] // self._heads
        self._graph = helper.make_graph([], "llama", [], [])

    def graph(self) -> onnx.GraphProto:
        graph, config, describe = self._graph, self._config, helper.make_tensor_value_info
        graph.input.append(describe("tokens", TensorProto.INT64, [1, "new"]))
        graph.input.append(describe("length", TensorProto.INT32, [1]))
        graph.input.append(describe("wanted", TensorProto.INT64, ["wanted"]))
        graph.output.append(describe("log_probs", TensorProto.FLOAT, [1, "wanted", "tokens"]))

        last = self._node("Sub", "length", self._constant(np.ones(1, np.int32)))
        placing = [last, "length", *map(self._constant, self._rotations())]
        state = self._embed("tokens")
        for number in range(config["num_hidden_layers"]):
            layer = f"model.layers.{number}"
            state = self._node("Add", state, self._attend(state, layer, placing))
            state = self._node("Add", state, self._feed_forward(state, layer))
        state = self._normalise(self._node("Gather", state, "wanted", axis=1), "model.norm")
        head = "model.embed_tokens" if config.get("tie_word_embeddings") else "lm_head"
        graph.node.append(helper.make_node("LogSoftmax", [self._apply(state, head)], ["log_probs"]))
        return graph

    def _embed(self, tokens: str) -> str:
        levels, scales = _quantise(self._read("model.embed_tokens"))
        rows = self._node("Gather", self._constant(levels), tokens)
        rows = self._node("Cast", rows, to=TensorProto.FLOAT)
        rows = self._node("Mul", rows, self._node("Gather", self._constant(scales), tokens))
        return self._node("Reshape", rows, self._constant(np.array([0, 0, -1], np.int64)))

    def _attend(self, state: str, layer: str, placing: list[str]) -> str:
        state = self._normalise(state, f"{layer}.input_layernorm")
        packed = self._apply(state, *(f"{layer}.self_attn.{part}_proj" for part in "qkv"))
        shape = [1, self._cache_heads, MOST_TOKENS, self._head_size]
        past, present = (
            [f"{time}.{layer}.{part}" for part in "kv"] for time in ("past", "present")
        )
        for ends, names in ((self._graph.input, past), (self._graph.output, present)):
            ends.extend(helper.make_tensor_value_info(n, TensorProto.FLOAT, shape) for n in names)
        attended = self._node(
            "GroupQueryAttention",
            *(packed, "", "", *past, *placing),
            domain=_RUNTIME,
            num_heads=self._heads,
            kv_num_heads=self._cache_heads,
            do_rotary=1,
        )
        self._graph.node[-1].output.extend(present)
        return self._apply(attended, f"{layer}.self_attn.o_proj")

    def _feed_forward(self, state: str, layer: str) -> str:
        state = self._normalise(state, f"{layer}.post_attention_layernorm")
        gate = self._apply(state, f"{layer}.mlp.gate_proj")
        gate = self._node("Mul", gate, self._node("Sigmoid", gate))
        gated = self._node("Mul", gate, self._apply(state, f"{layer}.mlp.up_proj"))
        return self._apply(gated, f"{layer}.mlp.down_proj")

    def _normalise(self, state: str, name: str) -> str:
        gains, epsilon = self._constant(self._read(name)), self._config["rms_norm_eps"]
        return self._node("SimplifiedLayerNormalization", state, gains, epsilon=epsilon)

    def _apply(self, state: str, *names: str) -> str:
        """Multiply by some matrices, and lay the results side by side."""
        matrix = np.concatenate([*map(self._read, names)])
        levels, scales = _quantise(matrix)
        unsigned = levels.view(np.uint8) ^ np.uint8(128)  # The operator takes 128 for zero.
        return self._node(
            "MatMulNBits",
            *(state, self._constant(unsigned), self._constant(scales[..., 0])),
            domain=_RUNTIME,
            N=matrix.shape[0],
            K=matrix.shape[1],
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )

    def _rotations(self) -> tuple[Floats, Floats]:
        base = self._config.get("rope_parameters", self._config).get("rope_theta", 10_000)
        speeds = float(base) ** (-np.arange(0, self._head_size, 2) / self._head_size)
        angles = np.outer(np.arange(MOST_TOKENS), speeds)
        return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"value.{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant.{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name


def _quantise(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Return a matrix's rows in blocks of whole numbers, and each block's scale."""
    if matrix.shape[1] % _BLOCK:
        raise ForewordError(f"a layer is {matrix.shape[1]} wide, not a multiple of {_BLOCK}")
    blocks = matrix.reshape(len(matrix), -1, _BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
    return np.rint(blocks / scales).astype(np.int8), scales
