"""The bank commands. Results go to standard output, and diagnostics to standard error."""

import sys
from pathlib import Path

import orjson

from app.cli.commands import CommandError
from app.database import open_database
from app.provider_factory import ProviderFactory, close_providers
from app.settings import Settings
from banks.diagnostics import Code
from banks.parsers import MAX_FILE_BYTES, BankError
from banks.writers import write_bank
from interview.planning.questions import Bank
from services.bank_checks import BankChecker
from services.bank_files import ParsedFile, PreparedBank, parse_file
from services.bank_imports import Derivation, ImportResult, import_file
from services.errors import ServiceError


async def check_bank(settings: Settings, file: Path, bank_id: str | None, *, as_json: bool) -> None:
    checker = BankChecker(ProviderFactory(settings).create_offline_judge())
    derivation = Derivation(_parse_file(file, bank_id), checker)
    async for progress in derivation.run_models():
        _print_progress("Deriving key points", progress.done, progress.total)
    prepared = await derivation.prepare_bank(use_thread=True)
    await _print_diagnostics(prepared, checker)
    bank = prepared.bank.to_model()
    if as_json:
        print(write_bank(bank, "json").decode())
        return
    for number, question in enumerate(bank.questions, 1):
        print(f"{number}. {question.question}", *(f"     | {line}" for line in question.code.splitlines()), sep="\n")
        for point in question.key_points:
            print(f"   - {point.text} (weight {point.weight:g})\n     Follow-up: {point.follow_up}")
    print(_format_summary(bank))


async def import_bank(settings: Settings, file: Path, bank_id: str | None) -> None:
    parsed = _parse_file(file, bank_id)
    providers = ProviderFactory(settings)
    checker = BankChecker(providers.create_offline_judge())
    chat = providers.create_chat_client() if parsed.incomplete_questions else None
    try:
        async with open_database(settings) as engine:
            async for event in import_file(engine, checker, chat, parsed):
                if isinstance(event, ImportResult):
                    await _print_diagnostics(event.prepared, checker)
                    summary = _format_summary(event.prepared.bank.to_model())
                    print(f"{'Updated' if event.replaces else 'Stored'} {summary}")
                else:
                    _print_progress("Deriving key points", event.done, event.total)
    except ServiceError as error:
        raise CommandError(str(error)) from None
    finally:
        await close_providers(chat, providers.limits)


def _parse_file(file: Path, bank_id: str | None) -> ParsedFile:
    try:
        with file.open("rb") as stream:
            return parse_file(stream.read(MAX_FILE_BYTES + 1), file.name, bank_id)
    except BankError as error:
        raise CommandError(f"{file} gives no bank.\n{error}") from None


async def _print_diagnostics(prepared: PreparedBank, checker: BankChecker) -> None:
    for label, diagnostics_json in ("Skipped", prepared.skipped_json), ("Problem", prepared.problems_json):
        for diagnostic in orjson.loads(diagnostics_json):
            print(f"{label}: {diagnostic['place']}: {diagnostic['cause']}", file=sys.stderr)
    done_count = 0
    async for _, result in checker.check_bank(prepared.bank):
        for finding in result.findings:
            if finding.code is not Code.NO_KEY_POINTS:  # already listed as a problem
                print(f"Self-check: {finding}", file=sys.stderr)
        done_count += 1
        _print_progress("Checking", done_count, len(prepared.bank.questions))


def _print_progress(stage: str, done_count: int, total: int) -> None:
    if sys.stderr.isatty():
        text = f"{stage}: {done_count}/{total}"
        print(text if done_count < total else " " * len(text), end="\r", file=sys.stderr, flush=True)


def _format_summary(bank: Bank) -> str:
    point_count = sum(len(question.key_points) for question in bank.questions)
    return f"{bank.id} ({bank.language}). Questions: {len(bank.questions)}. Key points: {point_count}."
