"""Runs clang-tidy on each source once, though the build compiles it in many configurations.

Usage: lint.py BUILD_DIR
"""

import json
import re
import shlex
import sys
from pathlib import Path

from headers import BACKEND_FLAGS, groups, including
from jobs import ROOT, Job, run_all

# The first are meant not to compile, and the others need a CUDA that clang-tidy 14 cannot read.
UNREADABLE = re.compile(
    r"^(// compiler:|// build:.*\bnvcc\b|#include <cuda/iterator>)", re.MULTILINE
)


def tidy(source: Path, flags: list[str]) -> Job:
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", str(source), "--"]
    return Job(str(source), [*command, "-std=c++17", *flags, "-w"])


def sources_in(unit: Path) -> set[Path]:
    """The files that a generated unit joins, or else the unit itself."""
    joined = re.findall(r'^#include "(.*\.cpp)"', unit.read_text(), re.MULTILINE)
    return {Path(name).resolve() for name in joined or [unit]}


def jobs(build: Path) -> list[Job]:
    found: list[Job] = []
    waiting = {
        source
        for folder in ("test", "examples", "benchmark")
        for source in (ROOT / folder).rglob("*.cpp")
        if not UNREADABLE.search(source.read_text())
    }
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        if fresh := sorted(sources_in(unit) & waiting):
            waiting.difference_update(fresh)
            words = shlex.split(entry["command"])
            name = f"{len(found)}_{fresh[0].stem}"
            found.append(tidy_together(build, name, fresh, words[1 : words.index("-o")]))

    # Programs that a script builds, and not CMake.
    folders = [f"-I{ROOT}/{folder}" for folder in ("include", "include/drop_in", "test")]
    for source in sorted(waiting):
        backend = "cuda" if source.is_relative_to(ROOT / "test" / "emulator") else "cpu"
        found.append(tidy(source, folders + BACKEND_FLAGS[backend]))
    for name, group_flags, headers in groups():
        found.append(tidy_together(build, name, headers, group_flags))
    return found


def tidy_together(build: Path, name: str, files: list[Path], flags: list[str]) -> Job:
    unit = build / f"{name}.cpp"
    check = "(bugprone-suspicious-include)"
    unit.write_text(f"// NOLINTBEGIN{check}\n{including(files)}// NOLINTEND{check}\n")
    return tidy(unit, flags)


if __name__ == "__main__":
    sys.exit(run_all(jobs(Path(sys.argv[1]))))
