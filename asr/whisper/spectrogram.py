"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from audio.buffer import SAMPLE_RATE
from audio.pcm import Samples

FRAMES_PER_SECOND = 100
_HOP_LENGTH = SAMPLE_RATE // FRAMES_PER_SECOND
_FFT_SIZE = 400
_HANN = np.hanning(_FFT_SIZE + 1)[:-1].astype(np.float32)


def compute_spectrogram(samples: Samples, band_count: int, seconds: float) -> NDArray[np.float32]:
    """Return an array of shape (band_count, frames), with `samples` zero-padded to `seconds`."""
    frames = 2 * int(np.ceil(max(seconds * FRAMES_PER_SECOND, len(samples) / _HOP_LENGTH) / 2))
    padded = np.pad(np.pad(samples, (0, frames * _HOP_LENGTH - len(samples))), _FFT_SIZE // 2, "reflect")
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FFT_SIZE)[::_HOP_LENGTH][:frames]
    power = np.abs(np.fft.rfft(windows * _HANN)) ** 2
    # einsum stays on this thread; a matrix product would wake BLAS threads, which then spin against the model's.
    levels = np.log10(np.maximum(np.einsum("bf,tf->bt", _build_mel_filters(band_count), power), 1e-10))
    return np.ascontiguousarray((np.maximum(levels, levels.max() - 8) + 4) / 4, np.float32)


@cache
def _build_mel_filters(band_count: int) -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mel) and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2 / 1000) / step, band_count + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
    hertz = np.fft.rfftfreq(_FFT_SIZE, 1 / SAMPLE_RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array([np.interp(hertz, corner, (0, 2 / (corner[2] - corner[0]), 0)) for corner in corners], np.float32)
