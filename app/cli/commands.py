"""The report and evaluate commands. Results go to standard output, and diagnostics to standard error."""

import asyncio
from pathlib import Path

from app.settings import Settings


class CommandError(Exception):
    """The command failed for a reason that the user can fix."""


async def print_report(settings: Settings, session_id: int, *, as_json: bool) -> None:
    from app.database import open_database
    from db import reports
    from reports.markdown import render_markdown

    async with open_database(settings) as engine:
        report = await reports.load_report(engine, session_id, for_student=False)
    if report is None:
        raise CommandError(f"There is no interview {session_id}.")
    print(report.model_dump_json(by_alias=True, indent=2) if as_json else render_markdown(report).rstrip())


async def evaluate_judge(settings: Settings, file: Path, output_path: Path | None) -> None:
    from app.provider_factory import ProviderFactory, close_providers, create_chat_tasks
    from marking import evaluation
    from marking.fallback import FallbackJudge

    providers = ProviderFactory(settings)
    offline, chat = providers.create_offline_judge(), providers.create_chat_client()
    try:
        await asyncio.to_thread(offline.load)
        print(await evaluation.evaluate_file(FallbackJudge(create_chat_tasks(chat)[0], offline), file, output_path))
    except evaluation.EvaluationError as error:
        raise CommandError(str(error)) from None
    finally:
        await close_providers(chat, providers.limits)
