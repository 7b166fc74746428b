import numpy as np

from audio.pcm import to_float, to_pcm


def test_every_sample_value_survives_a_round_trip():
    pcm = np.arange(-32768, 32768, dtype="<i2").tobytes()
    assert to_pcm(to_float(pcm)) == pcm


def test_peaks_are_clipped_rather_than_wrapped():
    assert np.frombuffer(to_pcm(np.array([1.0, 1.7, -1.7], np.float32)), "<i2").tolist() == [32767, 32767, -32768]
