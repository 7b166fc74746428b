"""Merges an adapter into a BERT model and saves it for CTranslate2 in int8, without PyTorch."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors.numpy import load_file

from marking.heads import Weights, merge_adapter
from marking.model_specs import ModelSpec
from providers.model_store import ModelStore


def convert_model(store: ModelStore, spec: ModelSpec, token_ids: Sequence[int], target: Path) -> None:
    """Write the model to the directory `target`, keeping only the embeddings of `token_ids`."""
    config = json.loads(store.fetch_file(spec.repository, "config.json").read_bytes())
    weights = load_file(store.fetch_file(spec.repository, "model.safetensors"))
    merge_adapter(spec.adapter_path, weights, target)
    model = specs.TransformerEncoderModelSpec(_build_encoder(config, weights, token_ids))
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.register_vocabulary([str(token_id) for token_id in token_ids])
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))


def _build_encoder(config: dict[str, Any], weights: Weights, token_ids: Sequence[int]) -> Any:
    def set_linear(linear: Any, *names: str) -> None:
        linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def set_layer_norm(norm: Any, name: str) -> None:
        norm.gamma, norm.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"][token_ids]
    # Every token has type 0, so that vector is added once.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
    )
    set_layer_norm(encoder.layernorm_embedding, "embeddings")
    for index, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{index}"
        attention = layer.self_attention
        set_linear(attention.linear[0], *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        set_linear(attention.linear[1], f"{name}.attention.output.dense")
        set_layer_norm(attention.layer_norm, f"{name}.attention.output")
        set_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        set_linear(layer.ffn.linear_1, f"{name}.output.dense")
        set_layer_norm(layer.ffn.layer_norm, f"{name}.output")
    return encoder
