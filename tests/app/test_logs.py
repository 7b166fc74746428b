import json
import logging
from contextvars import copy_context

import pytest

from app.server.logs import RedactingFormatter
from telemetry.tracing import interview_id


def format_record(message, error=None, *, as_json=True):
    record = logging.makeLogRecord({"msg": message, "levelname": "ERROR", "exc_info": error and (None, error, None)})
    return RedactingFormatter(as_json=as_json, secrets=["s3cr-provider-key", "none"]).format(record)


def test_a_line_includes_the_interview_id():
    context = copy_context()
    context.run(interview_id.set, 42)
    line = json.loads(context.run(format_record, "两行\nnone"))
    assert (line["interview"], line["message"], line["level"]) == (42, "两行\nnone", "error")
    assert "[interview 42]" in context.run(format_record, "Hello", as_json=False)


@pytest.mark.parametrize(
    "text",
    [
        '"WebSocket /voice/ws?sessionId=1&token=s3cr" [accepted]',
        "cannot reach mysql://viva:s3cr@localhost/viva",
        "Bearer eyJhbGciOiJIUzI1NiJ9.s3cr.signature",
        "refused s3cr-provider-key",
        f"key viva-s3cr{'x' * 39}",
    ],
)
def test_secrets_are_redacted_in_messages_and_tracebacks(text):
    line = format_record(text, RuntimeError(text))
    assert "s3cr" not in line
    assert line.count("…") == 2


def test_an_error_that_quotes_a_value_is_logged_without_it():
    error = RuntimeError("while marking")
    error.__cause__ = ExceptionGroup("tasks", [KeyError("我的简历"), ValueError("我的回答")])
    line = format_record("Failed", error)
    assert all(part in line for part in ("while marking", "KeyError", "ValueError"))
    assert "我的" not in line
