"""Runs the entailment model on ONNX Runtime."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime

from marking.heads import Entailment, Floats, Heads, TokenIds, find_best_span
from marking.model_specs import ENTAILMENT_MODEL
from marking.packing import (
    ATTENTION_FLOOR,
    ATTENTION_SCALE,
    EMBEDDINGS_FILENAME,
    GRAPH_FILENAME,
    PackedSequence,
    pack_sequence,
)
from marking.tokenizer import JudgeTokenizer
from providers.model_store import ModelStore

_CACHED_PASSES = 2048


class CrossEncoder:
    """The constructor blocks while it downloads, converts and loads the model. A pass runs on the caller's thread."""

    def __init__(self, store: ModelStore, tokenizer: JudgeTokenizer) -> None:
        def convert_model(target: Path) -> None:
            from marking import deberta_conversion  # only the first start needs the onnx package in memory

            deberta_conversion.convert_model(store, ENTAILMENT_MODEL, tokenizer.read_original_ids(), target)

        directory = store.get_derived_directory(ENTAILMENT_MODEL.get_directory_name(), convert_model)
        self._heads = Heads(directory)
        self._embeddings = np.load(directory / EMBEDDINGS_FILENAME, mmap_mode="r")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(directory / GRAPH_FILENAME, options, ["CPUExecutionProvider"])
        self._predict_cached_entailments = lru_cache(_CACHED_PASSES)(self._predict_uncached_entailments)

    def predict_entailments(
        self, context: TokenIds, answer: TokenIds, hypotheses: tuple[TokenIds, ...]
    ) -> tuple[Entailment, ...]:
        """Read all `hypotheses` in one pass. Neither they nor `answer` is empty. Results are cached."""
        return self._predict_cached_entailments(context, answer, hypotheses)

    def _predict_uncached_entailments(
        self, context: TokenIds, answer: TokenIds, hypotheses: tuple[TokenIds, ...]
    ) -> tuple[Entailment, ...]:
        layout = pack_sequence(context, answer, hypotheses)
        pooled, attention_shares = self._run_graph(layout)
        features = ATTENTION_SCALE * np.sqrt(attention_shares[:, layout.answer].T + ATTENTION_FLOOR)
        return tuple(map(self._apply_heads, pooled, features, strict=True))

    def _apply_heads(self, pooled: Floats, features: Floats) -> Entailment:
        """`features` has, for each token of the answer, the attention that it pays to the hypothesis in each head."""
        covered, partial, missed, wrong = self._heads.classify_vector("verdict", pooled)
        token_logits = self._heads.project_states("evidence_token", features)[:, 0]
        answer_logit = self._heads.project_states("evidence_answer", features.mean(axis=0))
        return Entailment(covered, partial, missed, wrong, find_best_span(token_logits + answer_logit))

    def _run_graph(self, layout: PackedSequence) -> list[Floats]:
        inputs = {
            "embeddings": self._embeddings[layout.token_ids].astype(np.float32),
            "attention_bias": layout.build_attention_bias(),
            "buckets": layout.build_position_buckets(),
            "starts": np.array([hypothesis.start - 1 for hypothesis in layout.hypotheses], np.int64),
            "hypothesis_masks": layout.build_hypothesis_masks(),
        }
        return list(self._session.run(None, inputs))
