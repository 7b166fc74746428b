"""Field types that keep request values within what the database can store."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from interview.planning.questions import FrozenModel

MAX_ID = 2**63 - 1
MAX_PAGE_SIZE = 500
MAX_FIELDS = 100


def _stringify_integer(value: object) -> object:
    return str(value) if type(value) is int else value


def _convert_to_naive_utc(timestamp: datetime) -> datetime:
    if not 1970 <= timestamp.year < 3000:
        raise ValueError("the year must be between 1970 and 2999")
    return timestamp.astimezone(UTC).replace(tzinfo=None) if timestamp.tzinfo else timestamp


RowId = Annotated[int, Field(ge=0, le=MAX_ID)]
PageSize = Annotated[int, Field(ge=1, le=MAX_PAGE_SIZE)]

# Whitespace is stripped because MySQL ignores trailing spaces in comparisons and SQLite does not.
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=191, pattern=r"^[^\x00-\x1f]*$")
]
Identifier = Annotated[Name, BeforeValidator(_stringify_integer, json_schema_input_type=Name | int)]
"""An id from the school's site: an integer or a string."""

InputTimestamp = Annotated[datetime, AfterValidator(_convert_to_naive_utc)]
Deadline = Annotated[AwareDatetime, AfterValidator(_convert_to_naive_utc)]
OutputTimestamp = Annotated[datetime, AfterValidator(lambda timestamp: timestamp.replace(tzinfo=UTC))]


class RequestModel(FrozenModel):
    """Rejects unknown fields, and treats a null or empty value as omitted."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_values(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        if len(data) > MAX_FIELDS:  # each unknown field would produce its own validation error
            raise ValueError(f"it has more than {MAX_FIELDS} fields")
        return {name: value for name, value in data.items() if value not in (None, "")}
