"""The set-up that `make` does, and the dependencies that pyproject.toml declares."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.support.server import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def normalize_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-").replace(".", "-")


def list_imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_everything_that_the_wheel_imports_is_in_it_or_declared_and_pinned():
    declared = set(map(normalize_name, PYPROJECT["project"]["dependencies"]))
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    modules = {module for path in paths for module in list_imported_modules(path)}
    distributions = packages_distributions()
    assert [
        module
        for module in modules - sys.stdlib_module_names - set(PACKAGES)
        if declared.isdisjoint(map(normalize_name, distributions.get(module, [])))
    ] == []
    assert declared <= set(map(normalize_name, (ROOT / "constraints.txt").read_text().splitlines()))


@pytest.fixture
def create_venv(tmp_path):
    """Runs the script in an empty checkout, with a PATH that holds only the given shell scripts and `cat`."""
    bin_directory = tmp_path / "bin"
    bin_directory.mkdir()
    (bin_directory / "cat").symlink_to(shutil.which("cat"))
    (tmp_path / ".python-version").write_text("{}.{}\n".format(*sys.version_info))

    def run_script(programs, **environment):
        for name, body in programs.items():
            (bin_directory / name).write_text(f"#!/bin/sh\n{body}\n")
            (bin_directory / name).chmod(0o755)
        command = ["/bin/sh", ROOT / "scripts/create_venv.sh"]
        environment["PATH"] = str(bin_directory)
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run_script


def test_a_supported_python_on_the_path_is_used(create_venv, tmp_path):
    assert create_venv({"python3": "exit 1", "python": f'exec {sys.executable} "$@"'}).returncode == 0
    assert (tmp_path / ".venv/bin/pip").exists()


def test_an_unsupported_python_argument_is_refused_with_the_remedy(create_venv, tmp_path):
    (tmp_path / ".python-version").write_text("3.1\n")
    result = create_venv({}, PYTHON=sys.executable)
    assert result.returncode == 1
    assert "is not Python 3.1. Leave PYTHON unset" in result.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize("programs", [{"uv": "echo 'error: no network' >&2; exit 2"}, {"python3": "exit 1"}])
def test_a_failed_download_prints_one_line_with_the_remedy(create_venv, programs):
    result = create_venv(programs)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "could not download it: install it" in line
