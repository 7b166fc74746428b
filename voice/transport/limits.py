"""Size and rate limits of one connection."""

from dataclasses import dataclass

from audio.buffer import BYTES_PER_SECOND
from voice.turn.state import MAX_ANSWER_BYTES

MAX_FRAME_BYTES = 4 * 2**20
"""A larger frame closes the socket unread. A smaller one that exceeds another limit gets an ERROR."""
MAX_AUDIO_FRAME_BYTES = 2**20
MAX_MESSAGE_CHARACTERS = 64_000
MAX_ANSWER_CHARACTERS = 10_000

MESSAGES_PER_SECOND, MESSAGE_BURST = 50, 300
AUDIO_BYTES_PER_SECOND, AUDIO_BURST = 20 * BYTES_PER_SECOND, 3 * MAX_ANSWER_BYTES
"""The burst lets a client resend a whole answer at once."""
FRAME_OVERHEAD_BYTES = 64
"""Added to each audio frame's size, so that empty frames are rate-limited too."""

MAX_QUEUED_AUDIO_BYTES = 2**18
MAX_QUEUED_FRAMES = 2_000
SEND_TIMEOUT_SECONDS = 20


@dataclass(slots=True)
class TokenBucket:
    """Rejected amounts are consumed too, so that a sustained flood can be detected."""

    rate_per_second: float
    burst: float
    _consumed: float = 0
    _updated_at: float = 0

    def consume_tokens(self, amount: float, now: float) -> bool:
        """Return whether `amount` is within the limit."""
        self._consumed = max(0, self._consumed - (now - self._updated_at) * self.rate_per_second) + amount
        self._updated_at = now
        return self._consumed <= self.burst

    @property
    def is_flooded(self) -> bool:
        return self._consumed > 10 * self.burst
