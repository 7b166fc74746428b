"""The use case of importing a bank file: parse, derive with the models, merge with the stored bank, and save."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Literal

from sqlalchemy.ext.asyncio import AsyncEngine

from banks.diagnostics import WHOLE_INPUT, Code, Diagnostic, create_diagnostic
from banks.enrichment.key_points import ClaimRequest
from banks.parsers import BankError
from db import banks
from db.banks import SerializedBank
from interview.planning.questions import MAX_NAME_LENGTH, FrozenModel, Question
from llm.tasks.derivation import derive_rubrics
from services import bank_files
from services.bank_checks import BankChecker
from services.bank_files import ParsedFile, PreparedBank
from services.errors import ConflictError, InvalidInputError, Problem
from services.principal import Principal

if TYPE_CHECKING:
    from llm.client import ChatClient

RANKING_TIMEOUT_SECONDS = 30
"""For a request that sends no progress, which a proxy would time out."""
_SMALL_JSON_BYTES = 32_000


class Progress(FrozenModel):
    type: Literal["progress"] = "progress"
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class ImportResult:
    prepared: PreparedBank
    replaces: bool
    free_id: str
    """The bank's id if it is unused, else a similar unused one."""
    is_saved: bool = False
    is_draft: bool = False


class Derivation:
    """Derives the missing rubrics of one parsed file with the chat model and the offline judge."""

    def __init__(self, parsed: ParsedFile, checker: BankChecker, chat: ChatClient | None = None) -> None:
        self._parsed, self._checker, self._chat = parsed, checker, chat
        self._ratings: dict[ClaimRequest, Sequence[float]] = {}
        self._chat_rubrics: dict[str, Question] = {}
        self._problems: list[Diagnostic] = []

    async def run_models(self, timeout_seconds: float | None = None) -> AsyncIterator[Progress]:
        total = len(self._parsed.claim_requests)
        if self._chat and self._parsed.incomplete_questions:
            yield Progress(done=0, total=total)
            self._chat_rubrics = await derive_rubrics(self._chat, self._parsed.incomplete_questions)
        derived = {question.question for question in self._chat_rubrics.values() if not question.code}
        start_time = time.monotonic()
        for index, request in enumerate(self._parsed.claim_requests):
            if timeout_seconds is not None and time.monotonic() - start_time >= timeout_seconds:
                params = {"count": index, "total": total, "limit": timeout_seconds}
                self._problems.append(create_diagnostic(WHOLE_INPUT, Code.RANKING_TIMEOUT, **params))
                return
            if request[0] not in derived:
                self._ratings[request] = await self._checker.rate_claims(*request)
            yield Progress(done=index + 1, total=total)

    async def prepare_bank(self, stored: SerializedBank | None = None, *, use_thread: bool = False) -> PreparedBank:
        if not (stored or self._ratings or self._chat_rubrics or self._problems):
            return self._parsed.draft
        arguments = self._parsed.pickled_state, self._ratings, self._chat_rubrics, stored, self._problems
        return await _run_stage(partial(bank_files.complete_file, *arguments), use_thread=use_thread)


async def parse_upload(principal: Principal, data: bytes, filename: str, bank_id: str | None) -> ParsedFile:
    principal.require_teacher()
    return await _run_stage(partial(bank_files.parse_file, data, filename, bank_id))


async def import_file(
    engine: AsyncEngine,
    checker: BankChecker,
    chat: ChatClient | None,
    parsed: ParsedFile,
    *,
    is_preview: bool = False,
    may_overwrite: bool = True,
    timeout_seconds: float | None = None,
) -> AsyncIterator[Progress | ImportResult]:
    """Yield a draft result if a preview must wait for a model, then progress, then the final result."""
    bank_id, stored_ids = parsed.draft.bank.id, await banks.list_bank_ids(engine)
    if bank_id in stored_ids and not may_overwrite:
        raise create_bank_exists_error(bank_id)
    candidates = (f"{bank_id[: MAX_NAME_LENGTH - 8]}-{number}" for number in count(2))
    free_id = next(name for name in candidates if name not in stored_ids) if bank_id in stored_ids else bank_id
    if is_preview and parsed.claim_requests:
        yield ImportResult(parsed.draft, bank_id in stored_ids, free_id, is_draft=True)
    derivation = Derivation(parsed, checker, chat)
    async for progress in derivation.run_models(timeout_seconds):
        yield progress
    prepared = await derivation.prepare_bank(await banks.load_bank(engine, bank_id) if may_overwrite else None)
    if not (is_preview or await banks.compare_and_save_bank(engine, prepared.bank, prepared.base_digest)):
        raise ConflictError("The bank changed during the import. Import it again.", code="BANK_CHANGED")
    yield ImportResult(prepared, prepared.base_digest is not None, free_id, is_saved=not is_preview)


async def parse_bank_json(checker: BankChecker, data: bytes, default_id: str, bank_id: str | None) -> SerializedBank:
    """Parse and complete a bank. With no preview to list omissions, any omission is an error."""
    use_thread = len(data) <= _SMALL_JSON_BYTES  # JSON cannot expand, so its size bounds the work
    parsed = await _run_stage(
        partial(bank_files.parse_file, data, f"{default_id}.json", bank_id), use_thread=use_thread
    )
    if parsed.draft.omissions:
        raise create_bad_bank_error(parsed.draft.omissions)
    derivation = Derivation(parsed, checker)
    async for _ in derivation.run_models(RANKING_TIMEOUT_SECONDS):
        pass
    return (await derivation.prepare_bank(use_thread=use_thread)).bank.without_source()


async def _run_stage[T](work: Callable[[], T], *, use_thread: bool = False) -> T:
    try:
        return await (asyncio.to_thread(work) if use_thread else bank_files.run_in_subprocess(work))
    except BankError as error:
        raise create_bad_bank_error(error.problems) from None


def create_bad_bank_error(diagnostics: Iterable[Diagnostic]) -> InvalidInputError:
    return InvalidInputError.from_problems([Problem(**diagnostic.to_json()) for diagnostic in diagnostics], "BAD_BANK")


def create_bank_exists_error(bank_id: str) -> ConflictError:
    return ConflictError(f"There is a bank {bank_id!r} already.", params={"reason": "BANK_EXISTS", "bankId": bank_id})
