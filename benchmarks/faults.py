"""The full fault run, then a rolling restart under the same load: python -m benchmarks.faults [SEED]"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.support import fault_injection
from tests.support.mariadb import MariaDB


async def main(seed: int) -> bool:
    is_successful = True
    for faults in ({"cut": 160, "kill": 25, "database": 15}, {"restart": 6}):
        with tempfile.TemporaryDirectory() as directory, MariaDB() as mariadb:
            outcome = await fault_injection.run_fault_injection(
                Path(directory), mariadb, client_count=50, faults=faults, seed=seed
            )
        print(outcome, flush=True)
        is_successful &= not outcome.problems
    return is_successful


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 0)))
