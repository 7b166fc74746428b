"""An answer as tokens: its windows, and the quotes that are cut from it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from interview.dialog.transcript import Role
from interview.scoring.verdicts import JudgeInput
from language.text import split_clauses
from marking.heads import TokenIds
from marking.sequence import MAX_ANSWER_TOKENS, select_premise_context
from marking.tokenizer import JudgeTokenizer

_WINDOW_STRIDE = MAX_ANSWER_TOKENS - 40
_MAX_WIDENING_BYTES = 48
_QUOTE_PADDING = " \t\r\n，。、；：,.;:"


@dataclass(frozen=True, slots=True)
class TokenizedAnswer:
    text: str
    context: TokenIds
    is_reply: bool
    token_ids: TokenIds
    offsets: list[tuple[int, int]]

    @classmethod
    def from_input(cls, judge_input: JudgeInput, tokenizer: JudgeTokenizer) -> Self:
        """The context is the question, the student's earlier answers to it, and the latest prompt."""
        earlier_answers = [line.content for line in judge_input.history if line.role is Role.STUDENT]
        context = "\n".join([judge_input.question.question, *earlier_answers, judge_input.asked])
        token_ids = tokenizer.encode_text(judge_input.answer)
        offsets = tokenizer.align_tokens(judge_input.answer, token_ids)
        return cls(
            judge_input.answer,
            tokenizer.encode_text(context),
            bool(earlier_answers or judge_input.asked),
            token_ids,
            offsets,
        )

    def list_window_starts(self) -> list[int]:
        """Windows start at fixed offsets, so a growing answer finds its earlier windows in the models' caches."""
        return list(range(0, max(1, len(self.token_ids) - (MAX_ANSWER_TOKENS - _WINDOW_STRIDE)), _WINDOW_STRIDE))

    def get_window(self, start: int) -> TokenIds:
        return self.token_ids[start : start + MAX_ANSWER_TOKENS]

    def get_window_context(self, start: int) -> TokenIds:
        return select_premise_context(self.context, len(self.get_window(start)), is_reply=self.is_reply)

    def get_window_text(self, start: int) -> str:
        offsets = self.offsets[start : start + MAX_ANSWER_TOKENS]
        return self.text[offsets[0][0] : offsets[-1][1]]

    def extract_quote(self, evidence: range) -> str:
        """Return the text of the tokens in `evidence`, widened to whole Latin words."""
        start, end = self.offsets[evidence[0]][0], self.offsets[evidence[-1]][1]
        while start and _is_inside_word(self.text, start):
            start -= 1
        while _is_inside_word(self.text, end):
            end += 1
        return self.text[start:end].strip(_QUOTE_PADDING) or self.text.strip()

    def widen_quote(self, quote: str) -> str:
        """Extend each end of `quote` to its clause's boundary if that is near, so that no phrase is cut."""
        if not quote:
            return quote
        start = self.text.find(quote)
        end, boundaries = start + len(quote), list(accumulate(map(len, split_clauses(self.text)), initial=0))
        head = self.text[boundaries[bisect_right(boundaries, start) - 1] : start]
        tail = self.text[end : boundaries[bisect_left(boundaries, end)]]
        head, tail = (part if len(part.encode()) <= _MAX_WIDENING_BYTES else "" for part in (head, tail))
        return head.lstrip(_QUOTE_PADDING) + quote + tail.rstrip(_QUOTE_PADDING)


def _is_inside_word(text: str, index: int) -> bool:
    pair = text[max(0, index - 1) : index + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()
