"""Lists what a CTest run skipped or failed, and counts its tests.

A GoogleTest program counts as the tests inside it, and any other program as one.
"""

import argparse
import re
import sys
from collections import defaultdict
from xml.etree import ElementTree


def reported(verdict: str, output: str) -> int:
    """The number in a GoogleTest summary line such as "[  PASSED  ] 12 tests."."""
    counts = re.findall(rf"^\[ +{verdict} +\] (\d+) tests?\b", output, re.MULTILINE)
    return int(counts[-1]) if counts else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", help="the file written by ctest --output-junit")
    parser.add_argument("--build-failed", action="store_true")
    arguments = parser.parse_args()

    passed = skipped = 0
    failures = ["the build"] if arguments.build_failed else []
    skips: dict[str, list[str]] = defaultdict(list)
    for program in ElementTree.parse(arguments.results).iter("testcase"):
        name = program.attrib["name"]
        output = program.findtext("system-out", "").strip()
        skip = program.find("skipped")
        # CTest also files a program that is missing under "skipped".
        if skip is not None and skip.attrib["message"].startswith("SKIP_"):
            skipped += 1
            skips[output.rpartition("\n")[2] or "the program gave no reason"].append(name)
            continue
        passed += reported("PASSED", output)
        if inside := reported("SKIPPED", output):
            skipped += inside
            skips["tests that do not apply there"].append(f"{name} ({inside})")
        if program.attrib["status"] != "run":
            cases = re.findall(r"^\[  FAILED  \] (\S+\.[^\s,]+)", output, re.MULTILINE)
            failures += [f"{name}: {case}" for case in dict.fromkeys(cases)] or [name]
        elif "[  PASSED  ]" not in output:
            passed += 1

    for reason, names in skips.items():
        print(f"\nSkipped: {reason}\n  {', '.join(sorted(names))}")
    print()
    for failure in failures:
        print(f"Failed: {failure}")
    print(f"{passed} passed, {len(failures)} failed, {skipped} skipped")
    return 1 if failures or passed + skipped == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
