"""Simulates Volcengine's realtime dialogue service in `modulated_speech`. Each undocumented behaviour is an option."""

import asyncio
import uuid
from dataclasses import dataclass, field

import orjson

from tests.simulators import modulated_speech
from tests.simulators.volcengine_wire import (
    BAD_PARAMETER,
    BAD_REQUEST,
    Connection,
    ProtocolViolation,
    ServiceState,
    encode_event,
)

APP_KEY = "PlgvMymc7f3tQnJ6"
MODELS = ("1.2.1.1", "2.2.0.0")
UNREQUESTED_REPLY = "参考答案是这样的。你应该这样回答。"
"""The model's own reply to every user turn. It must never reach a student."""
_SERVER_ERROR = 55000001
_FRAME_BYTES = 4801


@dataclass
class DialogueState(ServiceState):
    resources: set = field(default_factory=lambda: {"volc.speech.dialog"})
    ends_silent_turns: bool = True
    """Whether event 459 follows event 400 when the turn had no speech."""
    final_results: str = "one"
    """Either "one" per turn, or one per sentence, holding that "sentence" or the "cumulative" text."""
    max_turn_seconds: float | None = None
    long_turn_action: str = "end"
    """At `max_turn_seconds`: "end" the turn as if event 400 had arrived, or send an "error"."""
    max_speed: float | None = None
    """Audio that arrives faster than this multiple of real time, after the first 1.5 s, is an error."""
    speaks_after_interrupt: bool = True
    """Whether fixed text is accepted after event 515 and before the next user turn."""
    repeated_text: str = "speak"
    """For a second 300, or a second 500 with no user turn in between (a typed answer): "speak", "ignore", "error"."""
    ends_interrupted_speech: bool = False
    """Whether event 359 follows event 515."""
    own_reply: str = "preempted"
    """Fixed text "preempted" the model's reply, is "queued" behind it, or is "interleaved" with it."""
    own_reply_type: str = "default"
    frame_interval: float = 0
    ms_per_word: int = 0
    sessions: list = field(default_factory=list)
    """The StartSession bodies."""
    texts: list = field(default_factory=list)
    interrupt_count: int = 0
    unrequested_bytes: int = 0


@dataclass
class _Turn:
    started_at: float
    decoder: modulated_speech.SpeechDecoder = field(default_factory=modulated_speech.SpeechDecoder)
    byte_count: int = 0
    packet_count: int = 0
    text: str = ""
    final_length: int = 0


class DialogueConnection(Connection):
    def __init__(self, service, resource, path):
        super().__init__(service, resource)
        self.is_started = False
        self.session_id = None
        self.speech_tasks = set()

    def on_ws_disconnected(self, transport):
        super().on_ws_disconnected(transport)
        self.cancel_speech()

    def handle_frame(self, frame):
        if frame.flags != 4 or frame.type != (2 if frame.event == 200 else 1) or self.is_started == (frame.event == 1):
            raise ProtocolViolation(BAD_REQUEST, "unexpected message")
        if frame.event in (1, 2):
            self.is_started = True
            self.send_event(50 if frame.event == 1 else 52, {}, b"connection")
        elif frame.event == 100:
            self.start_session(frame)
        elif not self.session_id or frame.id != self.session_id:
            raise ProtocolViolation(BAD_REQUEST, "non-exist session")
        else:
            handlers = {
                102: self.finish_session,
                200: self.receive_audio,
                300: self.say_hello,
                400: self.end_turn,
                500: self.receive_text,
                515: self.interrupt_speech,
            }
            if frame.event not in handlers:
                raise ProtocolViolation(BAD_REQUEST, "unknown event")
            handlers[frame.event](frame)

    def start_session(self, frame):
        asr, tts, dialog = (frame.json.get(name) or {} for name in ("asr", "tts", "dialog"))
        if self.session_id or not frame.id:
            raise ProtocolViolation(BAD_REQUEST, "session number limit exceeded: 1")
        if any("extra" in section and section["extra"] is None for section in (asr, tts)):
            raise ProtocolViolation(42000020, "StartSession event payload extra is null")
        extra, asr_extra = dialog.get("extra") or {}, asr.get("extra", {})
        if extra.get("model") not in MODELS or not isinstance(asr_extra.get("context", {}), dict):
            raise ProtocolViolation(BAD_PARAMETER, "invalid model or context")
        if not tts.get("speaker", "").endswith("_jupiter_bigtts"):
            raise ProtocolViolation(_SERVER_ERROR, "ClientError:InvalidSpeaker")
        if asr_extra.get("context") and not asr_extra.get("enable_asr_twopass"):
            self.service.violations.append((0, "hot words have no effect without enable_asr_twopass"))
        self.service.sessions.append(frame.json)
        self.session_id, self.audio_config = frame.id, tts.get("audio_config", {})
        self.is_push_to_talk = extra.get("input_mod") == "push_to_talk"
        self.turn = self.pending_text = None
        self.has_user_turn = self.has_spoken = self.is_interrupted = False
        self.question_id = str(uuid.uuid4())
        self.send_event(150, {"dialog_id": "simulated"})

    def finish_session(self, frame):
        self.cancel_speech()
        self.send_event(152, {})
        self.session_id = None

    def receive_audio(self, frame):
        service = self.service
        if not frame.body:
            raise ProtocolViolation(45000002, "Empty audio")
        if self.turn is None:
            self.cancel_speech()
            self.turn = _Turn(self.loop.time())
            self.fault = service.faults.pop(0) if service.faults else service.permanent_fault
            self.trigger_fault("start")
        turn = self.turn
        turn.byte_count += len(frame.body)
        turn.packet_count += 1
        self.trigger_fault(turn.packet_count)
        seconds = turn.byte_count / 32_000
        if service.max_speed and seconds - 1.5 > service.max_speed * (self.loop.time() - turn.started_at):
            return self.send_error(_SERVER_ERROR, "audio is too fast")
        words = turn.decoder.feed(frame.body)
        for word in words:
            self.recognize_word(word)
        if service.max_turn_seconds and seconds >= service.max_turn_seconds:
            if service.long_turn_action == "error":
                return self.send_error(_SERVER_ERROR, "the turn is too long")
            return self.complete_turn()
        # Outside push-to-talk the service detects the end of a turn itself, here at the first silent packet.
        return self.complete_turn() if not self.is_push_to_talk and turn.text and not any(frame.body) else None

    def recognize_word(self, word):
        turn = self.turn
        if not turn.text:
            self.question_id = str(uuid.uuid4())
            self.send_event(450, {"question_id": self.question_id})
        turn.text += word
        self.send_result(is_interim=self.service.final_results == "one" or not word.strip().endswith(("。", ".")))

    def send_result(self, is_interim):
        turn = self.turn
        text = turn.text[turn.final_length :] if self.service.final_results == "sentence" else turn.text
        self.send_event(451, {"results": [{"text": text, "is_interim": is_interim}]})
        turn.final_length = turn.final_length if is_interim else len(turn.text)

    def end_turn(self, frame):
        if not self.is_push_to_talk:
            raise ProtocolViolation(BAD_REQUEST, "EndASR needs push_to_talk")
        if self.turn:
            self.trigger_fault("end")
            self.complete_turn()

    def complete_turn(self):
        turn = self.turn
        if turn.final_length < len(turn.text):
            self.send_result(is_interim=False)
        self.turn = None
        if turn.text or self.service.ends_silent_turns:
            self.send_event(459, {"no_content": not turn.text})
        if turn.text:
            self.has_user_turn, self.has_spoken, self.is_interrupted = True, False, False
            ids = {"question_id": self.question_id, "reply_id": "own-reply"}
            self.send_event(550, {"content": UNREQUESTED_REPLY, **ids})
            self.send_event(559, ids)
            self.start_speech(self.generate_speech(UNREQUESTED_REPLY, self.service.own_reply_type, "own-reply"))

    def say_hello(self, frame):
        if self.has_user_turn:
            self.service.violations.append((0, "SayHello after a user turn"))
        else:
            self.speak_fixed_text(frame.json["content"], "default")

    def receive_text(self, frame):
        if frame.json["start"] == (self.pending_text is not None):
            raise ProtocolViolation(BAD_PARAMETER, "ChatTTSText packets are out of order")
        self.pending_text = (self.pending_text or "") + frame.json["content"]
        if frame.json["end"]:
            text, self.pending_text = self.pending_text, None
            if self.has_user_turn and not self.turn:
                self.speak_fixed_text(text, "chat_tts_text")
            else:  # ignored without an error
                self.service.violations.append((0, "ChatTTSText before the end of a user turn"))

    def speak_fixed_text(self, text, tts_type):
        service = self.service
        if self.has_spoken and service.repeated_text == "error":
            return self.send_event(599, {"status_code": str(_SERVER_ERROR), "message": "ContextCanceled"})
        if (self.has_spoken and service.repeated_text == "ignore") or (
            self.is_interrupted and not service.speaks_after_interrupt
        ):
            return None
        self.has_spoken = True
        service.texts.append(text)
        if service.own_reply == "preempted":
            self.cancel_speech()
        return self.start_speech(self.generate_speech(text, tts_type, str(uuid.uuid4()), set(self.speech_tasks)))

    async def generate_speech(self, text, tts_type, reply_id, earlier_tasks=()):
        service, ids = self.service, {"question_id": self.question_id, "reply_id": reply_id}
        is_own_reply = reply_id == "own-reply"
        if earlier_tasks and service.own_reply == "queued":
            await asyncio.wait(earlier_tasks)
        pcm = modulated_speech.encode_speech(text, service.ms_per_word, self.audio_config.get("sample_rate", 24_000))
        if self.audio_config.get("format") != "pcm_s16le":  # the default is Ogg Opus, and "pcm" is 32-bit
            pcm = b"OggS" + bytes(len(pcm))
        for index, offset in enumerate(range(0, len(pcm), _FRAME_BYTES)):
            if not index or self.current_reply_id != reply_id:
                self.current_reply_id = reply_id
                self.send_event(350, {"tts_type": tts_type, "text": "", **ids})
            self.send(encode_event(352, self.session_id, pcm[offset : offset + _FRAME_BYTES], is_audio=True))
            service.unrequested_bytes += is_own_reply * _FRAME_BYTES
            await asyncio.sleep(service.frame_interval or (0.02 if is_own_reply else 0))
        self.send_event(351, ids)
        self.send_event(359, ids)

    def interrupt_speech(self, frame):
        self.service.interrupt_count += 1
        self.is_interrupted = True
        if self.speech_tasks:
            self.cancel_speech()
            late_frame = modulated_speech.encode_speech(UNREQUESTED_REPLY[:2], rate=24_000)
            self.send(encode_event(352, self.session_id, late_frame, is_audio=True))
            if self.service.ends_interrupted_speech:
                self.send_event(359, {})

    def start_speech(self, coroutine):
        task = asyncio.create_task(coroutine)
        self.speech_tasks.add(task)
        task.add_done_callback(self.speech_tasks.discard)

    def cancel_speech(self):
        for task in self.speech_tasks:
            task.cancel()

    def send_event(self, event, body, frame_id=None):
        self.send(encode_event(event, frame_id or self.session_id, orjson.dumps(body)))
