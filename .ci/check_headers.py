"""Compiles each header alone, and the whole library under each compiler, with no warning allowed.

A header that only includes others stands alone if they do, so those are compiled in groups.

Most of a header's time goes on what it includes, so it starts from a precompiled header, its base.
The base is one that it includes anyway, and so hides no missing include.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from headers import groups, included_first, included_somehow, including, only_forwards
from jobs import ROOT, Job, run_all

WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
SYNTAX = [*WARNINGS, "-fsyntax-only", "-x", "c++", "-"]

# Instantiates the main algorithms, since most warnings wait for that.
PROGRAM = str(ROOT / "examples" / "word_frequency" / "main.cpp")
WHOLE_LIBRARY = [f"-I{ROOT}/include", "-include", "impel/impel.h"]
NVCC = ["nvcc", "-x", "cu", "-Werror=all-warnings", f"-Xcompiler={','.join(WARNINGS)}"]
HIPCC = ["hipcc", "-x", "hip", "--offload-arch=gfx90a", "-Wno-unused-command-line-argument"]
COMPILERS = [
    [*NVCC, "--Ofast-compile=max", "-Xcompiler=-fsyntax-only", "-c", "-o", "/dev/null"],
    [*HIPCC, "-fsyntax-only", *WARNINGS],
    ["g++", "-fopenmp", "-fsyntax-only", *WARNINGS],
    ["clang++", "-fopenmp", "-fsyntax-only", *WARNINGS],
]

# A base with fewer users saves less than it costs.
FEWEST_USERS = 8


def choose_bases(headers: list[Path]) -> dict[Path, Path]:
    """Maps headers to the largest base that enough of them can share."""
    choices = {
        header: [base for base in included_first(header) if header not in included_somehow(base)]
        for header in headers
    }
    chosen: dict[Path, Path] = {}
    while True:
        users = Counter(base for header in choices.keys() - chosen for base in choices[header])
        shared = [base for base, count in users.items() if count >= FEWEST_USERS]
        if not shared:
            return chosen
        best = max(shared, key=lambda base: (len(included_first(base)), base))
        chosen |= {header: best for header in choices.keys() - chosen if best in choices[header]}


def jobs(scratch: Path) -> tuple[list[Job], list[Job]]:
    """The jobs that need no base or make one, and those that need one."""
    first = [
        Job(f"{compiler[0]} {mode[0]}", [*compiler, *mode, *WHOLE_LIBRARY, PROGRAM])
        for compiler in COMPILERS
        for mode in (["-std=c++17"], ["-std=c++20", "-DIMPEL_CHECKED"])
    ]
    second = []
    for name, flags, headers in groups():
        first.append(Job(name, ["clang++", "-std=c++20", *flags, *SYNTAX], including(headers)))
        with_code = [header for header in headers if not only_forwards(header)]
        bases = choose_bases(with_code)
        start_from = {}
        for base in sorted(set(bases.values())):
            stub = scratch / f"{len(first)}.h"
            stub.write_text(including([base]))
            first.append(Job(str(base), ["g++", "-std=c++17", *flags, *WARNINGS, str(stub)]))
            start_from[base] = ["-include", str(stub), "-Winvalid-pch"]
        for header in with_code:
            start = start_from[bases[header]] if header in bases else []
            command = ["g++", "-std=c++17", *start, *flags, *SYNTAX]
            second.append(Job(str(header), command, including([header])))
    return first, second


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(max(run_all(stage) for stage in jobs(Path(folder))))
