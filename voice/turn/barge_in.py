"""Barge-in: whether words recognized during an utterance should interrupt it."""

import re
from difflib import SequenceMatcher

from language.text import fold_to_alphanumeric

_BACKCHANNEL = re.compile("(?:[嗯哦噢啊]|好的?|对|是的|明白|ok(?:ay)?|yeah|yes|right|sure|isee|uhhuh)+")
_MAX_BACKCHANNEL_LENGTH = 20
_MAX_COMPARED_LENGTH = 200
_ECHO_OVERLAP = 0.7


def is_barge_in(transcript: str, utterance_text: str) -> bool:
    """Return False for a backchannel such as "嗯" or "okay", and for an echo of `utterance_text`."""
    text = fold_to_alphanumeric(transcript)[:_MAX_COMPARED_LENGTH]
    if not text or (len(text) < _MAX_BACKCHANNEL_LENGTH and _BACKCHANNEL.fullmatch(text)):
        return False
    blocks = SequenceMatcher(None, text, fold_to_alphanumeric(utterance_text), autojunk=False).get_matching_blocks()
    min_block_size = min(len(text), 4 if text.isascii() else 2)
    return sum(block.size for block in blocks if block.size >= min_block_size) < _ECHO_OVERLAP * len(text)
