"""Every row of docs/limits.md has a test on each side of its limit."""

import importlib
import inspect
import re
from pathlib import Path

from tests.support.server import ROOT

SIDE_FIXTURES = {"under_limit", "over_limit"}


def list_tested_sides():
    """Yield (row, fixture name) for every limit test, including those marked `long`."""
    for path in Path(__file__).parent.glob("test_*.py"):
        for name, test in vars(importlib.import_module(f"tests.limits.{path.stem}")).items():
            marks = list(getattr(test, "pytestmark", ())) if name.startswith("test_") else []
            cases = [case for mark in marks if mark.name == "parametrize" for case in mark.args[1]]
            for mark in marks + [mark for case in cases for mark in getattr(case, "marks", ())]:
                if mark.name == "limit":
                    yield from ((mark.args[0], side) for side in SIDE_FIXTURES & {*inspect.signature(test).parameters})


def test_every_row_is_tested_under_and_over_its_limit():
    rows = re.findall(
        r"^\| (?!What |\*\*)([^|]+) \|[^|]+\|[^|]+\|$", (ROOT / "docs/limits.md").read_text(), re.MULTILINE
    )
    assert set(list_tested_sides()) == {(row, side) for row in rows for side in SIDE_FIXTURES}
