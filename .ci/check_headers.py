"""Compiles each header alone, and the whole library under each compiler, with no warning allowed.

A header that only includes others stands alone if they do, so those are compiled in groups.
"""

import sys

from headers import groups, including, only_forwards
from jobs import ROOT, Job, run_all

WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]
SYNTAX = [*WARNINGS, "-fsyntax-only", "-x", "c++", "-"]

# Instantiates the main algorithms, since most warnings wait for that.
PROGRAM = str(ROOT / "examples" / "word_frequency" / "main.cpp")
WHOLE_LIBRARY = [f"-I{ROOT}/include", "-include", "impel/impel.h"]
NVCC = ["nvcc", "-x", "cu", "-Werror=all-warnings", f"-Xcompiler={','.join(WARNINGS)}"]
HIPCC = ["hipcc", "-x", "hip", "--offload-arch=gfx90a", "-Wno-unused-command-line-argument"]
COMPILERS = [
    ["g++", "-fopenmp", "-fsyntax-only", *WARNINGS],
    ["clang++", "-fopenmp", "-fsyntax-only", *WARNINGS],
    [*HIPCC, "-fsyntax-only", *WARNINGS],
    [*NVCC, "-c", "-o", "/dev/null"],
]


def jobs() -> list[Job]:
    found = [
        Job(f"{compiler[0]} {standard}", [*compiler, standard, *WHOLE_LIBRARY, PROGRAM])
        for compiler in COMPILERS
        for standard in ("-std=c++17", "-std=c++20")
    ]
    for name, flags, headers in groups():
        found.append(Job(name, ["clang++", "-std=c++20", *flags, *SYNTAX], including(headers)))
        found += [
            Job(str(header), ["g++", "-std=c++17", *flags, *SYNTAX], including([header]))
            for header in headers
            if not only_forwards(header)
        ]
    return found


if __name__ == "__main__":
    sys.exit(run_all(jobs()))
