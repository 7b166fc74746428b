"""Authentication, hot words and status code classification for the Volcengine speech services."""

import uuid
from dataclasses import dataclass, field
from typing import Literal

from providers.errors import ProviderError

DEFAULT_URL = "wss://openspeech.bytedance.com/api/v3"
MAX_HOT_WORD_TOKENS = 100

EMPTY_AUDIO = 45000002
NO_READABLE_TEXT = 45002001
_QUOTA_EXCEEDED = 45000292
_DESCRIPTIONS = {
    45000000: "bad request",
    45000001: "bad parameter",
    EMPTY_AUDIO: "empty audio",
    45000003: "idle timeout",
    45000081: "timed out waiting for audio",
    45000151: "bad audio format",
    _QUOTA_EXCEEDED: "quota exceeded",
    NO_READABLE_TEXT: "no readable text",
    55000031: "busy",
}
_GENERIC_CODES = (0, 429, 45000000, 45000001, _QUOTA_EXCEEDED, 55000000, 55000001)
"""Each of these has several causes, which only the message distinguishes."""
_DIALOGUE_APP_KEY = "PlgvMymc7f3tQnJ6"
"""A constant from the vendor's documentation, the same for every account. It is not a secret."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """The new console issues an API key; the old one an app id and an access key."""

    url: str = DEFAULT_URL
    api_key: str = field(default="", repr=False)
    app_id: str = ""
    access_key: str = field(default="", repr=False)


class StatusError(ProviderError):
    """The service responded with the HTTP status or service status `code`."""

    def __init__(self, code: int, message: str, *, remedy: str, retryable: bool) -> None:
        super().__init__(message, remedy=remedy, retryable=retryable)
        self.code = code


@dataclass(frozen=True, slots=True)
class Service:
    account: Account
    role: Literal["ASR", "TTS", "dialogue"]
    path: str
    resource_id: str

    @property
    def url(self) -> str:
        return self.account.url.rstrip("/") + self.path

    def build_headers(self) -> dict[str, str]:
        account, request_id = self.account, str(uuid.uuid4())
        headers = {"X-Api-Resource-Id": self.resource_id, "X-Api-Connect-Id": request_id}
        if account.api_key:
            headers["X-Api-Key"] = account.api_key
        else:
            # The vendor's ASR and TTS pages use both names for the app id's header.
            headers |= {"X-Api-App-Key": account.app_id, "X-Api-App-Id": account.app_id}
            headers["X-Api-Access-Key"] = account.access_key
        if self.role == "ASR":
            headers |= {"X-Api-Request-Id": request_id, "X-Api-Sequence": "-1"}
        elif self.role == "dialogue":
            headers["X-Api-App-Key"] = _DIALOGUE_APP_KEY
        return headers

    def create_error(self, description: str, log_id: str = "", *, remedy: str = "") -> ProviderError:
        return ProviderError(self._format_message(description, log_id), remedy=remedy)

    def create_status_error(self, code: int, detail: str, log_id: str) -> StatusError:
        """`detail` is the service's message. It may quote a key or student text, so the error omits it."""
        remedy, retryable = self._classify_status(code, detail.lower())
        description = f"returned code {code}" + (f", {_DESCRIPTIONS[code]}" if code in _DESCRIPTIONS else "")
        return StatusError(code, self._format_message(description, log_id), remedy=remedy, retryable=retryable)

    def _classify_status(self, code: int, detail: str) -> tuple[str, bool]:
        """Return the remedy, and whether a retry may succeed."""
        is_dialogue = self.role == "dialogue"
        resource = "VIVA_ASR and VIVA_TTS" if is_dialogue else f"VIVA_VOLCENGINE_{self.role}_RESOURCE_ID"
        keys = "VIVA_VOLCENGINE_API_KEY"
        if not self.account.api_key:
            keys = "VIVA_VOLCENGINE_APP_ID and VIVA_VOLCENGINE_ACCESS_KEY"
        handshake_remedies = {
            400: f"Check {resource} and {keys}.",
            401: f"Check {keys}: use the speech console's, as an Ark key does not work here.",
            403: f"Enable {self.resource_id} in the console, or set {resource} to what the account has.",
            404: "Check VIVA_VOLCENGINE_URL, which ends in /api/v3.",
        }
        if code in handshake_remedies:
            return handshake_remedies[code], False
        if code not in _GENERIC_CODES:
            return "", True
        if "quota exceeded" in detail and "lifetime" in detail:
            return f"The quota is spent: buy more in the console, or change {resource} or {keys}.", False
        if "quota exceeded" in detail and is_dialogue:
            return "Set VIVA_VOLCENGINE_REALTIME_SESSIONS_PER_MINUTE to what the account allows.", True
        if "quota exceeded" in detail and "concurrency" in detail:
            return f"Set VIVA_{self.role}_CONCURRENCY to the streams that the account may open.", True
        if "speaker" in detail and is_dialogue:
            return "VIVA_VOLCENGINE_REALTIME_SPEAKER must be a voice of VIVA_VOLCENGINE_REALTIME_MODEL.", False
        if "speaker" in detail and self.role == "TTS":
            voices = "seed-tts-2.0 takes *_uranus_bigtts, and seed-tts-1.0 *_moon_bigtts or *_mars_bigtts."
            return f"VIVA_VOLCENGINE_TTS_SPEAKER must be a voice of {resource} ({self.resource_id}): {voices}", False
        return "Check VIVA_VOLCENGINE_REALTIME_MODEL." if is_dialogue and code == 45000001 else "", True

    def _format_message(self, description: str, log_id: str) -> str:
        return f"Volcengine {self.role} {description}" + (f" (log id {log_id})." if log_id else ".")


def build_hot_words(terms: tuple[str, ...]) -> list[dict[str, str]]:
    """Return the `hotwords` list of the `terms` that fit in MAX_HOT_WORD_TOKENS, in order.

    The tokenizer is not published: count one token per Han character or three letters, and one per separator.
    """
    hot_words, remaining_tokens = [], MAX_HOT_WORD_TOKENS
    for term in dict.fromkeys(filter(None, map(str.strip, terms))):
        token_count = (len(term.encode()) + 2) // 3 + 1
        if token_count <= remaining_tokens:
            hot_words.append({"word": term})
            remaining_tokens -= token_count
    return hot_words
