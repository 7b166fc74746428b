"""Request differences between OpenAI-compatible chat services."""

from typing import Literal
from urllib.parse import urlsplit

Service = Literal["ark", "deepseek", "dashscope", "ollama", "vllm", "llama.cpp", "openai"]

_DOMAINS: dict[str, Service] = {
    ".volces.com": "ark",
    ".bytepluses.com": "ark",
    ".deepseek.com": "deepseek",
    ".aliyuncs.com": "dashscope",
    ".openai.com": "openai",
}
_OLLAMA_PORT = 11434

_THINKING_OFF: dict[Service, dict[str, object]] = {
    "ark": {"thinking": {"type": "disabled"}},
    "deepseek": {"thinking": {"type": "disabled"}},
    "dashscope": {"enable_thinking": False},
    "ollama": {"reasoning_effort": "none"},
    "vllm": {"chat_template_kwargs": {"enable_thinking": False}},
    "llama.cpp": {"chat_template_kwargs": {"enable_thinking": False}},
    "openai": {"reasoning_effort": "none"},
}


def detect_service(base_url: str) -> Service:
    """Detect the service from `base_url`. An unknown host is treated as vLLM, whose fields llama.cpp shares."""
    url = urlsplit(base_url)
    matches = (service for domain, service in _DOMAINS.items() if (url.hostname or "").endswith(domain))
    return next(matches, "ollama" if url.port == _OLLAMA_PORT else "vllm")


def get_token_limit_field(service: Service) -> str:
    return "max_completion_tokens" if service == "openai" else "max_tokens"


def get_optional_fields(service: Service, *, temperature: float, json: bool) -> dict[str, object]:
    """Return the request fields that can be omitted if the model rejects them."""
    fields = {**_THINKING_OFF[service], "temperature": temperature}
    return {**fields, "response_format": {"type": "json_object"}} if json else fields
