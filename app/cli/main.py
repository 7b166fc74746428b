"""The `viva` command. Each command imports what it needs, so that `viva --help` is quick."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from app.settings import Settings

viva = typer.Typer(
    help="A voice mock-interview server. Settings come from VIVA_* variables or from .env in the current directory.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
bank = typer.Typer(help="Check and import question banks.", no_args_is_help=True)
viva.add_typer(bank, name="bank")

File = Annotated[Path, Argument(exists=True, dir_okay=False, metavar="FILE", show_default=False)]
BankId = Annotated[str | None, Option("--id", help="The bank's id. Default: the one in the file, or the file's stem.")]


@contextmanager
def _load_settings(*, serving: bool = False, **overrides: int | None) -> Iterator[Settings]:
    """Yield the settings. Print an error that the user can fix as one message, and exit with status 1."""
    from app import settings
    from app.cli.commands import CommandError
    from app.server import logs
    from providers.errors import ProviderError

    try:
        loaded = settings.load_settings(**{name: value for name, value in overrides.items() if value is not None})
        logs.configure_logging(loaded, serving=serving)
        settings.warn_about_unknown_variables()
        yield loaded
    except BrokenPipeError:
        raise
    except (settings.SettingsError, ProviderError, CommandError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


@viva.command("serve")
def run_server(
    host: Annotated[str, Option(help="The address to listen on; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int | None, Option(min=1, help="Processes. Default: VIVA_WORKERS, or 1.")] = None,
    browser: Annotated[bool, Option(help="Open the sign-in link in a browser.")] = True,
) -> None:
    """Serve interviews, fetching missing models first."""
    with _load_settings(serving=True, workers=workers) as settings:
        from app.server import supervisor

        raise typer.Exit(supervisor.run_server(settings, host, port, open_browser=browser))


@bank.command("check")
def check_bank(
    file: File,
    bank_id: BankId = None,
    as_json: Annotated[bool, Option("--json", help="Print the bank as JSON.")] = False,
) -> None:
    """Show what would be read from a file. Stores nothing."""
    with _load_settings() as settings:
        import asyncio

        from app.cli import bank_commands

        asyncio.run(bank_commands.check_bank(settings, file, bank_id, as_json=as_json))


@bank.command("import")
def import_bank(file: File, bank_id: BankId = None) -> None:
    """Store a bank, or update the one with the same id."""
    with _load_settings() as settings:
        import asyncio

        from app.cli import bank_commands

        asyncio.run(bank_commands.import_bank(settings, file, bank_id))


@viva.command("report")
def print_report(
    session_id: Annotated[int, Argument(min=1, max=2**63 - 1, metavar="SESSION_ID", show_default=False)],
    as_json: Annotated[bool, Option("--json", help="Print JSON rather than Markdown.")] = False,
) -> None:
    """Print an interview's report."""
    with _load_settings() as settings:
        import asyncio

        from app.cli import commands

        asyncio.run(commands.print_report(settings, session_id, as_json=as_json))


@viva.command("evaluate")
def evaluate_judge(
    file: File,
    output_path: Annotated[
        Path | None, Option("--out", dir_okay=False, help="Write {id, mark} rows to this file.")
    ] = None,
) -> None:
    """Compare the judge's marks with human marks."""
    with _load_settings() as settings:
        import asyncio

        from app.cli import commands

        asyncio.run(commands.evaluate_judge(settings, file, output_path))


@viva.command("doctor")
def run_doctor(
    interview: Annotated[bool, Option("--interview", help="Also run a timed, scripted interview.")] = False,
) -> None:
    """Try the database and each configured provider."""
    with _load_settings() as settings:
        import asyncio

        from app.cli.doctor import run_diagnostics

        is_healthy = asyncio.run(run_diagnostics(settings))
        if interview and is_healthy:
            from app.cli.doctor_interview import run_scripted_interview

            is_healthy = asyncio.run(run_scripted_interview(settings))
        raise typer.Exit(0 if is_healthy else 1)


def main() -> None:
    # On Windows, redirected output would otherwise be in a code page that cannot hold Chinese.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    viva(prog_name="viva")
