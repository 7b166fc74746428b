"""Classifies a heading or line: a question, a bare subject, a label such as "答案", or front and back matter."""

import re

from language.text import contains_han

_DECORATION = "\\s★☆⭐✨❗❓✅⬆↥↑\u200d\u2002\ufe0f\u200b\U0001f300-\U0001faff"
ARROW_MARKER = re.compile(r"^[-=]+>+\s*")
"""Typed before each question in some text files, as in "==> "."""
QUESTION_PREFIX = re.compile(
    r"(?:Q|Question|问题?|面试题|题目?) ?\d{0,4} ?[:：]|(?:Q\.? ?|Question |问题 ?|面试题 ?)\d{1,4} ?[.、)\- ]|Q[.)]"
    r"|第 ?[\d一二三四五六七八九十]{1,4} ?[题问][:：.、 ]",
    re.IGNORECASE,
)
_NUMBER_PREFIX = re.compile(
    rf"(?:{QUESTION_PREFIX.pattern}|\d{{1,4}}(?:\.\d{{1,3}})*(?:[.．](?!\d)|[、)）:：]|- )|[(（]\d{{1,3}}[)）]"
    r"|[1-9]\d?(?:\.[1-9]\d?)+ (?![-+*/=和与加])|[一二三四五六七八九十]{1,3}[、.．])\s*",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[(（【\[](?:非常|很|不)?(?:重要|重点|可选|选[学看读做]|了解(?:即可)?|必[看会问考背]|高频|常[考问]|进阶|补充|扩展|拓展|加分项?"
    rf"|optional|important|bonus|advanced|\d{{1,2}} ?(?:分|marks?|points?)|[{_DECORATION}]{{1,10}})[)）】\]]"
    r"|\{#[\w-]{1,80}\}|(?<=[?？])(?: #[\w/-]{1,40}){1,5}$",  # an anchor; a note's tags
    re.IGNORECASE,
)
_QUESTION_WORDING = re.compile(
    r"[?？]|什么|为何|为啥|如何|怎[么样]|哪|多少|是否|[吗呢么]$|区别|异同|说说|谈谈|讲讲|聊聊|[说谈讲聊]一?下|[说谈讲聊]一[说谈讲聊]"
    r"|(?:介绍|解释|描述)一?下|简述|^请(?!求)"
    r"|(?:写|实现|设计)一[个段]|^(?:解释(?![器型执性])|试述|论述|阐述|简要|简单介绍|列举|列出|写出|给出|举例|手写)"
    r"|^(?:what|why|how|when|where|which|who|explain|describe|compare|tell|define|discuss|differentiate|distinguish"
    r"|is|are|can|could|do|does|did|should|would|will|have you"
    r"|give|mention|talk about|name(?= \w+ \w+ ))\b(?![-.])"
    r"|^(?:name|list|write|design|implement|provide|state|outline)"
    r" (?:an?|the|some|any|all|out|down|few|two|three|four)\b"
    r"|\bdifferences? between\b",
    re.IGNORECASE,
)
_PERIPHERAL_TITLE = re.compile(
    r"参考(?:资料|文献|文章|链接|书[籍目])?|[致鸣感]谢|巨人的肩膀|前言|序言?|后记|目录|[总小]结|结语|写在[前最][面后]"
    r"|(?:推荐|相关|扩展|延伸)阅读|公众号|关于(?:作者|我)|版权.*|更新记录|面试官心理分析|references?|acknowledge?ments?"
    r"|(?:table of )?contents|further reading|see also|credits|licen[cs]e|summary|introduction|thanks|disclaimer"
    r"|(?:how to )?contribut\w+|(?:additional |other )?resources",
    re.IGNORECASE,
)
QUESTION_LABEL = re.compile(r"(?:面试题|问题|题目|question) ?\d*", re.IGNORECASE)
_ANSWER_WORD = r"面试题剖析|(?:参考|标准|查看|正确)?(?:答案|回答)|解[答析]|展开|(?:\w+ )?answer|solution"
ANSWER_LABEL = re.compile(rf"\W*(?:{_ANSWER_WORD})\W*", re.IGNORECASE)
ANSWER_PREFIX = re.compile(
    rf"(?:(?:{_ANSWER_WORD}|答|ans|a(?=\d* ?[:：])) ?\d* ?(?:[:：]-?|[-=]+>)|ans ?\d*\."
    rf"|[【\[](?:{_ANSWER_WORD}|答)[】\]][:：]?)\s*",
    re.IGNORECASE,
)
"""An answer's label at the start of a line, as in "答：" or "Answer:"."""
_MAX_SUBJECT_BYTES = 60


def clean_title(title: str) -> tuple[str, bool]:
    """Return `title` without its number, stars and remarks such as "（可选）", and whether it had a number."""
    text = _strip_decoration(_REMARK.sub("", ARROW_MARKER.sub("", title))).removeprefix("# ")
    if not (prefix := _NUMBER_PREFIX.match(text)):
        return text, False
    return _strip_decoration(text[prefix.end() :]) or text, any(map(str.isnumeric, prefix[0]))


def is_question(text: str) -> bool:
    return _QUESTION_WORDING.search(text) is not None


def is_bare_subject(text: str) -> bool:
    """Whether `text` is a title such as "Slices in Go", rather than a question or an instruction."""
    is_sentence = text.endswith((".", "。", "!", "！", ":", "：")) or re.search("[\n，]", text)
    return bool(text) and not is_sentence and not is_question(text) and len(text.encode()) <= _MAX_SUBJECT_BYTES


def is_peripheral(title: str) -> bool:
    """Whether `title` names front or back matter, such as a preface or references."""
    return _PERIPHERAL_TITLE.fullmatch(title.rstrip(":：?？")) is not None


def phrase_as_question(subject: str, answer: str) -> str:
    if contains_han(subject + answer[:200]):
        return f"请讲一讲{' ' * subject[:1].isascii()}{subject}。"
    return f"Tell me about {subject}."


def _strip_decoration(text: str) -> str:
    for _ in range(2):  # each end in turn, because a pattern anchored at the end would take quadratic time
        text = re.sub(f"^[{_DECORATION}]+", "", text)[::-1]
    return text
