"""Runs the benchmark programs and keeps each cell's best time."""

import json
import os
import statistics
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

IMPEL = "impel"
BEST = "best peer"

Cell = tuple[str, int]  # A row's name, and the log2 of its size.


class BenchmarkError(Exception):
    """A run whose times cannot be trusted."""


def built_programs(build: Path) -> list[Path]:
    """Impel's program, then the peers'."""
    folder = build / "benchmark"
    return [folder / line for line in (folder / "programs.txt").read_text().splitlines()]


@dataclass
class Plan:
    rows: str
    sizes: list[int]
    repeats: int
    fresh: bool
    limit: int


@dataclass
class Results:
    microseconds: dict[str, dict[Cell, float]] = field(default_factory=dict)
    scratch_mib: dict[str, dict[Cell, float]] = field(default_factory=dict)
    checksums: dict[Cell, dict[str, set[str]]] = field(default_factory=dict)
    versions: set[str] = field(default_factory=set)

    def run(self, program: Path, plan: Plan, threads: int = 0) -> None:
        """With `threads`, the times go by that count and not by the program's name."""
        name = str(threads or program.name)
        environment = os.environ | ({"OMP_NUM_THREADS": name} if threads else {})
        environment["IMPEL_BENCHMARK_LIMIT"] = str(plan.limit)
        if program.parent.name in ("cuda", "hip"):
            # Memory is slower for some milliseconds after the cell before has freed its own.
            environment["IMPEL_BENCHMARK_WARM_UP"] = "25"
        cells = f"^({plan.rows})/[0-9]+/"
        command = os.environ.get("IMPEL_LAUNCHER", "").split()
        command += [str(program), "--benchmark_format=json", f"--benchmark_filter={cells}"]
        command += ["fresh" if plan.fresh else "same", *map(str, (plan.repeats, *plan.sizes))]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=environment)
        if done.returncode != 0:
            raise BenchmarkError(f"{program.name} ended with status {done.returncode}")
        if not done.stdout:  # The program has none of the rows.
            return
        printed = json.loads(done.stdout)
        if version := printed["context"].get("version"):
            self.versions.add(version)
        for entry in printed["benchmarks"]:
            row, size = entry["name"].split("/")[:2]
            self.record(name, (row, int(size)), entry["median_us"], entry["label"])
            self.scratch_mib.setdefault(name, {})[row, int(size)] = entry["scratch_mib"]

    def record(self, library: str, cell: Cell, time: float, checksum: str) -> None:
        times = self.microseconds.setdefault(library, {})
        times[cell] = min(time, times.get(cell, time))
        self.checksums.setdefault(cell, {}).setdefault(checksum, set()).add(library)

    def disagreements(self) -> list[str]:
        return [
            f"{row} at 2^{size}: "
            + "; ".join(f"{value} from {', '.join(sorted(who))}" for value, who in found.items())
            for (row, size), found in self.checksums.items()
            if len(found) > 1
        ]

    def peers(self) -> list[str]:
        return [library for library in self.microseconds if library != IMPEL]

    def add_best_peer(self) -> None:
        """Where there are several peers, adds one that has the least time of each cell."""
        columns = [self.microseconds[peer] for peer in self.peers()]
        if len(columns) > 1:
            self.microseconds[BEST] = {
                cell: min(column[cell] for column in columns if cell in column)
                for cell in set[Cell]().union(*columns)
            }

    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for row, _ in self.microseconds[IMPEL]))

    def sizes(self) -> list[int]:
        return sorted({size for _, size in self.microseconds[IMPEL]})

    def speedups(self, peer: str) -> dict[Cell, float]:
        """The peer's time over Impel's, in the cells that the peer has."""
        ours = self.microseconds[IMPEL]
        return {cell: time / ours[cell] for cell, time in self.microseconds[peer].items()}

    def mean_speedup(self, peer: str, size: int | None = None) -> float:
        """The geometric mean at one size, or over all."""
        ratios = self.speedups(peer).items()
        return statistics.geometric_mean(ratio for (_, at), ratio in ratios if size in (None, at))
