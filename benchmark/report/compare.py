"""Runs Impel's program and the peers' in turn, then writes the table and the chart."""

import argparse
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from chart import chart
from results import IMPEL, BenchmarkError, Plan, Results, built_programs
from table import report, scratch_table


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def positive_list(text: str) -> list[int]:
    return sorted({positive(part) for part in text.split(",")})


def size_list(text: str) -> list[int]:
    sizes = positive_list(text)
    if sizes[0] < 4 or sizes[-1] > 31:
        raise argparse.ArgumentTypeError("sizes are exponents of two, from 4 to 31")
    return sizes


def describe_machine(backend: str) -> str:
    if backend == "cuda":
        query = ["nvidia-smi", "--id=0", "--query-gpu=name", "--format=csv,noheader"]
        return subprocess.check_output(query, text=True).strip()
    if backend == "hip":
        find_gpu = Path(__file__).parents[2] / "tools" / "find-gpu"
        return "AMD " + subprocess.check_output([find_gpu], text=True).split()[-1]
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    threads = "1 thread" if backend == "serial" else f"{len(os.sched_getaffinity(0))} threads"
    return f"{threads} of {model[1] if model else 'a CPU'}"


def measure(programs: list[Path], arguments: argparse.Namespace) -> tuple[Results, Results]:
    """The programs' times, and Impel's by thread count at the largest size."""
    plan = Plan(
        arguments.rows, arguments.sizes, arguments.repeats, arguments.fresh, arguments.limit
    )
    results = Results()
    scaling = Results(checksums=results.checksums)
    for round_number in range(1, arguments.rounds + 1):
        print(f"Round {round_number} of {arguments.rounds}", file=sys.stderr)
        for program in programs:
            results.run(program, plan)
        for count in arguments.threads:
            scaling.run(programs[0], replace(plan, sizes=plan.sizes[-1:]), count)
        if IMPEL not in results.microseconds:
            raise BenchmarkError(f"no row's whole name matches '{arguments.rows}'")
    if disagreements := results.disagreements():
        raise BenchmarkError("checksums differ\n  " + "\n  ".join(disagreements))
    return results, scaling


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark/run", usage="see benchmark/run --help")
    parser.add_argument("build", type=Path)
    parser.add_argument("--sizes", type=size_list, required=True)
    parser.add_argument("--rows", default=".*")
    parser.add_argument("--rounds", type=positive, default=3)
    parser.add_argument("--repeats", type=positive, default=0)
    parser.add_argument("--limit", type=positive, default=0)
    parser.add_argument("--fresh", action="store_true")
    parser.add_argument("--scratch", action="store_true")
    parser.add_argument("--threads", type=positive_list, default=[])
    parser.add_argument("--output", type=Path)
    arguments = parser.parse_args()

    programs = built_programs(arguments.build)
    backend = programs[0].parent.name
    if arguments.threads and backend != "omp":
        parser.error("--threads needs --backend omp")
    if arguments.limit and arguments.fresh:
        parser.error("--fresh checks the same calls in every program, so it takes no --limit")
    output: Path = arguments.output or arguments.build
    try:
        output.mkdir(parents=True, exist_ok=True)
        results, scaling = measure(programs, arguments)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"benchmark/run: {error}")

    if arguments.scratch:
        print(scratch_table(results))
        return
    machine = describe_machine(backend) + (", on fresh inputs" if arguments.fresh else "")
    if results.versions:
        machine += ", beside " + " and ".join(sorted(results.versions))
    results.add_best_peer()
    table = report(results, scaling, machine)
    print(table)
    (output / f"{backend}.md").write_text(table)
    (output / f"{backend}.svg").write_text(chart(results, machine))
    print(f"Wrote {backend}.md and {backend}.svg in {output}")


if __name__ == "__main__":
    main()
