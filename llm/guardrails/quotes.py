"""Locates a chat model's quotes in the student's answer."""

import re

from llm.guardrails.masking import PLACEHOLDER, MaskedText

_ELLIPSIS = re.compile(r"…+|\.{3}")


class QuoteLocator:
    """Models alter case, spacing and punctuation, so matching ignores them. Masked text cannot be quoted."""

    def __init__(self, answer: MaskedText) -> None:
        self._answer = answer
        spans = [*answer.hidden, *(match.span() for match in PLACEHOLDER.finditer(answer.original))]
        masked = {index for start, end in spans for index in range(start, end)}
        self._offsets = [
            index for index, character in enumerate(answer.original) if character.isalnum() and index not in masked
        ]
        self._folded = _fold_characters("".join(answer.original[index] for index in self._offsets))

    def find_quote(self, quote: str) -> str | None:
        """Return the substring of the original answer that `quote` stands for, or None if there is none."""
        quote = PLACEHOLDER.sub("", quote).strip()
        if quote in self._answer.original and quote in self._answer.text and _fold_characters(quote):
            return quote
        first, end = None, 0
        for part in filter(None, map(_fold_characters, _ELLIPSIS.split(quote))):
            start = self._folded.find(part, end)
            if start < 0:
                return None
            first, end = start if first is None else first, start + len(part)
        return None if first is None else self._answer.original[self._offsets[first] : self._offsets[end - 1] + 1]


def _fold_characters(text: str) -> str:
    """Keep exactly one lower-case character for each letter or digit, so that offsets map back."""
    return "".join(character.lower()[0] for character in text if character.isalnum())
