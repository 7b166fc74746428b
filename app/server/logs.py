"""Log lines, as text or JSON, with the interview's id and without secrets."""

import logging
import re
import sys
import traceback
from datetime import UTC, datetime

import orjson

from app.settings import Settings, list_secrets
from telemetry.tracing import interview_id

_APPLICATION_LOGGERS = (
    "app", "asr", "audio", "banks", "db", "interview", "llm", "marking", "providers", "realtime", "reports",
    "services", "tts", "voice",
)  # fmt: skip
_MIN_SECRET_LENGTH = 8
"""Redacting a placeholder such as "none" would remove ordinary words."""
# A path's query string, a URL's password, a JWT, a generated API key.
_SECRET_PATTERNS = (r'(?<=[\w/])\?[^\s"]+', r"(?<=://)[^\s/@]{1,300}(?=@)", r"\beyJ[\w.-]{16,}", r"\bviva-[\w-]{43}")


class RedactingFormatter(logging.Formatter):
    def __init__(self, *, as_json: bool, secrets: list[str]) -> None:
        super().__init__()
        self._as_json = as_json
        escaped_secrets = [re.escape(secret) for secret in secrets if len(secret) >= _MIN_SECRET_LENGTH]
        self._secret_pattern = re.compile("|".join([*escaped_secrets, *_SECRET_PATTERNS]))

    def format(self, record: logging.LogRecord) -> str:
        timestamp = datetime.fromtimestamp(record.created, UTC)
        interview = interview_id.get()
        message = self._secret_pattern.sub("…", record.getMessage().strip())
        error = record.exc_info[1] if record.exc_info else None
        trace = self._secret_pattern.sub("…", _format_traceback(error)) if error else ""
        if not self._as_json:
            context = f" [interview {interview}]" if interview else ""
            return f"{timestamp.astimezone():%H:%M:%S} {record.levelname}{context} {message}\n{trace}".rstrip()
        line = {
            "time": timestamp.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "interview": interview,
            "message": message.encode(errors="replace").decode(),
            "trace": trace.encode(errors="replace").decode(),
        }
        return orjson.dumps({name: value for name, value in line.items() if value}).decode()


def _format_traceback(error: BaseException, depth: int = 5) -> str:
    """Omit the messages of ValueError and KeyError: they quote the value, which may be a student's words."""
    type_name = type(error).__name__
    lines = [
        *traceback.format_tb(error.__traceback__),
        type_name if isinstance(error, ValueError | KeyError) else f"{type_name}: {error}",
    ]
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    causes = error.exceptions[:3] if isinstance(error, BaseExceptionGroup) else [cause] if cause else []
    return "".join(lines) + "".join(
        f"\nCaused by:\n{_format_traceback(nested, depth - 1)}" for nested in causes if depth
    )


def configure_logging(settings: Settings, *, serving: bool = False) -> None:
    """Library loggers stay at WARNING or above, because lower levels log frames, queries and URLs."""
    as_json = settings.log_format == "json" or (settings.log_format == "auto" and serving and not sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(as_json=as_json, secrets=list_secrets(settings)))
    logging.basicConfig(
        level=logging.ERROR if settings.log_level == "error" else logging.WARNING, handlers=[handler], force=True
    )
    logging.captureWarnings(True)
    for name in _APPLICATION_LOGGERS:
        logging.getLogger(name).setLevel(settings.log_level.upper())
    logging.getLogger("uvicorn.access").setLevel(logging.INFO if settings.log_level == "debug" else logging.WARNING)
