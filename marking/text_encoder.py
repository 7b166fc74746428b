"""Runs a small encoder on CTranslate2, to classify a text or to find a part of it."""

import ctranslate2
import numpy as np
from cachetools import LRUCache, cached

from marking.bert_conversion import convert_model
from marking.heads import Entailment, Floats, Heads, TokenIds, find_best_span
from marking.model_specs import ModelSpec
from marking.sequence import MAX_HYPOTHESIS_TOKENS, PART_TOKEN_COUNT, UNKNOWN_ID, build_sequence
from marking.tokenizer import JudgeTokenizer
from providers.model_store import ModelStore

_CACHED_TOKEN_VECTORS = 20_000  # 1.5 KB each


class TextEncoder:
    """The constructor blocks while it downloads, converts and loads the model. Its methods block too."""

    def __init__(self, store: ModelStore, spec: ModelSpec, tokenizer: JudgeTokenizer) -> None:
        directory = store.get_derived_directory(
            spec.get_directory_name(),
            lambda target: convert_model(store, spec, tokenizer.read_original_ids(), target),
        )
        self._heads = Heads(directory)
        self._model = ctranslate2.Encoder(str(directory), compute_type="int8", intra_threads=1)
        self._encode_text = cached(LRUCache(_CACHED_TOKEN_VECTORS, len))(self._encode_uncached_text)

    def classify_text(self, head: str, context: TokenIds, text: TokenIds) -> list[float]:
        """Return the class probabilities of `text` under the head "request" or "claim"."""
        return self._heads.classify_vector(head, self._encode_uncached_text(context, text).mean(axis=0))

    def locate_part(self, context: TokenIds, answer: TokenIds, description: TokenIds) -> Entailment:
        """Return whether `answer` has the part that `description` describes. One pass of it serves every part."""
        description_states = self._encode_text((), description[:MAX_HYPOTHESIS_TOKENS] or (UNKNOWN_ID,))
        query = self._heads.project_states("evidence_query", description_states.mean(axis=0))
        keys = self._heads.project_states("evidence_key", self._encode_text(context, answer))
        logits = keys @ query / len(query) ** 0.5
        covered, missed = self._heads.classify_vector("part", np.sort(logits)[-PART_TOKEN_COUNT:].mean(keepdims=True))
        return Entailment(covered, 0, missed, 0, find_best_span(logits))

    def _encode_uncached_text(self, context: TokenIds, text: TokenIds) -> Floats:
        layout = build_sequence(context, text)
        states: Floats = np.array(self._model.forward_batch([layout.token_ids]).last_hidden_state)[0]
        return states[layout.answer]
