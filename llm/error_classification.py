"""Classifies a failed chat call: by HTTP status and structured code first, and by message text as a last resort.

The service's message may quote the prompt, so no error repeats it.
"""

import re
from collections.abc import Iterable

import openai

from llm.compatibility import Service
from llm.errors import InvalidResponseError, OverloadedError, RateLimitedError, RequestRejectedError
from providers.errors import ProviderError, UnknownModelError

# Error codes of OpenAI, Ark and DashScope.
_QUOTA_CODES = {"insufficient_quota", "SetLimitExceeded", "Arrearage", "AccountOverdueError"}
_MODEL_CODES = {"model_not_found", "InvalidEndpointOrModel.NotFound", "ModelNotOpen"}
_CONTENT_CODE = re.compile(r"data_?inspection_?failed|SensitiveContent|content_filter|context_length_exceeded", re.I)
# DeepSeek has one code for every 400, so only the start of its message identifies a rejected model name.
_MODEL_MESSAGES = ("The supported API model names are", "Model Not Exist")


def classify_error(cause: Exception, service: Service) -> ProviderError:
    if isinstance(cause, TimeoutError):
        return ProviderError("The chat model is too slow.", remedy="Use a faster one, or raise VIVA_LLM_TIMEOUT.")
    if isinstance(cause, openai.APIConnectionError):
        return ProviderError("The chat service cannot be reached.", remedy="Check VIVA_LLM_BASE_URL.")
    if isinstance(cause, openai.APIError):
        return _classify_api_error(cause, service)
    if isinstance(cause, IndexError):  # LangChain reads choices[0]
        return InvalidResponseError("The chat service returned no choices.")
    message = f"The chat service's response was truncated or malformed ({type(cause).__name__})."
    return ProviderError(message, remedy="If it always is, check VIVA_LLM_BASE_URL.")


def find_rejected_fields(error: openai.APIError, fields: Iterable[str], prompt_text: str) -> set[str]:
    """Return the `fields` that `error` names. A name that occurs in `prompt_text` may be a quotation, and is not."""
    if _CONTENT_CODE.search(str(error.code)):
        return set()
    if error.param:
        return {str(error.param).partition(".")[0]}.intersection(fields)
    return {name for name in fields if re.search(rf"\b{name}\b", str(error.body)) and name not in prompt_text}


def _classify_api_error(error: openai.APIError, service: Service) -> ProviderError:
    """An error event in the middle of a stream has a code and no status."""
    status = error.status_code if isinstance(error, openai.APIStatusError) else None
    code = str(error.code)
    summary = f"The chat service returned status {status}." if status else "The chat service sent an error event."
    if service == "dashscope" and code == "insufficient_quota":  # its code for the tokens-per-minute limit
        return RateLimitedError(summary, remedy="Set VIVA_LLM_TOKENS_PER_MINUTE to what the account allows.")
    if status == 402 or code in _QUOTA_CODES:
        return ProviderError(summary, remedy="The quota of VIVA_LLM_API_KEY is spent: top it up.", retryable=False)
    if status in (401, 403):
        remedy = "Check VIVA_LLM_API_KEY and its access to VIVA_LLM_MODEL."
        return ProviderError(summary, remedy=remedy, retryable=False)
    if status == 429:
        return RateLimitedError(summary, remedy="Set VIVA_LLM_REQUESTS_PER_MINUTE to what the account allows.")
    if _CONTENT_CODE.search(code):
        return RequestRejectedError(summary, remedy="It rejected this request for its content or length.")
    if (
        status == 404
        or code in _MODEL_CODES
        or error.param == "model"
        or _get_message(error).startswith(_MODEL_MESSAGES)
    ):
        return UnknownModelError(summary, remedy="Check VIVA_LLM_MODEL and VIVA_LLM_BASE_URL.")
    if status in (400, 413, 422):
        return RequestRejectedError(
            summary, remedy="It rejected this request; if it always does, check VIVA_LLM_MODEL."
        )
    return OverloadedError(summary) if status == 503 else ProviderError(summary)


def _get_message(error: openai.APIError) -> str:
    return str(error.body.get("message")) if isinstance(error.body, dict) else ""
