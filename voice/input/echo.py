"""Detects the interviewer's own audio in the microphone signal by cross-correlation."""

import numpy as np
import soxr
from numpy.typing import NDArray

from audio import buffer
from audio.pcm import to_float
from tts import base as tts

PROBE_BYTES = buffer.BYTES_PER_SECOND * 3 // 10
_SAMPLE_RATE = 4000
_CORRELATION_THRESHOLD = 0.7
_MAX_REFERENCE_SECONDS = 40


class EchoDetector:
    def __init__(self) -> None:
        self._reference: list[NDArray[np.float32]] = []

    def clear_reference(self) -> None:
        self._reference = []

    def add_reference(self, pcm: bytes) -> None:
        """`pcm` is the next frame of the current utterance."""
        if sum(map(len, self._reference)) < _MAX_REFERENCE_SECONDS * _SAMPLE_RATE:
            self._reference.append(soxr.resample(to_float(pcm), tts.SAMPLE_RATE, _SAMPLE_RATE))

    def is_echo(self, pcm: bytes) -> bool:
        """Return whether the microphone audio `pcm` matches the waveform of any part of the reference."""
        if not self._reference:
            return False
        # Differencing flattens the spectrum; without it, any vowel at the same pitch correlates.
        probe = np.diff(soxr.resample(to_float(pcm), buffer.SAMPLE_RATE, _SAMPLE_RATE))
        reference = np.pad(np.diff(np.concatenate(self._reference)), len(probe))
        fft_size = 1 << len(reference).bit_length()
        # Upsampling by 4 in the inverse transform finds a delay that falls between two samples.
        spectrum = np.fft.rfft(reference, fft_size) * np.fft.rfft(probe, fft_size).conj()
        correlation = 4 * np.abs(np.fft.irfft(spectrum, 4 * fft_size)).reshape(fft_size, 4).max(axis=1)
        cumulative = np.concatenate(([0], np.cumsum(np.square(reference, dtype=np.float64))))
        energies = (cumulative[len(probe) :] - cumulative[: -len(probe)] + 1e-4) * (probe @ probe + 1e-9)
        return bool((correlation[: len(energies)] / np.sqrt(energies)).max() > _CORRELATION_THRESHOLD)
