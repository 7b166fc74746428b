"""Detects a quote that only repeats the interviewer's words, which earns no credit from any judge."""

import re
from itertools import pairwise

from interview.dialog.transcript import Role
from interview.scoring.verdicts import JudgeInput
from language.text import HAN, fold_text, fold_to_alphanumeric, split_clauses

_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_MIN_QUOTE_BYTES = 27
"""Nine Han characters, or about six words. A shorter quote may pick one of the alternatives that a question offers."""
_MIN_REPEATED_SHARE = 0.9


def list_interviewer_lines(judge_input: JudgeInput) -> list[str]:
    spoken = [line.content for line in judge_input.history if line.role is Role.ASSISTANT]
    return [judge_input.question.question, *spoken, judge_input.asked]


def repeats_interviewer(quote: str, judge_input: JudgeInput) -> bool:
    """Return True if `quote` adds nothing to the question, follow-ups and hints that the student has heard."""
    lines = list_interviewer_lines(judge_input)
    folded = fold_to_alphanumeric(quote)
    if len(folded.encode()) < _MIN_QUOTE_BYTES:
        questions = [
            clause for line in lines for clause in split_clauses(line) if clause.rstrip().endswith(("?", "？"))
        ]
        return bool(folded) and any(folded == fold_to_alphanumeric(text) for text in (*lines, *questions))
    heard = {bigram for line in lines for bigram in _list_bigrams(line)}
    bigrams = _list_bigrams(quote)
    return bool(bigrams) and sum(bigram in heard for bigram in bigrams) >= _MIN_REPEATED_SHARE * len(bigrams)


def _list_bigrams(text: str) -> list[tuple[str, str]]:
    return list(pairwise(_UNIT.findall(fold_text(text))))
