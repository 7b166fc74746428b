"""The failures of a chat call that callers distinguish. This module does not import the OpenAI SDK, which is slow."""

from providers.errors import ProviderError


class InvalidResponseError(ProviderError):
    """The service responded, but the response is unusable. One unusual answer must not open the circuit for all."""

    opens_circuit = False


class GuardrailViolationError(InvalidResponseError):
    """The wording is coherent, but not allowed for this dialog action."""


class RequestRejectedError(ProviderError):
    """The service rejected this one request or its output, for content or length."""

    opens_circuit = False


class OverloadedError(ProviderError):
    """The service asks for a retry later."""


class RateLimitedError(OverloadedError):
    """A per-minute limit of the account was reached. The rejection is immediate and later calls may succeed."""

    opens_circuit = False
