"""A circuit breaker, which stops calls to a failing provider so that not every turn waits for its timeout."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from providers.errors import ProviderError
from telemetry.metrics import FAILOVERS
from telemetry.tracing import record_event

logger = logging.getLogger(__name__)

FAILURE_THRESHOLD = 2
INITIAL_OPEN_SECONDS = 10.0
MAX_OPEN_SECONDS = 120.0


class CircuitState(Enum):
    CLOSED = auto()
    OPEN = auto()
    HALF_OPEN = auto()


class CircuitBreaker:
    """Opens after consecutive failures. Then one probe call closes it, or reopens it for twice as long."""

    def __init__(self, name: str, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = name
        self._clock = clock
        self._is_probing = False
        self._open_until = 0.0
        self.record_success()

    @property
    def state(self) -> CircuitState:
        if self._failure_count < FAILURE_THRESHOLD:
            return CircuitState.CLOSED
        return CircuitState.OPEN if self._clock() < self._open_until else CircuitState.HALF_OPEN

    @property
    def is_available(self) -> bool:
        """Whether `admit_call` would admit a call now."""
        state = self.state
        return state is CircuitState.CLOSED or (state is CircuitState.HALF_OPEN and not self._is_probing)

    @contextmanager
    def admit_call(self) -> Iterator[bool]:
        """Yield whether the call may proceed. A probe that exits without a result lets the next call probe."""
        is_admitted = self.is_available
        is_probe = is_admitted and self.state is CircuitState.HALF_OPEN
        self._is_probing |= is_probe
        try:
            yield is_admitted
        finally:
            if is_probe:
                self._is_probing = False

    def record_success(self) -> None:
        self._failure_count = 0
        self._next_open_seconds = INITIAL_OPEN_SECONDS

    def record_failure(self, error: ProviderError) -> None:
        FAILOVERS.labels(self.name).inc()
        record_event("failover", provider=self.name, error=str(error))
        logger.warning("%s failed: %s", self.name, error)
        # Calls that were in flight when the circuit opened must not extend the open period.
        if not error.opens_circuit or self.state is CircuitState.OPEN:
            return
        self._failure_count += 1 if error.retryable else FAILURE_THRESHOLD
        if self._failure_count >= FAILURE_THRESHOLD:
            logger.warning("Circuit breaker %r is open for %g s.", self.name, self._next_open_seconds)
            self._open_until = self._clock() + self._next_open_seconds
            self._next_open_seconds = min(2 * self._next_open_seconds, MAX_OPEN_SECONDS)
