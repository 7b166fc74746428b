"""Audio that carries its own text and survives resampling, which `coded_speech` does not.

Each half-byte of a word's UTF-8 is a 5 ms pulse whose amplitude is the value, alternating in sign. Delimiter pulses
enclose each word, so lost or duplicated audio drops, repeats or garbles words.
"""

import numpy as np

from tests.simulators.coded_speech import GARBLED, split_words

_PULSE_MS = 5
_BASE_LEVEL, _LEVEL_STEP, _NOISE_LEVEL = 4000, 500, 2000
_WORD_START, _WORD_END, _PADDING = 16, 17, 18


def encode_speech(text, ms_per_word=0, rate=16_000):
    """`ms_per_word` is a minimum: a word takes 10 ms per byte, plus 20 ms."""
    symbols = []
    for word in split_words(text):
        nibbles = [int(digit, 16) for digit in word.encode().hex()]
        padding_count = max(0, ms_per_word // (2 * _PULSE_MS) * 2 - len(nibbles) - 4)
        symbols += [_PADDING, _WORD_START, *nibbles, *[_PADDING] * padding_count, _WORD_END, _PADDING]
    levels = (_BASE_LEVEL + _LEVEL_STEP * np.array(symbols)) * np.resize([1, -1], len(symbols))
    return np.repeat(levels, rate * _PULSE_MS // 1000).astype("<i2").tobytes()


def decode_speech(pcm, rate=16_000):
    return "".join(SpeechDecoder(rate).feed(pcm + bytes(2)))


class SpeechDecoder:
    def __init__(self, rate=16_000):
        self._min_pulse_samples = rate * _PULSE_MS // 2000
        self._pending = b""
        self._digits = None

    def feed(self, pcm):
        """Return the words that `pcm` completes."""
        self._pending += pcm
        samples = np.frombuffer(self._pending, "<i2", len(self._pending) // 2)
        signs = (samples > _NOISE_LEVEL).astype(np.int8) - (samples < -_NOISE_LEVEL)
        start, words = 0, []
        for end in (np.flatnonzero(np.diff(signs)) + 1).tolist():
            if signs[start] and end - start >= self._min_pulse_samples:
                middle = samples[start + (end - start) // 4 : end - (end - start) // 4].tolist()
                words += self._consume_symbol(round((abs(sum(middle)) / len(middle) - _BASE_LEVEL) / _LEVEL_STEP))
            start = end
        self._pending = self._pending[2 * start :] if signs[-1:].any() else self._pending[2 * len(samples) :]
        return words

    def _consume_symbol(self, symbol):
        digits = self._digits
        if symbol == _WORD_START:
            self._digits = ""
            return [] if digits is None else [GARBLED]
        if symbol == _WORD_END and digits is not None:
            self._digits = None
            return [GARBLED if len(digits) % 2 else bytes.fromhex(digits).decode(errors="replace")]
        if digits is not None and 0 <= symbol < _WORD_START:
            self._digits += f"{symbol:x}"
        return []


def compose_long_answer(seconds):
    """Return (text, pcm): numbered sentences of 2.5 s each, including a pause of 0.5 s."""
    sentences = [f"这是第{index}句。" for index in range(round(seconds / 2.5))]
    return "".join(sentences), b"".join(encode_speech(sentence, 400) + bytes(16_000) for sentence in sentences)
