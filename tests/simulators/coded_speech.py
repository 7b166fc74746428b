"""Audio that encodes its own text, so that a simulator needs no side channel to transcribe it.

A word is a loud tone between a header, which holds its text and length, and an end marker. Lost or duplicated audio
drops, repeats or garbles a word. Any other audio decodes to nothing.
"""

import math
import re
import struct
from functools import cache
from typing import NamedTuple

GARBLED = "\ufffd"
_HEADER = struct.Struct("<6sIH")
_START_MARKER, _END_MARKER = b"\xa5\x1e\x5a\xe1\xc3\x1d", b"\x3c\xe2\x69\x1b"
_WORD = re.compile(r"\W*(?:[A-Za-z0-9_]{1,40}|\w)\W{0,20}|\W{1,40}")


class Word(NamedTuple):
    text: str
    misheard: str = ""
    """The text that partial results show before they are corrected."""


def split_words(text):
    """Han characters and Latin words, each with its punctuation."""
    return _WORD.findall(text)


def encode_speech(text, ms_per_word=200, rate=16_000):
    return b"".join(encode_word(word, ms_per_word, rate) for word in split_words(text))


def encode_word(text, ms=200, rate=16_000, misheard=""):
    label = f"{text}\0{misheard}".encode()
    size = rate * ms // 1000 * 2
    header = _HEADER.pack(_START_MARKER, size, len(label)) + label
    assert size >= len(header) + len(_END_MARKER), "too short to hold its text"
    return header + _generate_tone(size)[len(header) : -len(_END_MARKER)] + _END_MARKER


def generate_silence(ms, rate=16_000):
    return bytes(rate * ms // 1000 * 2)


def decode_speech(pcm):
    return "".join(word.text for word in SpeechDecoder().feed(pcm))


class SpeechDecoder:
    def __init__(self):
        self._pending = b""

    def feed(self, pcm):
        """Return the words that `pcm` completes. A packet of pure silence is skipped, even inside a word."""
        if len(pcm) >= 320 and pcm == bytes(len(pcm)):
            return []
        audio, offset, words = self._pending + pcm, 0, []
        while (start := audio.find(_START_MARKER, offset)) >= 0 and start + _HEADER.size <= len(audio):
            _, size, label_size = _HEADER.unpack_from(audio, start)
            if start + size > len(audio):
                break
            label = audio[start + _HEADER.size : start + _HEADER.size + label_size].decode(errors="replace")
            is_intact = audio.endswith(_END_MARKER, start, start + size)
            words.append(Word(*label.split("\0", 1)) if is_intact else Word(GARBLED))
            offset = start + (size if is_intact else _HEADER.size)
        self._pending = audio[start:] if start >= 0 else audio[max(offset, len(audio) - len(_START_MARKER)) :]
        return words


@cache
def _generate_tone(size):
    period = struct.pack("<80h", *(round(6000 * math.sin(2 * math.pi * (n + 0.5) / 80)) for n in range(80)))
    return (period * (size // len(period) + 1))[:size]
