"""The use cases of stored banks. A bank can be megabytes, so it stays serialized on the event loop."""

import asyncio
import secrets
from functools import partial

from sqlalchemy.ext.asyncio import AsyncEngine

from banks.writers import Format
from db import banks
from db.banks import SerializedBank
from interview.planning.questions import MAX_POINT_LENGTH, MAX_STATEMENTS, Difficulty, FrozenModel, Question
from language.text import Language, fold_to_alphanumeric
from services import bank_files
from services.bank_checks import BankChecker
from services.bank_imports import create_bank_exists_error, parse_bank_json
from services.errors import ConflictError, PreconditionFailedError, UnknownBankError
from services.fields import OutputTimestamp
from services.principal import MEMBER_ROLES, Principal


class BankSummary(FrozenModel):
    id: str
    title: str
    language: Language
    practice: bool
    question_count: int
    topics: list[str]
    difficulties: list[Difficulty]
    updated_at: OutputTimestamp


async def list_banks(engine: AsyncEngine, principal: Principal) -> list[BankSummary]:
    """Students see only practice banks."""
    principal.require_role(*MEMBER_ROLES)
    rows = await banks.list_bank_summaries(engine, practice_only=not principal.is_teacher)
    return [BankSummary.model_validate(dict(row)) for row in rows]


async def get_bank(engine: AsyncEngine, principal: Principal, bank_id: str) -> SerializedBank:
    principal.require_teacher()
    if (bank := await banks.load_bank(engine, bank_id)) is None:
        raise UnknownBankError.from_id(bank_id)
    return bank


async def validate_bank(
    checker: BankChecker, principal: Principal, data: bytes, bank_id: str | None = None
) -> SerializedBank:
    """Return the bank that saving the JSON in `data` would store."""
    principal.require_teacher()
    return await parse_bank_json(checker, data, f"bank-{secrets.token_hex(4)}", bank_id)


async def create_bank(engine: AsyncEngine, checker: BankChecker, principal: Principal, data: bytes) -> SerializedBank:
    bank = await validate_bank(checker, principal, data)
    if not await banks.compare_and_save_bank(engine, bank, None):
        raise create_bank_exists_error(bank.id)
    return bank


async def replace_bank(
    engine: AsyncEngine,
    checker: BankChecker,
    principal: Principal,
    bank_id: str,
    data: bytes,
    expected_digest: str = "",
) -> SerializedBank:
    bank = await validate_bank(checker, principal, data, bank_id)
    if not expected_digest:
        await banks.save_bank(engine, bank)
    elif not await banks.compare_and_save_bank(engine, bank, expected_digest):
        raise PreconditionFailedError("The bank was changed or deleted after it was read.")
    return bank


async def delete_bank(engine: AsyncEngine, principal: Principal, bank_id: str) -> None:
    principal.require_teacher()
    if not await banks.delete_bank(engine, bank_id):
        raise UnknownBankError.from_id(bank_id)


async def export_bank(engine: AsyncEngine, principal: Principal, bank_id: str, format: Format) -> bytes:
    bank = await get_bank(engine, principal, bank_id)
    return await bank_files.run_in_subprocess(partial(bank_files.write_file, bank, format))


async def add_accepted_phrasing(
    engine: AsyncEngine, bank_id: str, question_id: str, point_text: str, phrasing: str
) -> bool:
    """Add `phrasing` to a key point as a teacher's edit. Return False if the bank, question or point does not exist."""
    while stored := await banks.load_bank(engine, bank_id):
        edit = partial(_add_phrasing, stored, question_id, point_text, phrasing.strip()[:MAX_POINT_LENGTH].strip())
        if (edited := await asyncio.to_thread(edit)) is None:
            return False
        if edited is stored or await banks.compare_and_save_bank(engine, edited, stored.digest):
            return True
    return False


def _add_phrasing(bank: SerializedBank, question_id: str, point_text: str, phrasing: str) -> SerializedBank | None:
    if (question_index := bank.find_question_index(question_id)) is None:
        return None
    question = Question.model_validate_json(bank.questions[question_index])
    points = list(question.key_points)
    if (index := next((index for index, point in enumerate(points) if point.text == point_text), None)) is None:
        return None
    accepted = points[index].accepted
    if fold_to_alphanumeric(phrasing) in ("", *map(fold_to_alphanumeric, accepted)):
        return bank
    if len(accepted) == MAX_STATEMENTS:
        message = f"The key point already has {MAX_STATEMENTS} accepted phrasings."
        raise ConflictError(message, params={"reason": "TOO_MANY_PHRASINGS", "limit": MAX_STATEMENTS})
    points[index] = points[index].model_copy(update={"accepted": (*accepted, phrasing)})
    return bank.replace_key_points(question_index, question.model_copy(update={"key_points": tuple(points)}))
