"""Named deadlines on a pausable clock, and a driver that fires them on the event loop."""

import asyncio
from collections.abc import Callable


class Timers[Name]:
    """Holds deadlines only; it never sleeps, so it also runs on virtual time."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._origin = clock()
        self._paused_at: float | None = None
        self._deadlines: dict[Name, float] = {}

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    def get_elapsed_seconds(self) -> float:
        """Return the time since creation, excluding pauses."""
        return (self._clock() if self._paused_at is None else self._paused_at) - self._origin

    def start_timer(self, name: Name, seconds: float) -> None:
        self._deadlines[name] = self.get_elapsed_seconds() + seconds

    def cancel_timers(self, *names: Name) -> None:
        for name in names:
            self._deadlines.pop(name, None)

    def set_paused(self, is_paused: bool) -> None:
        if is_paused and self._paused_at is None:
            self._paused_at = self._clock()
        elif not is_paused and self._paused_at is not None:
            self._origin += self._clock() - self._paused_at
            self._paused_at = None

    def get_next_delay(self) -> float | None:
        """Return the seconds until the earliest deadline, or None if there is none or the clock is paused."""
        if self.is_paused or not self._deadlines:
            return None
        return min(self._deadlines.values()) - self.get_elapsed_seconds()

    def pop_expired(self) -> Name | None:
        delay = self.get_next_delay()
        if delay is None or delay > 0:
            return None
        name = min(self._deadlines, key=self._deadlines.__getitem__)
        del self._deadlines[name]
        return name


class TimerDriver[Name]:
    """Calls `on_expired` for each expired timer, using one event loop callback."""

    def __init__(self, timers: Timers[Name], on_expired: Callable[[Name], None]) -> None:
        self._timers, self._on_expired = timers, on_expired
        self._handle: asyncio.TimerHandle | None = None

    def poll_timers(self) -> None:
        """Fire the expired timers and schedule the next poll. Call it after any change to the timers."""
        self.close()
        while (name := self._timers.pop_expired()) is not None:
            self._on_expired(name)
        if not self._handle and (delay := self._timers.get_next_delay()) is not None:
            self._handle = asyncio.get_running_loop().call_later(delay + 0.001, self.poll_timers)

    def close(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None
