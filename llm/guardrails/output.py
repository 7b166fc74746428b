"""The output guardrail: validates generated wording before it is spoken."""

import re
from collections.abc import Iterator

from language.text import CLAUSE_END, Language, contains_han
from llm.errors import GuardrailViolationError, InvalidResponseError
from llm.guardrails.masking import PLACEHOLDER

# In UTF-8 bytes, which are proportional to speaking time in both languages.
MAX_BYTES = {"greeting": 150, "follow_up": 300, "comment": 150, "clarify": 220, "closing": 180}

_MARKUP = re.compile(r"^\s*(?:#{1,6} |[-*>] |(?:Interviewer|面试官)[:：] ?)|(?<![\w)] )\*\*|\*\*(?! [\w(])|[`“”\"]")
# A confused model describes the input; a valid response addresses the student.
_ADDRESSES_STUDENT = {
    "zh": re.compile(
        "[你您嗯谢请那？]|^好|好[的，。！]|我们|咱们|同学|欢迎|刚才|明白|了解|收到|知道了|今天|面试|辛苦|回答|不错|问的是"
    ),
    "en": re.compile(
        r"\b(?:your?|we|let's|thanks?|hello|hi|welcome|okay|all ?right|understood|noted|I see|got it|other words)\b"
        r"|^(?:good|great|nice|well done|right)\b|\bI'm asking|\?",
        re.IGNORECASE,
    ),
}
_NOT_SPEECH = re.compile(
    r"[{}]|</?think|<\||https?://|missingPoint|doNotRepeat|topicsDiscussed|^\W*\w+: |^\W*\d+[.、]\s*$"
    r"|missing point|key point|\b(?:the|this) (?:candidate|sentence|text|prompt)\b"
    r"|(?:input|example) (?:is data|provided)"
    r"|\bAI (?:assistant|model)|as an AI|language model|I(?: am|'m) (?:sorry|not able|unable|an? )|(?:help|assist) you"
    r"|得分点|缺失的要点|候选人的|作为.{0,4}(?:AI|人工智能|模型)",
    re.IGNORECASE,
)
_SCORE_MENTION = re.compile(
    r"(?:full|top) marks|\d+ ?(?:/ ?10|out of|marks)|you(?: have|'ve)? passed|满分|\d+ ?分(?![钟之片区])", re.IGNORECASE
)
_PRAISE = re.compile(
    r"\b(?:excellent|perfect|impressive|well done|spot on|exactly right"
    r"|(?:that's|that is|you're|you are) (?:right|correct)"
    r"|(?:good|great|nice|solid|strong|correct) (?:answer|job|work|point|explanation|start))\b"
    r"|^\W*(?:good|great|correct)\W*$"
    r"|很好|非常好|不错|很棒|太棒|真棒|完美|优秀|出色|没错|完全正确|[答说讲]得?对|(?:很|非常)(?:准确|全面|到位|正确|扎实|清楚|清晰)",
    re.IGNORECASE,
)
_REQUEST = re.compile(r"请|[说讲谈聊]{2}|[说讲]一下|\b(?:tell|explain|describe|walk)\b", re.IGNORECASE)
_COMPLETE_SENTENCE = re.compile(r".{20}[.。]\s*$")
_GREETING = re.compile(r"^\W*(?:[你您]好|hello\b|welcome\b)|欢迎(?:参加|来到)", re.IGNORECASE)
_OWN_QUESTION = re.compile(r"[?？]\s*$|\b(?:like|want|going) to ask\b|请问|我想问", re.IGNORECASE)


class OutputGuardrail:
    """Splits a streamed response into clauses, and raises InvalidResponseError at the first invalid one."""

    def __init__(self, purpose: str, language: Language, *, may_praise: bool) -> None:
        self._purpose = purpose
        self._language = language
        self._may_praise = may_praise
        self._accepted_text = ""
        self._withheld_clauses: list[str] = []
        self._pending = ""

    @property
    def should_stop(self) -> bool:
        """Whether the model continues after its question, possibly with the answer."""
        return self._has_asked and any(character.isalnum() for character in self._pending)

    @property
    def _has_asked(self) -> bool:
        return self._accepted_text.rstrip().endswith(("?", "？"))

    @property
    def _addresses_student(self) -> bool:
        return bool(_ADDRESSES_STUDENT[self._language].search(self._accepted_text))

    def feed(self, chunk: str) -> Iterator[str]:
        self._pending += chunk
        while not self._has_asked and (end := CLAUSE_END.search(self._pending)):
            clause, self._pending = self._pending[: end.end()], self._pending[end.end() :]
            self._check_clause(clause)
            if self._addresses_student:
                yield from self._release_clauses()

    def flush(self) -> list[str]:
        if not self._has_asked:
            if self._pending.rstrip()[-1:].isalnum():
                raise InvalidResponseError("The chat model stopped in mid-sentence.")
            self._check_clause(self._pending)
        if not self._addresses_student:
            raise InvalidResponseError("The chat model's response does not address the student.")
        if self._purpose == "follow_up" and not (self._has_asked or _REQUEST.search(self._accepted_text)):
            raise InvalidResponseError("The chat model asked no question.")
        return self._release_clauses()

    def _release_clauses(self) -> list[str]:
        clauses, self._withheld_clauses = self._withheld_clauses, []
        return clauses

    def _check_clause(self, clause: str) -> None:
        clause = _MARKUP.sub("", clause).replace("\n", " ")
        if not any(character.isalnum() for character in clause):
            return
        if defect := self._find_defect(clause):
            raise InvalidResponseError(f"The chat model's wording {defect}.")
        if _SCORE_MENTION.search(clause) or (not self._may_praise and _PRAISE.search(clause)):
            raise GuardrailViolationError("The chat model's wording contains a score or unearned praise.")
        if self._purpose != "follow_up" and _OWN_QUESTION.search(clause):
            raise GuardrailViolationError("The chat model's wording asks a question of its own.")
        self._withheld_clauses.append(clause.lstrip() if self._accepted_text[-1:] in ("", " ") else clause)
        self._accepted_text += self._withheld_clauses[-1]

    def _find_defect(self, clause: str) -> str:
        is_chinese = contains_han(clause)
        # A Chinese sentence may hold a clause that is only a term, such as "HashMap，".
        if is_chinese if self._language == "en" else not is_chinese and len(clause.split()) > 2:
            return "is in the wrong language"
        if _NOT_SPEECH.search(clause) or PLACEHOLDER.search(clause):
            return "is not an interviewer's speech"
        if self._purpose != "greeting" and _GREETING.search(clause):
            return "repeats the greeting"
        is_repeated = len(clause) > 8 and clause.strip() in self._accepted_text
        is_too_long = len((self._accepted_text + clause).encode()) > MAX_BYTES[self._purpose]
        has_extra_sentence = self._purpose == "clarify" and _COMPLETE_SENTENCE.search(self._accepted_text)
        return "is repetitive or too long" if is_repeated or is_too_long or has_extra_sentence else ""
