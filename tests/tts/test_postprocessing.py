import numpy as np
import pytest

from audio.pcm import to_float
from tts.base import SAMPLE_RATE
from tts.local.postprocessing import TARGET_RMS, postprocess_audio


@pytest.mark.parametrize(("rate", "amplitude"), [(22_050, 0.02), (24_000, 1.4)])
def test_output_is_trimmed_resampled_and_normalized(rate, amplitude):
    tone = amplitude * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    audio = to_float(postprocess_audio(np.pad(tone, rate).astype(np.float32), rate, pause_seconds=0.2))
    assert len(audio) / SAMPLE_RATE == pytest.approx(1.3, abs=0.03)
    assert np.abs(np.fft.rfft(audio, SAMPLE_RATE)).argmax() == 440
    assert audio[2400:21600].std() == pytest.approx(TARGET_RMS, rel=0.05)


@pytest.mark.parametrize("length", [0, 10, 5000])
def test_silence_is_only_the_pause(length):
    assert postprocess_audio(np.zeros(length, np.float32), 22_050, pause_seconds=0.1) == bytes(4800)
