"""Conversion between s16le bytes and float32 samples."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
"""Mono, from -1 to 1."""

_FULL_SCALE = 32768


def to_float(pcm: bytes) -> Samples:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)


def to_pcm(samples: Samples) -> bytes:
    """Convert `samples` to s16le, clipping values outside the range -1 to 1."""
    return np.clip(np.rint(samples * _FULL_SCALE), -_FULL_SCALE, _FULL_SCALE - 1).astype("<i2").tobytes()
