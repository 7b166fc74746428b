import os
import subprocess
import sys

from tts.base import Word
from tts.cache import AudioCache, Clip

CLIP = Clip(b"\n\x01" * 500, (Word("你好", 20),))


async def test_another_process_finds_the_clip_and_shares_one_copy(tmp_path):
    await AudioCache(tmp_path).put("key", CLIP)
    other = AudioCache(tmp_path)
    assert await other.get("key") == CLIP
    assert await other.get("key") is await other.get("key")
    assert await other.get("absent") is None


async def test_a_damaged_file_is_a_miss(tmp_path):
    await AudioCache(tmp_path).put("key", CLIP)
    content = (tmp_path / "key").read_bytes()
    for size in (0, 3, len(content) - 2):
        (tmp_path / "key").write_bytes(content[:size])
        assert await AudioCache(tmp_path).get("key") is None


async def test_least_recently_used_clips_are_evicted(tmp_path):
    cache = AudioCache(tmp_path, disk_bytes=5000, memory_bytes=0)
    for index, key in enumerate("abc"):
        await cache.put(key, CLIP)
        os.utime(tmp_path / key, (index, index))
    await cache.get("a")
    await cache.put("d", CLIP)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c", "d"]


async def test_memory_is_bounded(tmp_path):
    cache = AudioCache(tmp_path, memory_bytes=2000)
    for key in "abc":
        await cache.put(key, CLIP)
    assert [key for key in "abc" if cache.get_from_memory(key)] == ["b", "c"]


async def test_an_unwritable_directory_leaves_the_memory_cache_working(tmp_path, caplog):
    (tmp_path / "file").touch()
    cache = AudioCache(tmp_path / "file" / "audio")
    await cache.put("key", CLIP)
    assert await cache.get("key") == CLIP
    assert "could not be saved" in caplog.text


WRITER = """
import asyncio, pathlib, sys
from tts.cache import AudioCache, Clip

async def main():
    cache = AudioCache(pathlib.Path(sys.argv[1]), disk_bytes=200_000, memory_bytes=0)
    for number in range(200):
        await cache.put(str(number), Clip(bytes([number]) * 4000))
        assert await cache.get(str(number // 2)) in (None, Clip(bytes([number // 2]) * 4000))

asyncio.run(main())
"""


def test_processes_write_read_and_prune_together(tmp_path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert 100_000 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000
