"""One running synthesis, which any number of subscribers can read from its start."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine

from providers.errors import ProviderError
from tts.base import Word
from tts.cache import Clip


class SharedSynthesis:
    """Runs in its own task, so that a slow subscriber does not keep the provider's stream open."""

    def __init__(self, produce: Callable[[SharedSynthesis], Coroutine[None, None, None]], *, speculative: bool) -> None:
        self.is_joinable = not speculative
        """False while a speculative synthesis is queued, and after the synthesis has ended or been cancelled."""
        self.runs_to_completion = False
        """A started speculative synthesis of cacheable text continues without subscribers, to fill the cache."""
        self.audio_bytes = 0
        self._items: list[bytes | Word] = []
        self._odd_byte = b""
        self._subscriber_count = 0
        self._updated = asyncio.Event()
        self.task = asyncio.create_task(produce(self))
        self.task.add_done_callback(self._handle_completion)

    def add_item(self, item: bytes | Word) -> None:
        if isinstance(item, bytes):
            # Carry an odd byte over to the next item: padding it would misalign every later sample.
            item = self._odd_byte + item
            aligned_size = len(item) & ~1
            item, self._odd_byte = item[:aligned_size], item[aligned_size:]
            self.audio_bytes += aligned_size
        if item:
            self._items.append(item)
            self._updated.set()

    def build_clip(self) -> Clip:
        audio = b"".join(item for item in self._items if isinstance(item, bytes))
        return Clip(audio, tuple(item for item in self._items if isinstance(item, Word)))

    async def subscribe(self) -> AsyncGenerator[bytes | Word]:
        """Yield every item. The last subscriber to exit cancels the synthesis."""
        self._subscriber_count += 1
        index = 0
        try:
            while index < len(self._items) or not self.task.done():
                if index < len(self._items):
                    yield self._items[index]
                    index += 1
                else:
                    self._updated.clear()
                    await self._updated.wait()
            if self.task.cancelled():
                raise ProviderError("The synthesis was cancelled by shutdown.")
            self.task.result()
        finally:
            self._subscriber_count -= 1
            if not self._subscriber_count and not self.runs_to_completion:
                self.is_joinable = False
                self.task.cancel()

    def _handle_completion(self, task: asyncio.Task[None]) -> None:
        self.is_joinable = False
        self._updated.set()
        if not task.cancelled():
            task.exception()  # Marks the exception as retrieved when there is no subscriber.
