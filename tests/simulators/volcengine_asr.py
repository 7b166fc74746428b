"""Simulates Volcengine's streaming ASR in `coded_speech`."""

import gzip
import re
from dataclasses import dataclass, field

import orjson

from tests.simulators.coded_speech import SpeechDecoder
from tests.simulators.volcengine_wire import (
    BAD_PARAMETER,
    BAD_REQUEST,
    Connection,
    ProtocolViolation,
    ServiceState,
    encode_int,
    prefix_length,
    resolve_delay,
)

RESOURCES = {f"volc.{model}.sauc.{plan}" for model in ("bigasr", "seedasr") for plan in ("duration", "concurrent")}


@dataclass
class Recognition(ServiceState):
    resources: set = field(default_factory=RESOURCES.copy)
    partial_lag: object = 0
    """The delay from the packet that completes a word to the result that contains it."""
    revision_delay: object = 0.4
    """The further delay before a misrecognized word is corrected."""
    final_delay: object = 0
    idle_limit: float = 8
    final_sequence_sign: int = 1
    final_has_text: bool = True
    keeps_audio: bool = True
    streams: list = field(default_factory=list)
    """Every recognition begun, with its `request`, `hot_words` and `packets`, if `keeps_audio`."""


class AsrConnection(Connection):
    def __init__(self, service, resource, path):
        super().__init__(service, resource)
        self.answers_every_packet = not path.endswith("_async")
        self.withholds_text = path.endswith("_nostream")
        self.request = None
        self.packets = []
        self.frame_count = self.byte_count = self.reported_count = self.reported_ms = 0
        self.ended = False
        self.decoder = SpeechDecoder()
        self.words, self.misheard = [], {}
        self.last_packet_at = self.loop.time()
        self.watchdog = self.loop.call_later(service.idle_limit, self.check_idle_timeout)

    def on_ws_disconnected(self, transport):
        super().on_ws_disconnected(transport)
        self.watchdog.cancel()

    def check_idle_timeout(self):
        remaining_seconds = self.last_packet_at + self.service.idle_limit - self.loop.time()
        if remaining_seconds > 0:
            self.watchdog = self.loop.call_later(remaining_seconds, self.check_idle_timeout)
        elif not (self.ended or self.is_stalled):
            self.service.violations.append((45000081, "idle"))
            self.send_error(45000081, "[Timeout waiting next packet] waiting next packet timeout, session has ended")

    def handle_frame(self, frame):
        self.frame_count += 1
        self.last_packet_at = self.loop.time()
        is_last = frame.flags & 2
        if frame.sequence not in (None, -self.frame_count if is_last else self.frame_count):
            mismatch = f"autoAssignedSequence ({self.frame_count}) mismatch sequence in request ({frame.sequence})"
            raise ProtocolViolation(
                BAD_REQUEST, f"decode ws request failed: unable to decode V1 protocol message: {mismatch}"
            )
        if self.ended or frame.event is not None or frame.type != (2 if self.request else 1):
            raise ProtocolViolation(BAD_REQUEST, "unexpected message")
        if not self.request:
            return self.start_stream(frame)
        self.receive_audio(frame.body)
        if is_last:
            self.end_stream()
        return None

    def start_stream(self, frame):
        audio, options = frame.json.get("audio", {}), frame.json.get("request", {})
        shape = audio.get("format"), audio.get("rate", 16000), audio.get("bits", 16), audio.get("channel", 1)
        if shape != ("pcm", 16000, 16, 1):
            raise ProtocolViolation(45000151, "invalid audio format")
        context = options.get("corpus", {}).get("context", "{}")
        if options.get("model_name") != "bigmodel" or not isinstance(context, str):
            raise ProtocolViolation(BAD_PARAMETER, "invalid model_name or corpus.context")
        if not 300 <= options.get("end_window_size", 800) <= 5000:
            raise ProtocolViolation(BAD_PARAMETER, "invalid end_window_size")
        self.hot_words = [entry["word"] for entry in orjson.loads(context).get("hotwords", [])]
        if len(re.findall(r"[A-Za-z]{1,4}|\S", " ".join(self.hot_words))) > 100:
            raise ProtocolViolation(BAD_PARAMETER, "hotwords exceed 100 tokens")
        self.service.admit_connection(self)
        self.request, self.gzip = frame.json, frame.gzip
        if self.service.keeps_audio:
            self.service.streams.append(self)
        self.trigger_fault("start")
        self.send_response({"additions": {"log_id": "simulated"}})

    def receive_audio(self, pcm):
        self.byte_count += len(pcm)
        if self.service.keeps_audio:
            self.packets.append(pcm)
        self.trigger_fault(self.frame_count - 1)
        new_words = self.decoder.feed(pcm)
        lag = resolve_delay(self.service.partial_lag) if new_words else 0
        for word in new_words:
            if word.misheard:
                self.misheard[len(self.words)] = word.misheard
                self.loop.call_later(
                    lag + resolve_delay(self.service.revision_delay), self.revise_word, len(self.words)
                )
            self.words.append(word.text)
        if lag:
            self.loop.call_later(lag, self.send_partial, len(self.words), self.byte_count // 32)
        elif new_words or self.answers_every_packet:
            self.send_partial(len(self.words), self.byte_count // 32)

    def revise_word(self, index):
        del self.misheard[index]
        self.send_partial(self.reported_count, self.reported_ms)

    def send_partial(self, count, ms):
        if count >= self.reported_count:
            self.reported_count, self.reported_ms = count, ms
            words = self.words[: 0 if self.withholds_text and ms < 15_000 else count]
            for index, misheard in self.misheard.items():
                if index < len(words):
                    words[index] = misheard
            self.send_response(self.build_result("".join(words), definite=False))

    def end_stream(self):
        self.ended = True
        if not self.byte_count:
            raise ProtocolViolation(45000002, "empty audio")
        self.loop.call_later(resolve_delay(self.service.final_delay), self.send_final)

    def send_final(self):
        self.trigger_fault("end")
        if not self.is_stalled:
            self.reported_ms = self.byte_count // 32
            result = self.build_result("".join(self.words), definite=True) if self.service.final_has_text else {}
            self.send_response(result, flags=3, sign=self.service.final_sequence_sign)
            self.close("finish last sequence")

    def build_result(self, text, definite):
        if not (text and self.request["request"].get("show_utterances")):
            return {"text": text}
        utterance = {"text": text, "start_time": 0, "end_time": self.reported_ms, "definite": definite}
        return {"text": text, "utterances": [utterance]}

    def send_response(self, result, flags=1, sign=1):
        body = orjson.dumps({"audio_info": {"duration": self.reported_ms}, "result": result})
        header = bytes([0x11, 0x90 | flags, 0x10 | self.gzip, 0]) + encode_int(sign * self.frame_count)
        self.send(header + prefix_length(gzip.compress(body) if self.gzip else body))
