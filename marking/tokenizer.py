"""A base model's tokenizer, pruned to the scripts that Viva reads."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tokenizers import Tokenizer

from language.text import HAN
from marking.model_specs import ModelSpec
from marking.sequence import UNKNOWN_ID
from providers.model_store import ModelStore

# Dropping the tokens of other scripts more than halves the memory of the tokenizer and the embedding tables.
_KEPT_TOKEN = re.compile(f"▁?(?:[!-~{HAN}]*|.)")
_MAX_UNALIGNED_CHARACTERS = 8


class JudgeTokenizer:
    """The constructor blocks while it downloads and loads the vocabulary."""

    def __init__(self, store: ModelStore, spec: ModelSpec) -> None:
        self.directory = store.get_derived_directory(
            f"judge-{spec.name}-tokenizer", partial(_prune_vocabulary, store, spec.repository)
        )
        self._tokenizer = Tokenizer.from_file(str(self.directory / "tokenizer.json")).compile()

    def read_original_ids(self) -> list[int]:
        """Return, for each token, its row in the published embedding tables."""
        return list(json.loads((self.directory / "original_ids.json").read_bytes()))

    def encode_text(self, text: str) -> tuple[int, ...]:
        """Return token ids. A marker that `text` spells out, such as "<s>", becomes the unknown token."""
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        )
        return tuple(max(token_id, UNKNOWN_ID) for token_id in encoding.ids)

    def encode_texts(self, texts: Sequence[str]) -> list[tuple[int, ...]]:
        return [self.encode_text(text) for text in texts]

    def align_tokens(self, text: str, token_ids: Sequence[int]) -> list[tuple[int, int]]:
        """Return each token's (start, end) in `text`. The span is empty for a token that cannot be located."""
        forms = [unicodedata.normalize("NFKC", character) for character in text]
        normalized = "".join(forms)
        indices = [index for index, form in enumerate(forms) for _ in form] + [len(text)]
        spans, cursor = [], 0
        for token in self._tokenizer.decode_tokens(list(token_ids)):
            piece = token.removeprefix("▁")
            start = normalized.find(piece, cursor)
            if piece and start >= 0 and len(normalized[cursor:start].strip()) <= _MAX_UNALIGNED_CHARACTERS:
                cursor = start + len(piece)
                spans.append((indices[start], indices[cursor - 1] + 1))
            else:
                spans.append((indices[cursor], indices[cursor]))
        return spans


def _prune_vocabulary(store: ModelStore, repository: str, target: Path) -> None:
    tokenizer = json.loads(store.fetch_file(repository, "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    kept_ids = [index for index, (token, _) in enumerate(vocabulary) if _KEPT_TOKEN.fullmatch(token)]
    tokenizer["model"]["vocab"] = [vocabulary[index] for index in kept_ids]
    tokenizer["added_tokens"] = [token for token in tokenizer["added_tokens"] if token["id"] <= UNKNOWN_ID]
    (target / "tokenizer.json").write_text(json.dumps(tokenizer))
    (target / "original_ids.json").write_text(json.dumps(kept_ids))
