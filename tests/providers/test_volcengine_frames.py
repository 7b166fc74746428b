"""The vectors came from the vendor's demos, doubao-speech, livekit-plugins-bytedance and volcengine-audio."""

import gzip
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from providers.volcengine import frames
from providers.volcengine.frames import Event, MalformedFrameError

LINES = Path(__file__).with_name("volcengine_frames.jsonl").read_text(encoding="utf-8").splitlines()
VECTORS = {vector["name"]: vector for vector in map(json.loads, LINES)}


def get_frame_bytes(name):
    return bytes.fromhex(VECTORS[name]["hex"])


@pytest.mark.parametrize("name", VECTORS)
def test_frames_of_other_clients_decode_as_expected(name):
    frame, expected = frames.decode_frame(get_frame_bytes(name)), VECTORS[name]["decoded"]
    assert frame.message_type == expected["message_type"]
    assert frame.is_last == expected.get("last", False)
    assert frame.id == expected.get("session_id", expected.get("connect_id", ""))
    for field in ("sequence", "event", "error_code"):
        assert getattr(frame, field) == expected.get(field)
    assert (
        frame.parse_json() == expected["json"] if "json" in expected else frame.payload.hex() == expected["audio_hex"]
    )


@pytest.mark.parametrize("name", ["asr_request_unnumbered_plain", "tts_start_connection", "tts_finish_session"])
def test_requests_are_encoded_byte_for_byte_as_by_other_clients(name):
    expected = VECTORS[name]["decoded"]
    event = Event(expected["event"]) if "event" in expected else None
    assert frames.encode_request(expected["json"], event, expected.get("session_id", "")) == get_frame_bytes(name)


def test_audio_is_encoded_as_by_other_clients():
    assert frames.encode_audio(2, bytes.fromhex("0000e80318fcff7f")) == get_frame_bytes("asr_audio_seq2_plain")
    assert frames.encode_audio(-3, b"").hex() == "11230000fffffffd00000000"


@pytest.mark.parametrize("name", ["asr_final_positive_seq_gzip", "tts_audio", "asr_error_idle_timeout"])
def test_a_truncated_frame_is_rejected(name):
    for length in range(len(get_frame_bytes(name))):
        with pytest.raises(MalformedFrameError):
            frames.decode_frame(get_frame_bytes(name)[:length])


def test_a_payload_that_inflates_past_the_limit_is_rejected():
    compressed = gzip.compress(bytes(frames.MAX_MESSAGE_BYTES + 1))
    with pytest.raises(MalformedFrameError, match="too large"):
        frames.decode_frame(b"\x11\x90\x11\x00" + len(compressed).to_bytes(4) + compressed)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(list(VECTORS)), st.integers(0, 60), st.binary(max_size=6))
def test_a_corrupt_frame_decodes_or_is_rejected_as_malformed(name, offset, damage):
    with suppress(MalformedFrameError):
        frame = frames.decode_frame(
            get_frame_bytes(name)[:offset] + damage + get_frame_bytes(name)[offset + len(damage) :]
        )
        assert isinstance(frame.parse_json(), dict)
