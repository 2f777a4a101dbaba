"""The kernel shapes worth trying on a card, the choice among them, and the table that holds it."""

import hashlib
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from results import Cell

TABLE_NAME = "impel_gpu_tuning.h"

# A shape must gain this much on average, and lose no more in any cell, to replace the built-in one.
MARGIN = 1.03

Shape = dict[str, str]  # Entries of backend/gpu/vendor/tuning.h, and their values.


@dataclass
class Family:
    """Shapes that change the same kernels, and the benchmark's rows that run those."""

    name: str
    header: str
    rows: list[str]
    shapes: list[Shape]

    def trials(self, most: int | None) -> list["Trial"]:
        """That of the built-in shape, and then of up to `most` others."""
        others = enumerate(self.shapes[:most], start=1)
        return [Trial(self, 0, {}), *(Trial(self, number, shape) for number, shape in others)]


def tiles(entry: str, *limits: str) -> list[Shape]:
    return [{entry: f"{{{each}}}"} for each in limits]


RADIX_TILES = ["512, 64, 1, 4", "256, 64, 1, 4", "256, 32, 2, 4", "512, 32, 2, 4", "256, 20, 3, 4"]

# A tile shrinks to fit the card. More threads than these would not fit the widest elements.
FAMILIES = [
    Family(
        "elements",
        "streaming",
        ["for_each", "transform"],
        [{"element_groups": groups} for groups in ("4", "2", "1")],
    ),
    Family(
        "reduce",
        "reductions",
        ["reduce", "max_element"],
        [
            {"reduce_blocks_per_multiprocessor": blocks, "reduce_groups": groups}
            for blocks, groups in (("4", "4"), ("4", "8"), ("8", "2"), ("2", "8"), ("16", "4"))
        ],
    ),
    Family(
        "scan",
        "streaming",
        ["inclusive_scan", "copy_if"],
        tiles("chained", "256, 20, 3", "256, 64, 1", "256, 32, 2", "256, 16, 4", "128, 16, 4"),
    ),
    Family("sort", "sorts", ["sort"], tiles("radix_keys", *RADIX_TILES)),
    Family("sort_by_key", "keyed", ["sort_by_key"], tiles("radix_pairs", *RADIX_TILES)),
    Family(
        "merge",
        "ordering",
        ["merge", "set_intersection"],
        tiles("merge", "256, 20, 3", "256, 64, 1", "256, 32, 2", "256, 16, 4"),
    ),
    Family(
        "merge_sort",
        "ordering",
        ["sort_comparator"],
        tiles("merge_four", "256, 64, 1", "256, 32, 2", "256, 20, 3"),
    ),
    Family(
        "search",
        "keyed",
        ["lower_bound"],
        [{"search_node_bytes": size} for size in ("128", "64", "32")],
    ),
]


def table_for(backend: str, shape: Shape) -> str:
    """A tuning table, which has no effect on the other vendor's backend."""
    if not shape:
        return ""
    entries = "".join(f" \\\n  ENTRY({entry}, {value})" for entry, value in shape.items())
    return (
        f"#if IMPEL_HAS_{backend.upper()}\n"
        f"#define IMPEL_TUNING_NAME _{hashlib.sha256(entries.encode()).hexdigest()[:8]}\n"
        f"#define IMPEL_TUNING(ENTRY){entries}\n"
        "#endif\n"
    )


@dataclass
class Trial:
    """One family's rows under one shape. An empty shape is the built-in one."""

    family: Family
    number: int
    shape: Shape
    microseconds: dict[Cell, float] = field(default_factory=dict)
    checksums: dict[Cell, set[str]] = field(default_factory=dict)
    failure: str = ""

    @property
    def name(self) -> str:
        return f"{self.family.name}_{self.number}"

    def write(self, trials: Path, backend: str) -> None:
        rows = ", ".join(f'{{"{row}", time_{row}<u32>}}' for row in self.family.rows)
        source = f'#include "rows/{self.family.header}.h"\n\nnamespace bench {{\n'
        source += f"const bool has_rows = add_rows({{{rows}}});\n}}\n"
        folder = trials / self.name
        folder.mkdir(parents=True)
        (folder / "rows.cpp").write_text(source)
        (folder / TABLE_NAME).write_text(table_for(backend, self.shape))

    def gains_over(self, built_in: "Trial") -> list[float]:
        return [time / self.microseconds[cell] for cell, time in built_in.microseconds.items()]

    def mean_gain_over(self, built_in: "Trial") -> float:
        return statistics.geometric_mean(self.gains_over(built_in))


def best_of(built_in: Trial, others: list[Trial]) -> Trial:
    """The built-in shape, unless another gives its results and is clearly quicker."""
    if built_in.failure:
        return built_in
    for trial in others:
        if not trial.failure and trial.checksums != built_in.checksums:
            trial.failure = "gave other results"
    better = [
        trial
        for trial in others
        if not trial.failure
        and trial.mean_gain_over(built_in) >= MARGIN
        and min(trial.gains_over(built_in)) >= 1 / MARGIN
    ]
    return max(better, key=lambda trial: trial.mean_gain_over(built_in), default=built_in)
