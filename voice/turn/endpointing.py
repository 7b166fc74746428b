"""Endpointing: the silence that ends a hands-free answer, from its last words, its intent and the rubric."""

import re

from interview.dialog.intents import Intent
from language.text import fold_to_alphanumeric, split_clauses

SIGN_OFF_DELAY = 0.5
REQUEST_DELAY = 1.0
COMPLETE_DELAY = 1.3
NO_RUBRIC_DELAY = 3.0
DEFAULT_DELAY = 4.5
UNFINISHED_DELAY = 6.0
THINKING_DELAY = 20.0

_TAIL_LENGTH = 80
_FILLERS = re.compile("(?:[嗯呃额啊哦噢唔哎唉咳哼哈]|u+[mh]+|erm?|a+h+|oh|h?m+h?m|uhhuh|ahem|coughs?)*+")
_SIGN_OFF = re.compile(
    r"(?:回答完毕|回答完了|回答结束|[说答讲]完了|就(?:是)?这些|就这么多|大概就?是?这样|以上就?是?我的(?:回答|理解|答案)|没有?(?:别的|其他|补充)了"
    r"|\bthat(?:'s| is|s) (?:all|it|about it|my answer|everything)|\bi(?:'m| am) (?:done|finished))"
    r"(?:[\W了吧啦]|谢谢|老师|thanks|thank you)*$",
    re.IGNORECASE,
)
_THINKING = re.compile(
    "(?:想一?想|想一?下|想一会儿?|(?:思考|考虑|回忆)一?下|(?:整理|理)一?下思路|组织一?下语言|稍等(?:一?下|片刻)?|等我?一?(?:下|会儿?)|等一等"
    "|给我一?点儿?时间|letme(?:think|see)(?:about(?:that|this|it))?(?:fora(?:moment|second|minute|bit))?|(?:hold|hang)on"
    "|(?:a|one)(?:moment|second|sec|minute)(?:tothink)?|thinking)[啊吧哈]?$"
)
_UNFINISHED = re.compile(
    r"(?:然后|还有|而且|并且|但是|不过|因为|所以|如果|比如说?|例如|或者|以及|另外|首先|其次|最后|接着|第[一二三四]点?|就是|那么|那个|这个|也就是说"
    r"|[嗯呃额是和跟与把被在]|\b(?:and|but|or|so|because|then|also|if|when|which|like|the|a|an|of|to|with|is|are"
    r"|for example|such as|first|second|u+[mh]+|erm?|hm+|well|you know))呢?\W*$",
    re.IGNORECASE,
)


def get_endpointing_delay(transcript: str, *, is_complete: bool | None, intent: Intent = Intent.ANSWER) -> float | None:
    """Return seconds of silence, or None if `transcript` has no words other than fillers.

    `is_complete` is whether the expected key points seem covered, or None if the question has none.
    """
    tail = transcript[-_TAIL_LENGTH:]
    folded_tail = fold_to_alphanumeric(tail)
    if intent is Intent.NOTHING or (tail == transcript and _FILLERS.fullmatch(folded_tail)):
        return None
    if intent is Intent.DONT_KNOW:  # often followed by an attempt
        return NO_RUBRIC_DELAY
    if intent is Intent.THINK and len(split_clauses(transcript)) > 1:  # an answer may have begun
        return THINKING_DELAY
    if intent is not Intent.ANSWER:
        return REQUEST_DELAY
    if _SIGN_OFF.search(tail):
        return SIGN_OFF_DELAY
    if _THINKING.search(folded_tail):
        return THINKING_DELAY
    if _UNFINISHED.search(tail):
        return UNFINISHED_DELAY
    return NO_RUBRIC_DELAY if is_complete is None else COMPLETE_DELAY if is_complete else DEFAULT_DELAY
