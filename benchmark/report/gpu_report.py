"""Tests, benchmarks and tunes on this machine's GPU, and writes what it found in one file.

The file is meant to be sent to others, so it takes only lines of known forms from what the tools
print, and no folder's name.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from compare import positive, size_list
from results import BenchmarkError, Plan, Results
from shapes import FAMILIES, TABLE_NAME, Shape, Trial, best_of, table_for
from table import markdown, time_text

ROOT = Path(__file__).resolve().parents[2]

# The tests that reach the kernels whose shapes are tried.
TESTS_OF_SHAPES = "backend/(primitives|element_sizes|radix_sort|sample_sort)_test"
TEST_VERDICT = r"Failed: .*|\d+ passed, \d+ failed, \d+ skipped"
BUILD_ERROR = r"\S+[:(]\d+[:)]\S* (?:fatal )?error.*"
MISMATCH = r"benchmark/run: (?:checksums differ|\w+ ended with status).*|  \S+ at 2\^\d+: .*"
MOST_ERRORS = 20


def output_of(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def found_in(text: str, pattern: str) -> str:
    found = re.search(pattern, text, re.MULTILINE)
    return found[1].strip() if found else "unknown"


def without_folders(line: str) -> str:
    """Keeps of each path only what lies within the checkout, or else the file's name."""
    return re.sub(r"(?<![\w.])\.*/(?:[^/:'\"()]+/)+", "", line.replace(f"{ROOT}/", ""))


def describe_versions(backend: str, architecture: str) -> list[str]:
    version = found_in((ROOT / "CMakeLists.txt").read_text(), r"project\(impel VERSION (\S+)")
    commit = ""
    if (ROOT / ".git").exists():
        commit = output_of("git", "-C", str(ROOT), "rev-parse", "--short", "HEAD")
    lines = [f"Impel {version} {commit}".strip(), f"Backend: {backend} for {architecture}"]
    if backend == "cuda":
        query = ["--id=0", "--query-gpu=name,memory.total,driver_version", "--format=csv,noheader"]
        lines.append("Card, memory and driver: " + output_of("nvidia-smi", *query).strip())
        return [*lines, "nvcc " + found_in(output_of("nvcc", "--version"), r", V([\d.]+)")]
    agents = re.split(r"^Agent \d+", output_of("rocminfo"), flags=re.MULTILINE)
    card = next((agent for agent in agents if re.search(r"Device Type: +GPU", agent)), "")
    for fact in ("Marketing Name", "Compute Unit", "Wavefront Size"):
        lines.append(f"{fact}: " + found_in(card, rf"^ +{fact}:(.*)"))
    compiler = output_of("hipcc", "--version")
    lines.append("HIP " + found_in(compiler, r"^HIP version: ([\d.]+)"))
    macros = ["-dM", "-E", "-x", "hip", f"--offload-arch={architecture}", "--cuda-host-only"]
    rocprim = output_of("hipcc", *macros, "-include", "rocprim/rocprim_version.hpp", "/dev/null")
    parts = (found_in(rocprim, rf"ROCPRIM_VERSION_{part} (\d+)") for part in ("MAJOR", "MINOR"))
    lines.append("rocPRIM " + ".".join(parts))
    return [*lines, "Clang " + found_in(compiler, r"clang version ([\d.]+)")]


class Report:
    """The file is written again after each stage, so an interrupted run leaves what it had."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.backend: str = arguments.backend
        self.build: Path = arguments.build
        self.launcher = os.environ.get("IMPEL_LAUNCHER", "")
        self.lines = ["What tools/report-gpu found. On the include path, it is a tuning table."]
        self.tuning: Shape = {}
        self.has_failed = False

    def add(self, heading: str, lines: list[str]) -> None:
        self.lines += ["", f"# {heading}", "", *lines]
        comments = "".join(f"// {line}".rstrip(" \\") + "\n" for line in self.lines)
        self.arguments.output.write_text(comments + table_for(self.backend, self.tuning))

    def limit_programs_to(self, seconds: int) -> None:
        """A kernel that hangs then costs one result, and not the report."""
        os.environ["IMPEL_LAUNCHER"] = f"{self.launcher} timeout {seconds}".strip()

    def run(self, folder: str, script: str, *options: str) -> tuple[bool, list[str]]:
        """Whether the script succeeded, and the lines of its output that may be sent."""
        kept = []
        with subprocess.Popen(
            [str(ROOT / script), *options],
            env=os.environ | {"IMPEL_BUILD_DIR": str(self.build / folder)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as process:
            for line in process.stdout or []:
                print(line, end="", flush=True)
                if re.fullmatch(f"{TEST_VERDICT}|{BUILD_ERROR}|{MISMATCH}", line.rstrip()):
                    kept.append(without_folders(line.rstrip())[:300])
        kept = list(dict.fromkeys(kept))
        surplus = [line for line in kept if re.fullmatch(BUILD_ERROR, line)][MOST_ERRORS:]
        kept = [line for line in kept if line not in surplus]
        if process.returncode != 0:
            kept.append(f"{script} ended with status {process.returncode}.")
        return process.returncode == 0, kept

    def test(self) -> None:
        options = ["--files", self.arguments.files or ".", *["--full"] * self.arguments.full]
        self.limit_programs_to(3600)
        passed, lines = self.run("tests", "test/run", *options, self.backend)
        self.has_failed |= not passed
        self.add("Tests, of some files only" if self.arguments.files else "Tests", lines)

    def benchmark(self) -> None:
        arguments = self.arguments
        tables = self.build / "tables"
        shutil.rmtree(tables, ignore_errors=True)
        options = ["--backend", self.backend, "--rows", arguments.rows, "--peers", arguments.peers]
        options += ["--sizes", ",".join(map(str, arguments.sizes)), "--output", str(tables)]
        options += ["--rounds", str(arguments.rounds), "--files", files_with(arguments.rows)]
        options += ["--thrust", arguments.thrust] if arguments.thrust else []
        self.limit_programs_to(1800)
        passed, lines = self.run("benchmark", "benchmark/run", *options)
        self.has_failed |= not passed
        if passed:
            lines = (tables / f"{self.backend}.md").read_text().splitlines()
        self.add("Benchmark", lines)

    def time_trials(self, trials: list[Trial]) -> None:
        folder = self.build / "shapes"
        shutil.rmtree(folder, ignore_errors=True)
        for trial in trials:
            trial.write(folder / "trials", self.backend)
        options = ["--backend", self.backend, "--trials", str(folder / "trials")]
        self.run("shapes", "benchmark/run", *options)

        # Shorter ranges take smaller tiles, whatever the shape.
        sizes = [size for size in self.arguments.sizes if size >= 20] or self.arguments.sizes[-1:]
        self.limit_programs_to(300)
        results = {trial.name: Results() for trial in trials}
        for round_number in range(1, self.arguments.rounds + 1):
            print(f"Shapes, round {round_number} of {self.arguments.rounds}", flush=True)
            for trial in (trial for trial in trials if not trial.failure):
                program = folder / "benchmark" / "benchmark" / self.backend / trial.name
                if not program.exists():
                    trial.failure = "did not build"
                    continue
                found = results[trial.name]
                try:
                    found.run(program, Plan(".*", sizes, repeats=11, fresh=False, limit=0))
                except BenchmarkError:
                    trial.failure = "did not finish"
                    continue
                trial.microseconds = found.microseconds[trial.name]
                trial.checksums = {cell: set(sums) for cell, sums in found.checksums.items()}

    def tune(self) -> None:
        groups = [
            family.trials(self.arguments.most_shapes)
            for family in FAMILIES
            if re.fullmatch(self.arguments.shapes, family.name)
        ]
        self.time_trials([trial for group in groups for trial in group])
        lines = ["Microseconds per call of Impel's own kernels, with no rocPRIM."]
        chosen: Shape = {}
        for built_in, *others in groups:
            best = best_of(built_in, others)
            chosen |= best.shape
            self.has_failed |= bool(built_in.failure)
            lines += ["", *describe_trials(built_in, others, best)]
        self.add("Kernel shapes", lines)
        self.test_tuning(chosen)

    def test_tuning(self, chosen: Shape) -> None:
        """The rows had one type of element, so the table is kept only if the tests pass with it."""
        if not chosen:
            return self.add("Tuning", ["No shape was clearly quicker than the built-in one."])
        folder = self.build / "shapes"
        (folder / TABLE_NAME).write_text(table_for(self.backend, chosen))
        options = ["--files", self.arguments.tuned_files]
        options += [f"-DIMPEL_TEST_OPTIONS=-I{folder};-DIMPEL_NO_ROCPRIM", self.backend]
        self.limit_programs_to(3600)
        passed, lines = self.run("shapes", "test/run", *options)
        self.has_failed |= not passed
        self.tuning = chosen if passed else {}
        verdict = "The table follows." if passed else "So this file holds no table."
        self.add("Tests with the chosen shapes", [*lines, verdict])


def describe_trials(built_in: Trial, others: list[Trial], best: Trial) -> list[str]:
    cells = list(built_in.microseconds)
    lines = [[built_in.family.name, *(f"{row} 2^{size}" for row, size in cells), "gain"]]
    for trial in [built_in, *others]:
        name = ", ".join(f"{entry} {value}" for entry, value in trial.shape.items()) or "built in"
        if trial.failure or built_in.failure:
            lines.append([name, *[""] * len(cells), trial.failure])
        else:
            times = (time_text(trial.microseconds[cell]) for cell in cells)
            gain = f"{trial.mean_gain_over(built_in):.2f}x"
            lines.append([name, *times, f"chosen, {gain}" if trial is best else gain])
    return markdown(lines).splitlines()


def files_with(rows: str) -> str:
    """A regular expression for the benchmark's files that have such a row."""
    return "|".join(
        f"rows/{source.name}"
        for source in sorted((ROOT / "benchmark" / "rows").glob("*.cpp"))
        if any(re.fullmatch(rows, row) for row in re.findall(r'{"(\w+)",', source.read_text()))
    )


def expression(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}' is no regular expression: {error}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/report-gpu", usage="see tools/report-gpu --help")
    parser.add_argument("build", type=Path)
    parser.add_argument("backend")
    parser.add_argument("architecture")
    parser.add_argument("--output", type=Path, default=Path(TABLE_NAME))
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--files", type=expression)
    parser.add_argument("--rows", type=expression, default=".*")
    parser.add_argument("--sizes", type=size_list, default=[10, 16, 20, 24, 26])
    parser.add_argument("--rounds", type=positive, default=3)
    parser.add_argument("--peers", type=expression, default=".")
    parser.add_argument("--thrust")
    parser.add_argument("--shapes", type=expression, default=".*")
    parser.add_argument("--most-shapes", type=positive)
    parser.add_argument("--tuned-files", type=expression, default=TESTS_OF_SHAPES)
    arguments = parser.parse_args()
    arguments.build = arguments.build.resolve()
    if not files_with(arguments.rows):
        parser.error(f"no row's whole name matches '{arguments.rows}'; docs/benchmark.md has them")
    if not any(re.fullmatch(arguments.shapes, family.name) for family in FAMILIES):
        parser.error("--shapes must match one of " + ", ".join(each.name for each in FAMILIES))

    report = Report(arguments)
    try:
        report.add("Versions", describe_versions(arguments.backend, arguments.architecture))
        report.test()
        report.benchmark()
        report.tune()
    except OSError as error:
        sys.exit(f"tools/report-gpu: {error}")
    outcome = "Something failed, which is the more reason to send" if report.has_failed else "Send"
    print(f"{outcome} {arguments.output}")
    return int(report.has_failed)


if __name__ == "__main__":
    sys.exit(main())
