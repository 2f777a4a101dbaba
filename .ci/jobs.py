"""Runs checks on every core."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Job:
    name: str
    command: list[str]
    standard_input: str = ""

    def passes(self) -> bool:
        began = time.monotonic()
        done = subprocess.run(
            self.command, input=self.standard_input, cwd=ROOT, capture_output=True, text=True
        )
        seconds = time.monotonic() - began
        if done.returncode != 0:
            print(f"FAILED {self.name}\n{done.stdout}{done.stderr}", flush=True)
        elif seconds > 5:
            print(f"{self.name}: {seconds:.0f} s", flush=True)
        return done.returncode == 0


def run_all(jobs: list[Job]) -> int:
    """Returns an exit status."""
    workers = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", len(os.sched_getaffinity(0))))
    with ThreadPoolExecutor(workers) as pool:
        failures = list(pool.map(Job.passes, jobs)).count(False)
    print(f"{len(jobs)} checks, {failures} with findings")
    return 1 if failures else 0
