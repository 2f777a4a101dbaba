"""Builds each benchmark program afresh, and prints the processor time and the binary's size."""

import resource
import subprocess
import sys
from pathlib import Path

from results import built_programs
from table import markdown


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build_seconds(build: Path, target: str) -> float:
    before = children_seconds()
    subprocess.run(["cmake", "--build", build, "--target", target], stdout=sys.stderr, check=True)
    return children_seconds() - before


def main() -> None:
    build = Path(sys.argv[1])
    for untimed in ("clean", "impel_benchmark_main"):
        build_seconds(build, untimed)
    measured = [
        (file.name, build_seconds(build, str(file.relative_to(build))), file.stat().st_size)
        for file in built_programs(build)
    ]

    _, our_seconds, our_bytes = measured[0]
    lines = [["library", "seconds", "Impel's share", "KiB", "Impel's share"]]
    for name, seconds, size in measured:
        time_columns = [f"{seconds:.1f}", f"{our_seconds / seconds:.2f}"]
        lines.append([name, *time_columns, f"{size // 1024}", f"{our_bytes / size:.2f}"])
    print(markdown(lines))


if __name__ == "__main__":
    main()
