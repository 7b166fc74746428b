"""Post-processing of model output: resampling to 24 kHz, silence trimming and loudness normalization."""

import numpy as np
import soxr

from audio.pcm import Samples, to_pcm
from tts.base import SAMPLE_RATE

TARGET_RMS = 0.1
"""The RMS level of speech: -20 dBFS."""
_MAX_PEAK = 0.95
_FRAME_SAMPLES = SAMPLE_RATE // 100
_SILENCE_RATIO = 0.02
"""Relative to the loudest frame."""
_LEAD_FRAMES, _TAIL_FRAMES = 3, 6
"""Frames kept around the speech, since a fricative is barely louder than silence."""
_FADE = np.linspace(0, 1, _FRAME_SAMPLES // 2, dtype=np.float32)


def postprocess_audio(samples: Samples, sample_rate: int, pause_seconds: float) -> bytes:
    pause = bytes(2 * round(pause_seconds * SAMPLE_RATE))
    if sample_rate != SAMPLE_RATE:
        samples = soxr.resample(samples, sample_rate, SAMPLE_RATE)
    frames = samples[: len(samples) // _FRAME_SAMPLES * _FRAME_SAMPLES].reshape(-1, _FRAME_SAMPLES)
    levels = np.sqrt(np.square(frames).mean(axis=1))
    if levels.max(initial=0) < 1e-3:
        return pause
    speech_frames = np.flatnonzero(levels > _SILENCE_RATIO * levels.max())
    speech = frames[max(0, speech_frames[0] - _LEAD_FRAMES) : speech_frames[-1] + 1 + _TAIL_FRAMES].ravel()
    speech = speech * min(
        TARGET_RMS / np.sqrt(np.square(levels[speech_frames]).mean()), _MAX_PEAK / np.abs(speech).max()
    )
    speech[: len(_FADE)] *= _FADE
    speech[-len(_FADE) :] *= _FADE[::-1]
    return to_pcm(speech) + pause
