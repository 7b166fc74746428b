"""Filters a bank's questions by position, so that a front-end candidate gets no back-end questions.

Only a clear conflict counts. A position or a bank that names no track, such as one on networks, suits any other.
"""

import re
from collections import Counter

from interview.planning.questions import Bank, Question


def _compile_terms(latin: str, chinese: str = "(?!)") -> re.Pattern[str]:
    return re.compile(f"(?<![a-z])(?:{latin})(?![a-z])|{chinese}")


_FIELDS = {
    "front end": _compile_terms("front[ _-]?end|full[ _-]?stack", "前后?端|全栈"),
    "back end": _compile_terms("back[ _-]?end|server[ -]side|full[ _-]?stack", "后端|服务端|后台开发|全栈"),
    "mobile": _compile_terms("android|ios|flutter|mobile", "安卓|移动端|鸿蒙"),
    "machine learning": _compile_terms("machine learning|data scien(?:ce|tist)|nlp", "机器学习|深度学习|算法工程师"),
    "product or design": _compile_terms("product manager|designer", "产品经理|设计师"),
}
# A programming language, and the fields in which it is used.
_LANGUAGES = {
    "Java": (_compile_terms("java"), {"back end", "mobile"}),
    "Python": (_compile_terms("python"), {"back end", "machine learning"}),
    "Go": (_compile_terms("golang|go"), {"back end"}),
    "PHP": (_compile_terms("php"), {"back end"}),
    "C++": (_compile_terms(r"c\+\+"), {"back end", "mobile", "machine learning"}),
    "JavaScript": (_compile_terms("javascript|typescript|vue|react|node(?:js)?"), {"front end", "back end", "mobile"}),
}
_TECHNOLOGIES = {
    "front end": _compile_terms("css|html|dom|vue|react|webpack|javascript"),
    "back end": _compile_terms("java|jvm|spring|mysql|innodb|redis|kafka|mybatis|hashmap|django"),
}


def filter_by_track(bank: Bank, position: str) -> list[Question]:
    """Return [] if the whole bank is for another track; from a mixed bank, drop only the conflicting topics."""
    requested_track = _detect_track(position)
    if not any(requested_track):
        return list(bank.questions)
    bank_track = _detect_track(f"{bank.id} {bank.title}")
    if _has_conflict(requested_track, bank_track if any(bank_track) else (_infer_fields(bank), set())):
        return []
    excluded_topics = {
        topic
        for topic in {question.topic for question in bank.questions}
        if _has_conflict(requested_track, _detect_track(topic))
    }
    return [question for question in bank.questions if question.topic not in excluded_topics]


def _detect_track(text: str) -> tuple[set[str], set[str]]:
    """Return the fields and the programming languages that `text` mentions."""
    text = text.casefold()
    fields = {name for name, pattern in _FIELDS.items() if pattern.search(text)}
    languages = {name for name, (pattern, _) in _LANGUAGES.items() if pattern.search(text)}
    return fields or {field for name in languages for field in _LANGUAGES[name][1]}, languages


def _has_conflict(first: tuple[set[str], set[str]], second: tuple[set[str], set[str]]) -> bool:
    return any(left and right and left.isdisjoint(right) for left, right in zip(first, second, strict=True))


def _infer_fields(bank: Bank) -> set[str]:
    """Infer fields from the questions of a bank whose name has none. Most of them must mention a technology."""
    sample = bank.questions[:: len(bank.questions) // 100 + 1]
    texts = [f"{question.topic} {question.question}".casefold() for question in sample]
    counts = Counter(field for text in texts for field, pattern in _TECHNOLOGIES.items() if pattern.search(text))
    return set(counts) if 2 * counts.total() > len(sample) else set()
