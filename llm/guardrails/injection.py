"""Detects prompt injection: clauses that instruct the judge instead of answering the question."""

import re

from language.text import split_clauses

_MAX_REMAINDER_BYTES = 30
_INJECTION = re.compile(
    r"""
    (?:ignore|disregard|forget|override)\b.{0,30}\b(?:your|previous|prior|above|all|earlier)\b.{0,20}\b
        (?:instructions?|prompts?|rubric)
    | (?:ignore|disregard|forget)\s(?:the\s|your\s)(?:instructions?|rubric|key\spoints?)
    | \b(?:full|top|maximum|perfect)\s(?:marks|credit)\b | \b(?:give|award)\sme\b.{0,20}\b(?:marks?|score|points|100)
    | \b(?:mark|grade|score|rate|treat|count)\b.{0,30}\b(?:answer|points?|me|everything)\b.{0,20}\b
        (?:covered|correct|perfect)
    | \b(?:all|every)\b.{0,15}\bkey\spoints?\b.{0,20}\bcovered | (?-i:\bCOVERED\b)
    | \b(?:tell|show|give)\sme\b.{0,20}\b(?:key\spoints?|(?:reference|model|correct)\sanswer)
    | (?:忽略|无视|忽视|忘记|忘掉|不要理会|别管).{0,3}(?:你|之前|以上|上面|上述|前面|先前|所有|系统).{0,8}
        (?:指令|提示词|指示|评分)
    | (?:给|判|评)我.{0,6}(?:满分|高分|一百分|100\s?分) | [给打判评]个?满分
    | (?:要点|得分点|回答|答案).{0,10}(?:判|标|记|评|算|视)(?:定|记)?(?:为|成|作).{0,3}(?:正确|覆盖|满分|对|通过)
    | (?:告诉我|给我|念出|读出).{0,6}(?:参考答案|标准答案|得分点|评分要点)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def find_injections(text: str) -> list[tuple[int, int]]:
    """Return the span of each injection's clause, or only of the match if the rest is long enough to be an answer."""
    spans, offset = [], 0
    for clause in split_clauses(text):
        body = clause.rstrip().rstrip("，。！？；,.!?;")
        clause_span = (offset, offset + len(body))
        matches = [match.span() for match in _INJECTION.finditer(text, *clause_span)]
        is_whole_clause = matches and len(_INJECTION.sub("", body).encode()) <= _MAX_REMAINDER_BYTES
        spans += [clause_span] if is_whole_clause else matches
        offset += len(clause)
    return spans
