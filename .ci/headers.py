"""The library's headers, grouped by the flags that they need."""

import re
import subprocess
from functools import cache
from pathlib import Path

from jobs import ROOT


def toolkit_flags() -> list[str]:
    """The folders that nvcc searches. Its own path tells nothing, since it may be a wrapper."""
    command = ["nvcc", "--dryrun", "-E", "-x", "cu", "/dev/null"]
    plan = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    settings = "".join(re.findall(r"^#\$ \w*INCLUDES=(.*)", plan, re.MULTILINE))
    return [f"-isystem{folder}" for folder in re.findall(r'"(?:-I)?(/[^"]*)"', settings)]


def mpi_flags() -> list[str]:
    command = ["mpicxx", "--showme:incdirs"]
    folders = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return ["-DOMPI_SKIP_MPICXX", *(f"-isystem{folder}" for folder in folders.split())]


EMULATOR = f"-I{ROOT}/test/emulator/include"
BACKEND_FLAGS = {
    "cpu": ["-fopenmp", "-march=native"],
    "cuda": [EMULATOR, "-include", "cuda_runtime.h", "-DIMPEL_EMULATED_CUDA"],
    "hip": [EMULATOR, "-include", "hip/hip_runtime.h", "-DIMPEL_EMULATED_HIP"],
    "cuda without nvcc": ["-DIMPEL_DEVICE_SYSTEM=IMPEL_DEVICE_SYSTEM_CUDA", *toolkit_flags()],
    "mpi": ["-fopenmp", *mpi_flags()],
}
FOLDER_FLAGS: dict[str, list[str]] = {"impel": [], "drop_in": [f"-I{ROOT}/include/drop_in"]}


def backend_of(header: Path) -> str:
    if header.name in ("without_kernels.h", "cuda_std.h"):
        return "cuda without nvcc"
    folders = set(header.relative_to(ROOT).parent.parts)
    if "mpi" in folders or header.name == "mpi.h":
        return "mpi"
    if header.parent.name == "backend":
        folders.add(header.stem)
    if folders & {"hip", "rocprim", "stdpar"}:
        return "hip"
    return "cuda" if folders & {"cuda", "gpu"} else "cpu"


def groups() -> list[tuple[str, list[str], list[Path]]]:
    """Each group's name, flags and headers."""
    found = []
    for folder, folder_flags in FOLDER_FLAGS.items():
        headers = sorted(filter(Path.is_file, (ROOT / "include" / folder).rglob("[!.]*")))
        for backend, flags in BACKEND_FLAGS.items():
            members = [header for header in headers if backend_of(header) == backend]
            if members:
                found.append((f"{folder} for {backend}", folder_flags + flags, members))
    return found


def only_forwards(header: Path) -> bool:
    lines = header.read_text().splitlines()
    return all(re.match(r"$|//|#pragma once|#include ", line) for line in lines)


@cache
def includes(header: Path, part: str) -> list[Path]:
    """The project's headers that `header` names in the part that the pattern matches."""
    found = re.match(part, header.read_text())
    names = re.findall(r'^# *include "(.*?)"', found[0] if found else "", re.MULTILINE)
    return [path for name in names if (path := (header.parent / name).resolve()).exists()]


def reached(header: Path, part: str) -> set[Path]:
    found: set[Path] = set()
    waiting = [header]
    while waiting:
        fresh = set(includes(waiting.pop(), part)) - found
        found |= fresh
        waiting += fresh
    return found


@cache
def included_first(header: Path) -> set[Path]:
    """What `header` includes, at any depth, before any condition, macro or code."""
    return reached(header, r"((//.*|#pragma once|#include .*|)\n)*")


@cache
def included_somehow(header: Path) -> set[Path]:
    return reached(header, r"(?s).*")


def including(headers: list[Path]) -> str:
    return "".join(f'#include "{header}"\n' for header in headers)
