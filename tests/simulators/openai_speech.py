"""A strict simulator of an OpenAI-compatible transcription and speech server, in coded speech."""

import io
import json
import threading
import wave
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.simulators import coded_speech

API_KEY, ASR_MODEL, TTS_MODEL, VOICE = "simulated-key", "simulated-asr", "simulated-tts", "simulated-voice"


class SpeechSimulator(ThreadingHTTPServer):
    """Each request takes the first of `faults`: an HTTP status, "stall", "truncate", "empty", "html" or "wav"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.faults, self.requests = [], []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.fault = None
        self.send_body(200, "application/json", json.dumps({"data": [{"id": ASR_MODEL}, {"id": TTS_MODEL}]}).encode())

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.fault = self.server.faults.pop(0) if self.server.faults else None
        route = {"/v1/audio/transcriptions": self.handle_transcription, "/v1/audio/speech": self.handle_speech}.get(
            self.path
        )
        if self.fault == "stall":
            self.server.closing.wait()
        elif self.fault == "html":
            self.send_body(200, "text/html", b"<h1>Sign in to the campus network</h1>")
        elif isinstance(self.fault, int):
            self.send_rejection(self.fault)
        elif self.headers["Authorization"] != f"Bearer {API_KEY}":
            self.send_rejection(401)
        elif route:
            route(body)
        else:
            self.send_rejection(404)

    def handle_transcription(self, body):
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        parts = {part.get_param("name", header="content-disposition"): part for part in form.get_payload()}
        file = parts.pop("file")
        fields = {name: part.get_payload(decode=True).decode() for name, part in parts.items()}
        self.server.requests.append(fields)
        if (
            fields.get("model") not in (ASR_MODEL, "gpt-transcribe")
            or (fields["model"] == "gpt-transcribe" and "language" in fields)
            or not file.get_filename().endswith(".wav")
        ):
            return self.send_rejection(400)
        with wave.open(io.BytesIO(file.get_payload(decode=True))) as audio:
            if audio.getparams()[:3] != (1, 2, 16_000):
                return self.send_rejection(400)
            # Like Whisper, it outputs the prompt when the audio has no words.
            text = coded_speech.decode_speech(audio.readframes(audio.getnframes())) or fields.get("prompt", "")
        return self.send_body(200, "application/json", json.dumps({"text": text}).encode())

    def handle_speech(self, body):
        fields = json.loads(body)
        self.server.requests.append(fields)
        if (fields.get("model"), fields.get("voice")) != (TTS_MODEL, VOICE) or not fields.get("input"):
            return self.send_rejection(400)
        if fields.get("response_format") != "pcm":
            return self.send_body(200, "audio/mpeg", b"ID3" + bytes(100))
        header = b"RIFF" + bytes(40) if self.fault == "wav" else b""
        return self.send_body(200, "audio/pcm", header + coded_speech.encode_speech(fields["input"], 40, 24_000))

    def send_rejection(self, status):
        message = f"Refused {self.headers['Authorization']}"
        self.send_body(status, "application/json", json.dumps({"error": {"message": message}}).encode())

    def send_body(self, status, content_type, body):
        body = b"" if self.fault == "empty" else body
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if self.fault == "truncate" else body)

    def log_message(self, *_):
        pass
