"""Checks that no header includes or declares what is of a higher layer, and that no algorithm knows
its backend.

A folder that is not listed is part of the nearest one above it that is.
"""

import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from jobs import ROOT

LIBRARY = ROOT / "include" / "impel"
CPU = ["memory", "simd", "serial", "sort", "schedule", "threads", ""]
GPU = ["vendor", "runtime", "memory", "call", "block", "kernel", "kernel/sort", "kernel/heavy"]

# From the lowest. A public header stands where the highest that it gathers does.
LAYERS = [
    *("core", "execution", "iterator", "backend/common", "backend/cpu/tuning.h"),
    *(f"backend/cpu/{folder}" for folder in CPU),
    *(f"backend/gpu/{folder}" for folder in [*GPU, "kernel/segmented", "kernel/join", ""]),
    *("backend/rocprim", "backend", "dispatch", "algorithm", "dispatch/algorithms.h"),
    *("memory", "container", "run_time", "ranges", "async", "random", "mpi", "stdpar"),
]
BACKENDS = ("backend/cpu/", "backend/gpu/", "backend/rocprim/")
BACKEND_WORDS = re.compile(
    r"\b(?:(?:serial|threads|gpu|amd|cpp|omp|tbb|cuda|hip)::|::(?:serial|threads|gpu|amd)\b|side::"
    r"|\w*_gpu\b|functor_side|__CUDA|__HIP"
    r"|IMPEL_(?:DEVICE_PASS|ON_DEVICE|HAS_|NVCC|GPU|CUDA|HIP|EMULATED))\w*"
)
TYPE = r"\b(?:class|struct|union) (\w+)"


def includes(header: Path) -> list[Path]:
    spelled = re.findall(r'^# *include "(.*?)"', header.read_text(), re.MULTILINE)
    return [(header.parent / name).resolve() for name in spelled]


@cache
def code_of(header: Path) -> str:
    return re.sub(r"//.*", "", header.read_text())


@cache
def definers() -> dict[str, list[Path]]:
    """The headers that define or specialise each type."""
    found = defaultdict(list)
    for header in LIBRARY.rglob("*.h"):
        for name in re.findall(TYPE + r"(?:<[^;{]*|\s+(?:final\b|:)[^;{]*|\s*){", code_of(header)):
            found[name].append(header)
    return found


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
    for declared in re.findall(TYPE + ";", code_of(header)):
        layers = [layer_of(definer) for definer in definers()[declared]]
        if layers and min(layers) > layer_of(header):
            found.append(f"{name} declares {declared}, which is of a higher layer")
    if name.startswith("algorithm/"):
        for word in BACKEND_WORDS.findall(code_of(header)):
            found.append(f"{name} says {word}; ask the context, or call a primitive")
    return found


if __name__ == "__main__":
    problems = [line for header in sorted(LIBRARY.rglob("*.h")) for line in findings(header)]
    print("\n".join(problems) or "every header keeps to its layer")
    sys.exit(bool(problems))
