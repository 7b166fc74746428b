"""Derives the terms that prime speech recognition for a question."""

import re

from banks.enrichment.claims import VERBS, get_base_form
from interview.text.tokenization import extract_phrases, parse_word_set, segment_chinese
from language.text import HAN, Language

_MAX_TERMS = 16
_IDENTIFIER = re.compile(r"[A-Za-z].*[A-Z0-9_+#]")
_COMMON_WORDS = VERBS | parse_word_set(
    """区别 不同 相同 特点 作用 原理 介绍 简述 说说 谈谈 讲讲 解释 理解 了解 分别 场景 问题 情况 好处 优点 缺点
    优缺点 意思 实现 基本 常见 多个 两个 每个 所有 其他 自己 应该 之后 以后 之前 是否 过程 方式 可以 怎么办 什么
    怎么 这么 时候 起来 一定 同时 大量 结果 例子 原因 找到 difference different describe explain example happen
    without always several across something"""
)
# Characters that the segmenter splits off although they begin or end a term, as in 弱引用 and 哈希表.
_PREFIXES = frozenset("红内外左右强弱软虚栈堆父子主单非")
_SUFFIXES = frozenset("表器类树锁池栈堆值键码区图域符")


def derive_terms(texts: list[str], language: Language) -> tuple[str, ...]:
    """Return the words that a recognizer is likeliest to miss: identifiers, then other long or foreign words."""
    terms: dict[str, str] = {}
    for word in _extract_words("\n".join(text[:300] for text in texts)):
        min_length = 2 if language == "zh" or not word.isascii() or _IDENTIFIER.match(word) else 6
        if min_length <= len(word) <= 40 and word[0].isalpha() and get_base_form(word.lower()) not in _COMMON_WORDS:
            terms.setdefault(word.lower(), word)
    ranked = sorted(terms.values(), key=lambda term: (not _IDENTIFIER.match(term), not term.isascii()))
    return tuple(ranked[:_MAX_TERMS])


def _extract_words(text: str) -> list[str]:
    words = [phrase for phrase in extract_phrases(text) if phrase.isascii()]
    for run in re.findall(f"[{HAN}]+", text):
        previous = ""
        for word in segment_chinese(run):
            if word in _COMMON_WORDS or extract_phrases(word) != [word]:
                previous = ""
            elif previous and (word in _SUFFIXES or previous in _PREFIXES):
                previous = words[-1] = previous + word
            else:
                words.append(previous := word)
    return words
