"""Runs the `viva` command in a directory. VIVA_MODEL_DIR is the only setting inherited from the environment."""

import asyncio
from subprocess import PIPE, CompletedProcess

from tests.support.server import COMMAND, INHERITED_ENVIRONMENT, ROOT


async def run_viva(directory, *arguments, **settings):
    environment = INHERITED_ENVIRONMENT | {"PYTHONPATH": ROOT, "VIVA_DATA_DIR": directory / "data", **settings}
    process = await asyncio.create_subprocess_exec(
        *COMMAND,
        *map(str, arguments),
        cwd=directory,
        env={name: str(value) for name, value in environment.items()},
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        stdout, stderr = (stream.decode() for stream in await process.communicate())
    finally:
        if process.returncode is None:
            process.kill()
    assert "Traceback" not in stderr, stderr
    return CompletedProcess(arguments, process.returncode, stdout, stderr)
