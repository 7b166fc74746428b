import pytest

from asr import realtime
from realtime import turns


@pytest.fixture(autouse=True)
def disable_delays(monkeypatch):
    monkeypatch.setattr(turns, "REPLAY_SPEED", 10_000)
    monkeypatch.setattr(turns, "_TIMEOUT_PER_AUDIO_SECOND", 0.01)
    monkeypatch.setattr(realtime, "RETRY_DELAYS", (0, 0, 0))
