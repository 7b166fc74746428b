"""Runs every limit test, including the long ones, and prints its usage: python -m benchmarks.limits [PYTEST OPTIONS]"""

import sys
from pathlib import Path

import pytest

TEST_DIRECTORY = Path(__file__).parents[1] / "tests" / "limits"


class UsageTablePlugin:
    def __init__(self):
        self.lines = []

    def pytest_runtest_logreport(self, report):
        if report.when == "call":
            name = report.nodeid.partition("::test_")[2]
            for side, usage in report.user_properties:
                figures = f"{usage['seconds']:8.2f} {usage['megabytes']:6.0f} {1000 * usage['max_latency']:11.0f}"
                self.lines.append(f"{name[:75]:75} {side:5} {figures}{' FAILED' * report.failed}")

    def pytest_terminal_summary(self, terminalreporter):
        for line in [f"{'':81} {'seconds':>8} {'MB':>6} {'latency, ms':>11}", *self.lines]:
            terminalreporter.write_line(line)


if __name__ == "__main__":
    arguments = [str(TEST_DIRECTORY), "-q", "-m", "limit", "--timeout=600", *sys.argv[1:]]
    sys.exit(pytest.main(arguments, [UsageTablePlugin()]))
