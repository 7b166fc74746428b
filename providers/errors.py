"""The errors that every provider raises."""

from typing import ClassVar


class ProviderError(Exception):
    """The message is safe to log: it contains no key and no student text."""

    opens_circuit: ClassVar[bool] = True
    """Whether the error is evidence of an outage, and so counts towards opening a circuit breaker."""

    def __init__(self, message: str, *, remedy: str = "", retryable: bool = True) -> None:
        super().__init__(f"{message} {remedy}".strip())
        self.remedy = remedy
        """What the operator should change, naming the setting."""
        self.retryable = retryable
        """False if a retry cannot succeed, as with an invalid key or an exhausted quota."""


class ThrottledError(ProviderError):
    """One of Viva's own limits, or an open circuit breaker, prevented the call."""

    opens_circuit = False


class UnknownModelError(ProviderError):
    """The service does not have the configured model."""

    def __init__(self, message: str, *, remedy: str) -> None:
        super().__init__(message, remedy=remedy, retryable=False)
