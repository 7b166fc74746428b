"""The life cycle that recognizers and synthesizers share."""


class SpeechProvider:
    """Constructing a provider does no I/O. Every method here is optional, and does nothing by default."""

    name: str
    """The provider's name in VIVA_ASR and VIVA_TTS."""

    def load(self) -> None:
        """Download and load local models. Blocks."""

    def get_load_warnings(self) -> list[str]:
        """Return the reasons why `load` left the provider in a degraded mode."""
        return []

    async def verify_model(self) -> None:
        """Raise UnknownModelError if the service publishes a model list that lacks the configured model."""

    async def aclose(self) -> None:
        """Release connections and threads."""
