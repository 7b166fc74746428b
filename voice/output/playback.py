"""Tracks the playback position of an utterance and maps it to text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tts.base import BYTES_PER_SECOND, Word

_QUESTION_HEARD_FRACTION = 0.7
_MAX_SECONDS_PER_TEXT_BYTE = 0.09
"""Estimates the duration of a clause whose audio is incomplete, from its UTF-8 length."""


@dataclass(slots=True)
class Span:
    """One clause and its time range in the utterance's audio."""

    text: str
    is_question: bool
    start: float | None = None
    end: float | None = None
    words: list[Word] = field(default_factory=list)

    def count_played_characters(self, seconds: float) -> int:
        if self.start is None or seconds < self.start:
            return 0
        if self.end is not None and seconds >= self.end:
            return len(self.text)
        if self.words and self.end is not None:
            played = sum(len(word.text) for word in self.words if self.start + word.end_ms / 1000 <= seconds)
            fraction = played / (sum(len(word.text) for word in self.words) or 1)
        elif self.end is not None:
            fraction = (seconds - self.start) / (self.end - self.start)
        else:
            fraction = (seconds - self.start) / (_MAX_SECONDS_PER_TEXT_BYTE * len(self.text.encode()))
        count = min(int(fraction * len(self.text)), len(self.text) - 1)
        while count and re.fullmatch("[A-Za-z0-9]{2}", self.text[count - 1 : count + 1]):  # not inside a word
            count -= 1
        return count


class PlaybackTracker:
    """Estimates the position from `clock`, and corrects it with the client's reports."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.spans: list[Span] = []
        self.sent_seconds = 0.0
        self._clock = clock
        self._position = 0.0
        self._reported_position = 0.0
        self._playing_since: float | None = clock()

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def is_paused(self) -> bool:
        return self._playing_since is None

    def get_position(self) -> float:
        elapsed = 0 if self._playing_since is None else self._clock() - self._playing_since
        return min(self._position + elapsed, self.sent_seconds)

    def add_audio(self, byte_count: int) -> None:
        self._set_position(self.get_position())
        self.sent_seconds += byte_count / BYTES_PER_SECOND

    def report_position(self, seconds: float) -> bool:
        """Return whether playback has advanced since the last report."""
        self._set_position(min(seconds, self.sent_seconds))
        has_advanced = self._position > self._reported_position
        self._reported_position = max(self._position, self._reported_position)
        return has_advanced

    def pause(self) -> None:
        self._position, self._playing_since = self.get_position(), None

    def resume(self) -> None:
        self._position, self._playing_since = self.get_position(), self._clock()

    def get_played_text(self, seconds: float) -> str:
        return "".join(span.text[: span.count_played_characters(seconds)] for span in self.spans).rstrip()

    def is_question_played(self, seconds: float) -> bool:
        spans = [span for span in self.spans if span.is_question]
        played = sum(span.count_played_characters(seconds) for span in spans)
        return bool(spans) and played >= _QUESTION_HEARD_FRACTION * sum(len(span.text) for span in spans)

    def _set_position(self, position: float) -> None:
        self._position = position
        if self._playing_since is not None:
            self._playing_since = self._clock()
