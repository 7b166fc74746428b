"""Merges the entailment adapter into DeBERTa and saves it as an ONNX graph, without PyTorch.

The weights stay in float32: DeBERTa's activations have outliers, and dynamic 8-bit quantization changes its verdicts.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
import onnx
from safetensors.numpy import load_file

from marking.heads import Floats, Weights, merge_adapter
from marking.model_specs import ModelSpec
from marking.packing import EMBEDDINGS_FILENAME, GRAPH_FILENAME
from providers.model_store import ModelStore

# In ONNX's text syntax. A quoted name is a weight of the checkpoint; training/entailment.py is the same in PyTorch.
_GRAPH = Template("""
<ir_version: 10, opset_import: ["": 21]>
encoder (
    float[n, $width] embeddings, float[n, n] attention_bias, int64[n, n] buckets,
    int64[m] starts, float[n, m] hypothesis_masks
) => (float[m, $width] pooled, float[k, n, m] attention_shares)
<
    int64[3] head_shape = {-1, $head_count, $head_width}, int64[2] token_shape = {-1, $width},
    int64[3] per_head = {$head_count, 1, 1}, int64[1] one = {1}, int64[1] bucket_axis = {2}, float scale = {$scale}
>
{
    lowest = ReduceMin(buckets)
    highest = ReduceMax(buckets)
    bucket_start = Reshape(lowest, one)
    bucket_last = Reshape(highest, one)
    bucket_stop = Add(bucket_last, one)
    indices = Sub(buckets, bucket_start)
    query_indices = Expand(indices, per_head)
    key_indices = Transpose <perm = [0, 2, 1]> (query_indices)
    states_0 = LayerNormalization <epsilon = $epsilon>
        (embeddings, "embeddings.LayerNorm.weight", "embeddings.LayerNorm.bias")
    $layers
    start_states = Gather(states_$layer_count, starts)
    pooler_output = Gemm <transB = 1> (start_states, "pooler.dense.weight", "pooler.dense.bias")
    pooled = Gelu(pooler_output)
    attention_shares = Concat <axis = 0> ($attention_shares)
}
""")
_PROJECTION = Template("""
    ${name}_rows_$i = Gemm <transB = 1>
        (states_$i, "$layer.attention.self.${name}_proj.weight", "$layer.attention.self.${name}_proj.bias")
    ${name}_heads_$i = Reshape(${name}_rows_$i, head_shape)
    ${name}_$i = Transpose <perm = [1, 0, 2]> (${name}_heads_$i)
""")
_POSITION_SCORES = Template("""
    ${name}_table_$i = Slice("$layer.positions_for_$name", bucket_start, bucket_stop, bucket_axis)
    ${name}_by_bucket_$i = MatMul(${name}_$i, ${name}_table_$i)
    ${name}_position_scores_$i = GatherElements <axis = 2> (${name}_by_bucket_$i, ${name}_indices)
""")
_LAYER = Template("""
    transposed_key_$i = Transpose <perm = [0, 2, 1]> (key_$i)
    content_scores_$i = MatMul(query_$i, transposed_key_$i)
    transposed_key_scores_$i = Transpose <perm = [0, 2, 1]> (key_position_scores_$i)
    scores_$i = Sum(content_scores_$i, query_position_scores_$i, transposed_key_scores_$i)
    scaled_scores_$i = Mul(scores_$i, scale)
    masked_scores_$i = Add(scaled_scores_$i, attention_bias)
    attention_$i = Softmax(masked_scores_$i)
    attention_shares_$i = MatMul(attention_$i, hypothesis_masks)
    context_$i = MatMul(attention_$i, value_$i)
    context_heads_$i = Transpose <perm = [1, 0, 2]> (context_$i)
    context_rows_$i = Reshape(context_heads_$i, token_shape)
    attended_$i = Gemm <transB = 1>
        (context_rows_$i, "$layer.attention.output.dense.weight", "$layer.attention.output.dense.bias")
    attended_sum_$i = Add(attended_$i, states_$i)
    normalized_$i = LayerNormalization <epsilon = $epsilon>
        (attended_sum_$i, "$layer.attention.output.LayerNorm.weight", "$layer.attention.output.LayerNorm.bias")
    expanded_$i = Gemm <transB = 1>
        (normalized_$i, "$layer.intermediate.dense.weight", "$layer.intermediate.dense.bias")
    activated_$i = Gelu(expanded_$i)
    output_$i = Gemm <transB = 1> (activated_$i, "$layer.output.dense.weight", "$layer.output.dense.bias")
    output_sum_$i = Add(output_$i, normalized_$i)
    states_$next = LayerNormalization <epsilon = $epsilon>
        (output_sum_$i, "$layer.output.LayerNorm.weight", "$layer.output.LayerNorm.bias")
""")


def convert_model(store: ModelStore, spec: ModelSpec, token_ids: Sequence[int], target: Path) -> None:
    """Write the model to the directory `target`, keeping only the embeddings of `token_ids`."""
    config = json.loads(store.fetch_file(spec.repository, "config.json").read_bytes())
    checkpoint = load_file(store.fetch_file(spec.repository, "model.safetensors"))
    np.save(target / EMBEDDINGS_FILENAME, checkpoint.pop("deberta.embeddings.word_embeddings.weight")[token_ids])
    weights = {name.removeprefix("deberta."): weight.astype(np.float32) for name, weight in checkpoint.items()}
    weights |= _compute_position_tables(config, weights)  # before the merge: training does not adapt them
    merge_adapter(spec.adapter_path, weights, target)
    model = onnx.parser.parse_model(_write_graph(config))
    used_names = {name for node in model.graph.node for name in node.input}
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(weight, name) for name, weight in weights.items() if name in used_names
    )
    onnx.save(model, target / GRAPH_FILENAME, save_as_external_data=True, location="weights.bin")


def _write_graph(config: dict[str, Any]) -> str:
    width, head_count, epsilon = config["hidden_size"], config["num_attention_heads"], config["layer_norm_eps"]
    parts = []
    for index in range(config["num_hidden_layers"]):
        values = {"i": index, "next": index + 1, "layer": f"encoder.layer.{index}", "epsilon": epsilon}
        parts += [_PROJECTION.substitute(values, name=name) for name in ("query", "key", "value")]
        parts += [_POSITION_SCORES.substitute(values, name=name) for name in ("query", "key")]
        parts.append(_LAYER.substitute(values))
    return _GRAPH.substitute(
        layers="".join(parts),
        attention_shares=", ".join(f"attention_shares_{index}" for index in range(config["num_hidden_layers"])),
        layer_count=config["num_hidden_layers"],
        width=width,
        head_count=head_count,
        head_width=width // head_count,
        scale=(3 * width / head_count) ** -0.5,  # an attention score is the sum of three terms
        epsilon=epsilon,
    )


def _compute_position_tables(config: dict[str, Any], weights: Weights) -> Weights:
    """Project the relative position embeddings for each layer: queries meet them as keys, and keys as queries."""
    embeddings = weights["encoder.rel_embeddings.weight"]
    deviations = np.sqrt(embeddings.var(axis=1, keepdims=True) + config["layer_norm_eps"])
    standardized = (embeddings - embeddings.mean(axis=1, keepdims=True)) / deviations
    positions = standardized * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]

    def project_positions(module: str) -> Floats:
        projected: Floats = positions @ weights[f"{module}.weight"].T + weights[f"{module}.bias"]
        return projected.T.reshape(config["num_attention_heads"], -1, len(positions))

    return {
        f"encoder.layer.{index}.positions_for_{name}": project_positions(
            f"encoder.layer.{index}.attention.self.{other_name}_proj"
        )
        for index in range(config["num_hidden_layers"])
        for name, other_name in (("query", "key"), ("key", "query"))
    }
