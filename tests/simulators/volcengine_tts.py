"""Simulates Volcengine's bidirectional TTS in `coded_speech`."""

import asyncio
import re
from dataclasses import dataclass, field

import orjson

from tests.simulators import coded_speech
from tests.simulators.volcengine_wire import (
    BAD_PARAMETER,
    BAD_REQUEST,
    Connection,
    ProtocolViolation,
    ServiceState,
    encode_event,
    resolve_delay,
)

VOICES = {"seed-tts-2.0": ("_uranus_bigtts",), "seed-tts-1.0": ("_moon_bigtts", "_mars_bigtts")}
RATES = (8000, 16000, 22050, 24000, 32000, 44100, 48000)
OK = {"status_code": 20000000, "message": "ok"}


@dataclass
class Synthesis(ServiceState):
    resources: set = field(default_factory=lambda: set(VOICES))
    session_delay: object = 0
    first_audio_delay: object = 0
    speed: float | None = None
    """Seconds of audio made in a second; None is all at once."""
    ms_per_word: int = 40
    piece_bytes: int = 4801
    """An odd size, since whole samples are not guaranteed."""
    holds_clauses: bool = True
    """Buffer text until a sentence ends or the session is finished."""
    sends_stale_audio: bool = False
    texts: list = field(default_factory=list)
    section_ids: list = field(default_factory=list)


class TtsConnection(Connection):
    def __init__(self, service, resource, path):
        super().__init__(service, resource)
        self.started = False
        self.session = self.session_task = None
        self.used_ids = set()

    def on_ws_disconnected(self, transport):
        super().on_ws_disconnected(transport)
        if self.session_task:
            self.session_task.cancel()

    def handle_frame(self, frame):
        if (frame.type, frame.flags) != (1, 4) or self.started == (frame.event == 1):
            raise ProtocolViolation(BAD_REQUEST, "unexpected message")
        if frame.event in (1, 2):
            self.started = True
            self.send_event(50 if frame.event == 1 else 52, {}, b"connection")
        elif frame.event == 100:
            self.start_session(frame.id, frame.json.get("req_params", {}))
        elif frame.id != self.session:
            self.service.violations.append((1000, "non-exist session"))
            self.close("non-exist session")
        elif not self.accepts_text:  # ignored without an error, as users report
            self.service.violations.append((0, f"event {frame.event} outside the session"))
        elif frame.event == 200:
            self.buffer_text(frame.json["req_params"]["text"])
        elif frame.event == 102:
            self.accepts_text = False
            self.flush_text(len(self.buffered_text))
            self.sentences.put_nowait(None)
        elif frame.event == 101:
            self.session_task.cancel()
            self.finish_session(151)
        else:
            raise ProtocolViolation(BAD_REQUEST, "unknown event")

    def start_session(self, session, settings):
        if self.session:
            raise ProtocolViolation(BAD_REQUEST, "session number limit exceeded: 1")
        if not session or session in self.used_ids:
            raise ProtocolViolation(BAD_PARAMETER, "session id is empty or used")
        if not settings.get("speaker", "").endswith(VOICES[self.resource]):
            raise ProtocolViolation(55000000, "resource ID is mismatched with speaker related resource")
        self.audio, additions = settings.get("audio_params", {}), settings.get("additions", "{}")
        if not isinstance(additions, str) or self.audio.get("sample_rate", 24000) not in RATES:
            raise ProtocolViolation(BAD_PARAMETER, "invalid additions or sample_rate")
        self.service.admit_connection(self)
        self.keeps_brackets = orjson.loads(additions).get("max_length_to_filter_parenthesis") == 0
        self.service.section_ids.append(orjson.loads(additions).get("section_id"))
        self.session, self.accepts_text = session, False
        self.used_ids.add(session)
        self.buffered_text, self.sentences = "", asyncio.Queue()
        self.pieces_sent = self.spoken_ms = 0
        self.session_task = asyncio.create_task(self.run_session())

    def buffer_text(self, text):
        self.service.texts.append(text)
        self.buffered_text += text
        ends = re.finditer(r"[。！？.!?]" if self.service.holds_clauses else r"[。！？.!?，,；;]", self.buffered_text)
        self.flush_text(max((end.end() for end in ends), default=0))

    def flush_text(self, length):
        text, self.buffered_text = self.buffered_text[:length], self.buffered_text[length:]
        if re.search(r"\w", text):
            self.sentences.put_nowait(text if self.keeps_brackets else re.sub(r"[(（][^)）]*[)）]", "", text))
        elif text and self.sentences.empty() and not self.spoken_ms:
            raise ProtocolViolation(45002001, "No readable text!")

    async def run_session(self):
        await asyncio.sleep(resolve_delay(self.service.session_delay))
        self.trigger_fault("start")
        self.accepts_text = True
        self.send_event(150, {})
        while (sentence := await self.sentences.get()) is not None:
            if not self.spoken_ms:
                await asyncio.sleep(resolve_delay(self.service.first_audio_delay))
            await self.synthesize_sentence(sentence)
        self.trigger_fault("end")
        self.finish_session(152)

    async def synthesize_sentence(self, sentence):
        service, rate = self.service, self.audio.get("sample_rate", 24000)
        words = []
        for word in coded_speech.split_words(sentence):
            start, self.spoken_ms = self.spoken_ms, self.spoken_ms + service.ms_per_word
            words.append({"word": word, "startTime": start / 1000, "endTime": self.spoken_ms / 1000, "confidence": 1})
        pcm = coded_speech.encode_speech(sentence, service.ms_per_word, rate)
        if self.audio.get("format") != "pcm":
            pcm = b"ID3" + bytes(len(pcm) // 10)  # the default is MP3
        self.send_event(350, {"text": ""})
        if service.sends_stale_audio:
            self.send_audio(coded_speech.encode_speech("stale", rate=rate), b"an earlier session")
        for offset in range(0, len(pcm), service.piece_bytes):
            if offset and service.speed:
                await asyncio.sleep(service.piece_bytes / 2 / rate / service.speed)
            self.trigger_fault(self.pieces_sent)
            self.pieces_sent += 1
            self.send_audio(pcm[offset : offset + service.piece_bytes], self.session)
        is_new = self.resource == "seed-tts-2.0"
        has_timestamps = not is_new and self.audio.get("enable_timestamp")
        self.send_event(351, {"text": sentence, "words": words if has_timestamps else []})
        if is_new and self.audio.get("enable_subtitle"):
            self.send_event(364, {"text": sentence, "words": words})

    def finish_session(self, event):
        self.send_event(event, OK)
        self.session = None
        self.service.active.discard(self)

    def send_event(self, event, body, frame_id=None):
        self.send(encode_event(event, frame_id or self.session, orjson.dumps(body)))

    def send_audio(self, pcm, session):
        self.send(encode_event(352, session, pcm, is_audio=True))
