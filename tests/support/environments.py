"""Virtual environments for the programs that Viva is compared with, created once in the user's cache directory."""

import subprocess
import sys

from tests.support.models import CACHE

ENVIRONMENTS_DIRECTORY = CACHE / "environments"


def create_environment(name, requirements):
    directory = ENVIRONMENTS_DIRECTORY / name
    python, requirements_path = directory / "bin" / "python", directory / "requirements.txt"
    expected = "\n".join(requirements)
    if not requirements_path.exists() or requirements_path.read_text() != expected:
        print(f"Installing {requirements[0]} in {directory}", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", directory], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", *requirements], check=True)
        requirements_path.write_text(expected)
    return python
