"""Parses chat responses: removes <think> blocks, and extracts JSON."""

from pydantic import BaseModel, ValidationError

from llm.errors import InvalidResponseError

_OPEN, _CLOSE = "<think>", "</think>"


class ReasoningFilter:
    """Filters a streamed response. A tag may be split across chunks."""

    def __init__(self) -> None:
        self._pending = ""
        self._is_in_block = False

    def feed(self, chunk: str) -> str:
        text, output = self._pending + chunk, ""
        while True:
            tag = _CLOSE if self._is_in_block else _OPEN
            before, found, after = text.partition(tag)
            if not found:
                break
            output += "" if self._is_in_block else before
            text, self._is_in_block = after, not self._is_in_block
        start = text.rfind("<")
        self._pending = text[start:] if start >= 0 and tag.startswith(text[start:]) else ""
        return output if self._is_in_block else output + text.removesuffix(self._pending)

    def flush(self) -> str:
        return "" if self._is_in_block else self._pending


def strip_reasoning(response: str) -> str:
    """Filter a complete response. Some chat templates put the opening tag in the prompt, so it may be absent."""
    return response.rpartition(_CLOSE)[2].partition(_OPEN)[0].strip()


def parse_json_response[Schema: BaseModel](response: str, schema: type[Schema]) -> Schema:
    """Validate the JSON object in `response`. A model without a JSON mode wraps it in a code fence or a sentence."""
    try:
        return schema.model_validate_json(response[response.find("{") : response.rfind("}") + 1])
    except ValidationError:
        raise InvalidResponseError("The chat model's response is not the requested JSON.") from None
