"""Checks that no header of the library includes one of a higher layer.

A folder that is not listed is part of the nearest one above it that is.
"""

import re
import sys
from pathlib import Path

from jobs import ROOT

LIBRARY = ROOT / "include" / "impel"
CPU = ["memory", "simd", "serial", "sort", "schedule", "threads", ""]
GPU = ["vendor", "runtime", "memory", "call", "block", "kernel", "kernel/sort", "kernel/heavy"]

# From the lowest. A public header stands where the highest that it gathers does.
LAYERS = [
    *("core", "execution", "iterator", "backend/common", "backend/cpu/tuning.h"),
    *(f"backend/cpu/{folder}" for folder in CPU),
    *(f"backend/gpu/{folder}" for folder in [*GPU, "kernel/segmented", ""]),
    *("backend/rocprim", "backend", "dispatch", "algorithm", "dispatch/algorithms.h"),
    *("memory", "container", "run_time", "ranges", "async", "random", "mpi"),
]
BACKENDS = ("backend/cpu/", "backend/gpu/", "backend/rocprim/")


def includes(header: Path) -> list[Path]:
    spelled = re.findall(r'^# *include "(.*?)"', header.read_text(), re.MULTILINE)
    return [(header.parent / name).resolve() for name in spelled]


def layer_of(header: Path) -> int:
    if header.parent == LIBRARY:
        return max(map(layer_of, includes(header)))
    places = [LIBRARY / layer for layer in LAYERS]
    return next(places.index(place) for place in (header, *header.parents) if place in places)


def findings(header: Path) -> list[str]:
    name = str(header.relative_to(LIBRARY))
    found = []
    for included in includes(header):
        other = str(included.relative_to(LIBRARY))
        if layer_of(included) > layer_of(header):
            found.append(f"{name} includes {other}, which is of a higher layer")
        elif name.startswith(("algorithm/", "backend/gpu/")) and other.startswith(BACKENDS):
            if not other.startswith(name[: len("backend/gpu/")]):
                found.append(f"{name} includes {other}, which is one backend's")
    return found


if __name__ == "__main__":
    problems = [line for header in sorted(LIBRARY.rglob("*.h")) for line in findings(header)]
    print("\n".join(problems) or "every header keeps to its layer")
    sys.exit(bool(problems))
