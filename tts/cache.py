"""The cache of synthesized audio: on disk for all processes, and in memory for this one."""

import asyncio
import contextlib
import hashlib
import logging
import os
import uuid
import zlib
from dataclasses import dataclass
from pathlib import Path

import orjson
from cachetools import LRUCache

from language.text import Language
from tts.base import Word

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Clip:
    audio: bytes
    words: tuple[Word, ...] = ()


def compute_cache_key(voice_id: str, language: Language, text: str) -> str:
    return hashlib.sha256(f"{voice_id}\0{language}\0{text}".encode()).hexdigest()[:32]


class AudioCache:
    """An LRU cache. A disk error is treated as a miss."""

    def __init__(self, directory: Path, *, disk_bytes: int = 512 << 20, memory_bytes: int = 32 << 20) -> None:
        self._directory = directory
        self._disk_bytes = disk_bytes
        self._memory = LRUCache[str, Clip](memory_bytes, lambda clip: len(clip.audio))
        self._bytes_until_prune = 0
        """Bytes that this process may write before it measures the directory again."""

    def get_from_memory(self, key: str) -> Clip | None:
        return self._memory.get(key)

    async def get(self, key: str) -> Clip | None:
        if clip := self.get_from_memory(key):
            return clip
        clip = await asyncio.to_thread(self._read_file, key)
        return self._store_in_memory(key, clip) if clip else self.get_from_memory(key)

    def put(self, key: str, clip: Clip) -> asyncio.Task[None]:
        """Store `clip` in memory immediately, and return the task that writes it to disk."""
        self._store_in_memory(key, clip)
        return asyncio.create_task(self._save_clip(key, clip))

    async def _save_clip(self, key: str, clip: Clip) -> None:
        try:
            await asyncio.to_thread(self._write_file, key, clip)
        except OSError as error:
            logger.warning("Speech could not be saved in the audio cache: %s", error)

    def _store_in_memory(self, key: str, clip: Clip) -> Clip:
        return self._memory.setdefault(key, clip) if len(clip.audio) <= self._memory.maxsize else clip

    def _read_file(self, key: str) -> Clip | None:
        path = self._directory / key
        try:
            header, _, audio = path.read_bytes().partition(b"\n")
            checksum, words = orjson.loads(header)
            os.utime(path)
        except OSError, ValueError, TypeError:
            return None
        # After a power failure a file can be truncated despite the atomic rename.
        return Clip(audio, tuple(Word(*word) for word in words)) if checksum == zlib.crc32(audio) else None

    def _write_file(self, key: str, clip: Clip) -> None:
        header = orjson.dumps([zlib.crc32(clip.audio), [(word.text, word.end_ms) for word in clip.words]])
        self._directory.mkdir(parents=True, exist_ok=True)
        temporary_path = self._directory / f"{uuid.uuid4().hex}.part"
        try:
            self._bytes_until_prune -= temporary_path.write_bytes(header + b"\n" + clip.audio)
            temporary_path.replace(self._directory / key)
        finally:
            temporary_path.unlink(missing_ok=True)
        if self._bytes_until_prune < 0:
            self._prune_directory()

    def _prune_directory(self) -> None:
        """Evict down to 80% of the limit, which leaves 2% each for ten processes to write before they prune."""
        self._bytes_until_prune = self._disk_bytes // 50
        files = []
        for path in self._directory.iterdir():
            with contextlib.suppress(FileNotFoundError):
                stat = path.stat()
                files.append((stat.st_mtime_ns, stat.st_size, path))
        total = 0
        for _, size, path in sorted(files, reverse=True):
            total += size
            if total > self._disk_bytes * 0.8:
                path.unlink(missing_ok=True)
