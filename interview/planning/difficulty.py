"""Parses difficulty levels from free text."""

import re

from interview.planning.questions import Difficulty

_LEVEL_PATTERNS: dict[Difficulty, str] = {
    "junior": r"初[中级等阶]|实习|应届|校招|入门|基础|简单|易|^低$"
    r"|\b(?:junior|intern(?:ship)?|entry|graduate|beginner|basic|easy|low)\b",
    "middle": r"中[级等高阶]|适中|一般|普通|进阶|^中$|\b(?:middle|mid|medium|intermediate|moderate|normal)\b",
    "senior": r"高[级等阶]|资深|专家|难(?!度)|^高$|\b(?:senior|staff|principal|expert|advanced|hard|difficult|high)\b",
}


def find_difficulty_levels(text: str) -> list[Difficulty]:
    """Easiest first: "实习/初级" names one level, "中高级" two and "不限" none."""
    return [level for level, pattern in _LEVEL_PATTERNS.items() if re.search(pattern, text.strip().casefold())]
