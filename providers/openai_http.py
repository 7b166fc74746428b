"""HTTP requests to OpenAI-compatible servers: the model list, and the audio endpoints."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Any, Literal

import httpx
import orjson

from providers.errors import ProviderError, UnknownModelError

_MAX_LISTED_MODELS = 20
_LIST_TIMEOUT_SECONDS = 5


def parse_model_names(body: bytes) -> list[str]:
    """Return the ids in a `GET /models` response, or [] if `body` is not a model list."""
    try:
        return [str(model["id"]) for model in orjson.loads(body)["data"]]
    except ValueError, KeyError, TypeError:
        return []


def create_unknown_model_error(model: str, setting: str, listed_models: Sequence[str]) -> UnknownModelError:
    """Name the models that the service lists, those most similar to `model` first."""
    from difflib import get_close_matches

    names = ", ".join(map(repr, get_close_matches(model, listed_models, _MAX_LISTED_MODELS, cutoff=0)))
    remedy = f"Set {setting} to a model that it lists: {names}." if names else f"Check {setting} and the base URL."
    return UnknownModelError(f"The service does not list the model {model!r}.", remedy=remedy)


async def verify_model_is_listed(base_url: str, api_key: str, model: str, setting: str) -> None:
    """Raise UnknownModelError if the server lists models and `model` is not one. A failed request proves nothing."""
    try:
        async with httpx.AsyncClient(headers=build_auth_headers(api_key), timeout=_LIST_TIMEOUT_SECONDS) as client:
            listed_models = parse_model_names((await client.get(f"{base_url.rstrip('/')}/models")).content)
    except httpx.HTTPError, httpx.InvalidURL:
        return
    if listed_models and model not in listed_models:
        raise create_unknown_model_error(model, setting, listed_models)


def build_auth_headers(api_key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {api_key}"} if api_key else {}


class AudioApiClient:
    def __init__(self, role: Literal["ASR", "TTS"], base_url: str, api_key: str) -> None:
        self._role = role
        self._base_url = base_url.rstrip("/")
        self._api_key = api_key

    @asynccontextmanager
    async def post(self, path: str, timeout_seconds: float, **content: Any) -> AsyncIterator[httpx.Response]:
        """Yield a successful, unread response. `timeout_seconds` applies to each read and write."""
        timeout = httpx.Timeout(timeout_seconds, connect=min(timeout_seconds, 3))
        try:
            async with self._client.stream("POST", self._base_url + path, timeout=timeout, **content) as response:
                if not response.is_success:
                    raise self._create_status_error(response.status_code)
                yield response
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self.create_error(f"did not respond: {type(error).__name__}", "BASE_URL") from None

    async def verify_model(self, model: str) -> None:
        await verify_model_is_listed(self._base_url, self._api_key, model, f"VIVA_{self._role}_MODEL")

    def create_error(self, description: str, *settings: str, retryable: bool = True) -> ProviderError:
        names = " and ".join(f"VIVA_{self._role}_{setting}" for setting in settings)
        message = f"The OpenAI-compatible {self._role} server {description}."
        return ProviderError(message, remedy=f"Check {names}." if names else "", retryable=retryable)

    async def aclose(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        limits = httpx.Limits(max_keepalive_connections=20)
        return httpx.AsyncClient(headers=build_auth_headers(self._api_key), limits=limits)

    def _create_status_error(self, status: int) -> ProviderError:
        """The response body is omitted, since it may quote the key or the text."""
        description = f"returned status {status}"
        if status in (401, 403):
            return self.create_error(description, "API_KEY", retryable=False)
        if status in (404, 410):
            return self.create_error(description, "BASE_URL", "MODEL", retryable=False)
        if status in (400, 422):
            return self.create_error(description, "MODEL", *(["VOICE"] if self._role == "TTS" else []))
        return self.create_error(description, *(["CONCURRENCY"] if status == 429 else []))
