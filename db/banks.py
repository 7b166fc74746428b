"""Stored question banks."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, get_args

import orjson
from cachetools import LRUCache
from sqlalchemy import RowMapping, delete, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncEngine

from db.engine import open_read_connection
from db.tables import bank, bank_question, get_utc_now
from interview.planning.questions import Bank, Difficulty, Question

_BATCH_SIZE = 100
"""The number of questions processed between two yields to the event loop."""
_CACHE_CHARACTERS = 30_000_000

_SETTINGS_FIELDS = ("id", "title", "language", "practice")


@dataclass(frozen=True, slots=True)
class SerializedBank:
    """A bank's row and its questions as JSON. Unlike a Bank, it is cheap to pickle and to send."""

    row: dict[str, Any]
    questions: Sequence[str]

    @classmethod
    def from_model(cls, model: Bank) -> Self:
        questions = [question.model_dump_json(by_alias=True) for question in model.questions]
        settings = {name: getattr(model, name) for name in _SETTINGS_FIELDS}
        levels = {question.difficulty for question in model.questions}
        summary = {
            "question_count": len(questions),
            "topics": list(dict.fromkeys(question.topic for question in model.questions if question.topic)),
            "difficulties": [level for level in get_args(Difficulty) if level in levels],
            "digest": _compute_digest(settings, questions),
        }
        return cls(settings | summary, questions)

    def find_question_index(self, question_id: str) -> int | None:
        matches = (
            index for index, question in enumerate(self.questions) if orjson.loads(question)["id"] == question_id
        )
        return next(matches, None)

    def replace_key_points(self, index: int, question: Question) -> Self:
        """`question` differs from the one at `index` only in its key points, so the summary columns stay valid."""
        questions = [*self.questions[:index], question.model_dump_json(by_alias=True), *self.questions[index + 1 :]]
        summary = {name: self.row[name] for name in ("question_count", "topics", "difficulties")}
        return type(self)(self.settings | summary | {"digest": _compute_digest(self.settings, questions)}, questions)

    def with_source(self, source: object) -> Self:
        """Attach an import record. Saving a bank without one keeps the stored record."""
        return type(self)(self.row | {"source": orjson.dumps(source).decode()}, self.questions)

    def without_source(self) -> Self:
        return type(self)({name: value for name, value in self.row.items() if name != "source"}, self.questions)

    @property
    def id(self) -> str:
        return str(self.row["id"])

    @property
    def digest(self) -> str:
        return str(self.row["digest"])

    @property
    def source(self) -> Any:
        return orjson.loads(self.row.get("source") or "{}")

    def to_model(self) -> Bank:
        return Bank.model_validate_json(self.to_json())

    @property
    def settings(self) -> dict[str, Any]:
        return {name: self.row[name] for name in _SETTINGS_FIELDS}

    @property
    def size(self) -> int:
        return sum(map(len, self.questions))

    def to_json(self) -> bytes:
        return orjson.dumps(self.settings | {"questions": [orjson.Fragment(question) for question in self.questions]})


def _compute_digest(settings: dict[str, Any], questions: Sequence[str]) -> str:
    return hashlib.sha256(orjson.dumps([settings, questions])).hexdigest()


async def save_bank(engine: AsyncEngine, serialized: SerializedBank) -> None:
    """Insert the bank, or replace the one with its id."""
    while not await compare_and_save_bank(engine, serialized, await get_bank_digest(engine, serialized.id)):
        pass


async def compare_and_save_bank(engine: AsyncEngine, serialized: SerializedBank, expected_digest: str | None) -> bool:
    """Save if the stored bank has `expected_digest`, or if that is None and there is none. Return whether it did."""
    bank_id = serialized.id
    rows = [
        {"bank_id": bank_id, "position": index, "content": question}
        for index, question in enumerate(serialized.questions)
    ]
    columns = serialized.without_source().row
    async with engine.begin() as connection:
        if expected_digest is None:
            try:
                await connection.execute(insert(bank), columns)
            except IntegrityError:
                return False
        else:
            statement = (
                update(bank).filter_by(id=bank_id, digest=expected_digest).values(**columns, updated_at=get_utc_now())
            )
            if not (await connection.execute(statement)).rowcount:
                return False
            await connection.execute(delete(bank_question).where(bank_question.c.bank_id == bank_id))
        if "source" in serialized.row:  # with the topics, it could exceed MariaDB's 16 MiB packet limit
            await connection.execute(update(bank).filter_by(id=bank_id).values(source=serialized.row["source"]))
        for start in range(0, len(rows), _BATCH_SIZE):
            await connection.execute(insert(bank_question), rows[start : start + _BATCH_SIZE])
    return True


async def load_bank(engine: AsyncEngine, bank_id: str) -> SerializedBank | None:
    async with open_read_connection(engine).begin() as connection:
        locked = select(bank).where(bank.c.id == bank_id).with_for_update(read=True)
        if (row := (await connection.execute(locked)).mappings().first()) is None:
            return None
        contents = select(bank_question.c.content).where(bank_question.c.bank_id == bank_id)
        return SerializedBank(dict(row), (await connection.scalars(contents.order_by(bank_question.c.position))).all())


async def get_bank_digest(engine: AsyncEngine, bank_id: str) -> str | None:
    async with engine.begin() as connection:
        result: str | None = await connection.scalar(select(bank.c.digest).where(bank.c.id == bank_id))
        return result


async def list_bank_ids(engine: AsyncEngine) -> set[str]:
    async with engine.begin() as connection:
        return set(await connection.scalars(select(bank.c.id)))


async def list_bank_summaries(engine: AsyncEngine, *, practice_only: bool) -> Sequence[RowMapping]:
    async with engine.begin() as connection:
        query = select(*(column for column in bank.c if column is not bank.c.source))
        query = query.where(bank.c.practice) if practice_only else query
        return (await connection.execute(query.order_by(bank.c.id))).mappings().all()


async def delete_bank(engine: AsyncEngine, bank_id: str) -> bool:
    async with engine.begin() as connection:
        return (await connection.execute(delete(bank).where(bank.c.id == bank_id))).rowcount == 1


class BankCache:
    """An LRU cache of parsed banks, validated against the stored digest on every read."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        # A bank larger than the cache evicts all others.
        self._banks = LRUCache[str, tuple[str, int, Bank]](
            _CACHE_CHARACTERS, lambda cached: min(cached[1], _CACHE_CHARACTERS)
        )
        self._parse_lock = asyncio.Lock()

    async def get(self, bank_id: str) -> Bank | None:
        if (digest := await get_bank_digest(self._engine, bank_id)) is None:
            self._banks.pop(bank_id, None)
            return None
        if result := self._get_cached(bank_id, digest):
            return result
        async with self._parse_lock:  # concurrent requests for one bank parse it once
            return self._get_cached(bank_id, digest) or await self._load_and_parse(bank_id)

    def _get_cached(self, bank_id: str, digest: str) -> Bank | None:
        cached = self._banks.get(bank_id)
        return cached[2] if cached and cached[0] == digest else None

    async def _load_and_parse(self, bank_id: str) -> Bank | None:
        if (serialized := await load_bank(self._engine, bank_id)) is None:
            return None
        questions: list[Question] = []
        for start in range(0, len(serialized.questions), _BATCH_SIZE):
            questions += map(Question.model_validate_json, serialized.questions[start : start + _BATCH_SIZE])
            await asyncio.sleep(0)
        parsed = Bank.model_construct(**serialized.settings, questions=tuple(questions))
        self._banks[bank_id] = serialized.digest, serialized.size, parsed
        return parsed
