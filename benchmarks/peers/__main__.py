"""Runs Viva, its peers and a bare relay side by side. Needs Linux, two idle cores and MariaDB."""

import argparse
import asyncio
import gc
import json
import os
import platform
import resource
import shutil
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from benchmarks.peers import capacity, chart, latency, table, workload
from benchmarks.peers.audio_sender import PAGE_FRAME_MS
from benchmarks.peers.providers import DELAYS, ERROR_RATE, SimulatedProviders
from benchmarks.peers.systems import PEERS, ROOT, SYSTEM_NAMES, VIVA_VARIANTS, ServerProcess, VivaProcess
from tests.support.mariadb import MariaDB
from tests.support.voices import synthesize_speech

# Light loads share the server's core, in groups that leave most of it idle.
LIGHT_LOAD_GROUPS = (("viva", "viva-offline", "livekit", "relay"), ("viva-cold", "viva-no-ahead", "pipecat"))
CAPACITY_SCENARIOS = ("capacity", "hands-free")
SCENARIOS = ("memory", "latency", *CAPACITY_SCENARIOS)
_WARM_UP_SEED = 999
_HANDS_FREE_LOAD_DIVISOR = 3
"""Voice activity detection costs so much that a light hands-free load has fewer interviews."""
_VOICE_TEXT = "那么我们来看一看两个人用完以后还要慢慢等多久才能把原来的样本拿回来"


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    add = parser.add_argument
    add("--system", nargs="+", choices=SYSTEM_NAMES, default=["viva", *PEERS])
    add(
        "--scenario",
        nargs="+",
        choices=SCENARIOS,
        default=SCENARIOS,
        help="capacity compares with the last latency run in --out; memory is always measured",
    )
    add("--load", type=int, metavar="INTERVIEWS", help="try this one capacity step, and do not search")
    add("--frame-ms", type=int, choices=(20, PAGE_FRAME_MS), default=PAGE_FRAME_MS, help="of the capacity steps")
    add("--error-rate", type=float, default=ERROR_RATE, help="the share of the chat model's verdicts that are wrong")
    add("--seconds", type=int, help="how long a capacity step is observed; default 8 to 16")
    add("--interviews", type=int, default=30, help="at light load, for Viva; the others get half as many")
    add(
        "--answers",
        type=int,
        default=3,
        choices=range(1, workload.ANSWERS_PER_SCRIPT + 1),
        help="in each of those interviews",
    )
    add("--seed", type=int, default=1)
    add("--out", type=Path, default=ROOT / "benchmarks" / "results" / "peers")
    options = parser.parse_args()
    if options.interviews < 2:
        parser.error("--interviews must be at least 2")
    return options


class BenchmarkRun:
    def __init__(self, options, load_core):
        self.options, self._load_core = options, load_core
        self.results = {"memory": {}, "latency": {}, "hands_free_latency": {}, "capacity": {}}
        self._start_time = time.monotonic()

    def create_scripts(self, system, *, is_hands_free):
        """A peer's delay does not depend on what is said, and its interviews cost more of the shared core."""
        count = self.options.interviews // (_HANDS_FREE_LOAD_DIVISOR if is_hands_free else 1)
        return workload.create_scripts(max(1, count if system.is_viva else count // 2), self.options.seed)

    def log_progress(self, message):
        print(f"[{time.monotonic() - self._start_time:4.0f} s] {message}", flush=True)

    async def start_system(self, system):
        await system.start()
        # Other answers than those measured, which would otherwise be in the judge's caches.
        await system.warm_up(workload.create_scripts(len(workload.QUESTIONS), _WARM_UP_SEED))
        self.results["memory"][system.name] = {"worker": system.idle_megabytes, "judge": system.get_judge_megabytes()}
        self.log_progress(f"{system.name} is ready, as process {system.process.pid}")

    async def measure_latency(self, system):
        run = await latency.measure_latency(
            system, self.create_scripts(system, is_hands_free=False), self.options.answers
        )
        self.results["latency"][system.name] = run
        self._get_baseline_path(system).write_text(json.dumps(run))
        self.log_progress(f"{system.name} at light load: {len(run['turns'])} turns, faults {dict(run['faults'])}")

    async def measure_hands_free_baseline(self, system):
        """Hands-free answers have shorter pauses, so the button's light load is no baseline for them."""
        scripts, voice = self.create_scripts(system, is_hands_free=True), await synthesize_speech(_VOICE_TEXT)
        run = await latency.measure_latency(system, scripts, self.options.answers, voice)
        self.results["hands_free_latency"][system.name] = run
        self.log_progress(f"{system.name} hands-free: {len(run['turns'])} turns, faults {dict(run['faults'])}")

    def needs_latency_run(self, system):
        has_baseline = self._get_baseline_path(system).exists()
        return "latency" in self.options.scenario or ("capacity" in self.options.scenario and not has_baseline)

    def list_capacity_scenarios(self):
        return [scenario for scenario in CAPACITY_SCENARIOS if scenario in self.options.scenario]

    async def measure_capacity(self, system, scenario):
        options, voice = self.options, None
        if scenario == "hands-free":
            baseline, voice = self.results["hands_free_latency"][system.name], await synthesize_speech(_VOICE_TEXT)
        else:
            baseline = json.loads(self._get_baseline_path(system).read_text())
        # A frame costs less under load, so a first step sized from the cost at light load should pass.
        initial_size = min(round(0.8 * baseline["interviews"] / max(baseline["core_share"], 0.001)), 400)
        run = await capacity.measure_capacity(
            system,
            self.create_scripts(system, is_hands_free=bool(voice)),
            baseline,
            options.frame_ms,
            self._load_core,
            options.load or initial_size,
            voice=voice,
            single_step=bool(options.load),
            seconds=options.seconds,
        )
        self.results["capacity"].setdefault(system.name, {})[scenario] = run
        self.log_progress(f"{system.name} holds {run['interviews']} interviews in the scenario {scenario}")

    def _get_baseline_path(self, system):
        options = self.options
        return options.out / f"unloaded-{system.name}-{options.seed}-{options.interviews}.json"


async def compare_systems(run, server_core):
    options = run.options
    async with AsyncExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="viva-peers-")))
        mariadb = stack.enter_context(MariaDB()) if set(options.system) & set(VIVA_VARIANTS) else None
        systems = {}
        for name in options.system:
            arguments = name, server_core, SimulatedProviders(options.seed, options.error_rate), directory
            systems[name] = await stack.enter_async_context(
                VivaProcess(*arguments, mariadb) if name in VIVA_VARIANTS else ServerProcess(*arguments)
            )
            stack.callback(_save_log, directory / name / "log", options.out / f"{name}.log")
        await asyncio.gather(*map(run.start_system, systems.values()))
        gc.freeze()  # a collection's pause on this side would be counted against the server
        gc.set_threshold(50_000, 50, 100)
        pending = [name for name, system in systems.items() if run.needs_latency_run(system)]
        for group in LIGHT_LOAD_GROUPS if len(pending) > 3 else [pending]:
            await asyncio.gather(*(run.measure_latency(systems[name]) for name in group if name in pending))
        if "hands-free" in options.scenario:
            await asyncio.gather(*map(run.measure_hands_free_baseline, systems.values()))
        for system in systems.values():
            for scenario in run.list_capacity_scenarios():
                await run.measure_capacity(system, scenario)
            await system.aclose()


def _save_log(log, output_path):
    if log.exists():
        shutil.copy(log, output_path)


def main():
    options = parse_arguments()
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2 or not MariaDB.is_available:
        raise SystemExit("This benchmark needs two cores and MariaDB (Debian's mariadb-server).")
    load_core, server_core = cores[0], cores[-1]
    os.sched_setaffinity(0, {load_core})  # the database inherits it
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    options.out.mkdir(parents=True, exist_ok=True)
    run = BenchmarkRun(options, load_core)
    try:
        uvloop.run(compare_systems(run, server_core))
    finally:
        cpu = next((line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line), "")
        metadata = {
            "cpu": cpu.partition(": ")[2],
            "python": platform.python_version(),
            "peers": PEERS,
            "delays": DELAYS,
        }
        results = metadata | {"options": vars(options)} | run.results
        (options.out / "results.json").write_text(json.dumps(results, indent=1, default=str))
        (options.out / "table.md").write_text(summary := table.render_tables(results))
        (options.out / "chart.svg").write_text(chart.render_chart(results))
        print(f"\n{summary}\nWritten to {options.out}")


if __name__ == "__main__":
    main()
