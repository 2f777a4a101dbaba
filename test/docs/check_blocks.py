"""Compiles the C++ blocks of Markdown files.

Usage: check_blocks.py COMPILER FILE...

A block with a `main` is built alone and run, and must print what its `// prints` comments say.
The other blocks are fragments. They are compiled together after context.h, for emulated CUDA.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CPP_LABELS = {"cpp", "c++", "cxx", "cc", "cuda", "cu", "hip"}
FENCE = re.compile(r"^([ \t]*)(`{3,}|~{3,}) *(\S*)[^\n]*\n(.*?)^[ \t]*\2", re.MULTILINE | re.DOTALL)
DEFINITION = re.compile(
    r"(template|struct|class|namespace|__global__)\b|\w[\w:<>,&* ]+ \w+\(.*\) {"
)
FLAGS = ["-fopenmp", f"-I{ROOT}/include"]
EMULATED_CUDA = [f"-I{ROOT}/test/emulator/include", "-DIMPEL_EMULATED_CUDA"]


@dataclass
class Block:
    page: Path
    first_line: int
    lines: list[str]

    def located(self, index: int) -> str:
        """One line, which the compiler reports by its place in the page."""
        page = str(self.page).replace("\\", "\\\\").replace('"', '\\"')
        return f'#line {self.first_line + index} "{page}"\n{self.lines[index]}\n'

    def is_program(self) -> bool:
        return any(line.startswith("int main(") for line in self.lines)


def blocks_in(page: Path) -> list[Block]:
    text = page.read_text(encoding="utf-8")
    found = []
    for fence in FENCE.finditer(text):
        indent, _, label, code = fence.groups()
        line = text.count("\n", 0, fence.start()) + 1
        if not label:
            sys.exit(f"{page}:{line}: the block has no language; label it, as cpp, sh or text")
        if label.lower() in CPP_LABELS:
            lines = [row.removeprefix(indent) for row in code.splitlines()]
            found.append(Block(page, line + 1, lines))
    return found


def wrapped(fragment: Block, name: str) -> str:
    """Puts the fragment's definitions in a namespace, and its statements in a function there."""
    includes = definitions = statements = ""
    is_defining = False
    for index, line in enumerate(fragment.lines):
        if line.startswith("#include"):
            includes += fragment.located(index)
        elif is_defining or DEFINITION.match(line):
            definitions += fragment.located(index)
            is_defining = not re.fullmatch(r"(\S.*)?[;}] *(//.*)?", line)
        else:
            statements += fragment.located(index)
    return f"{includes}namespace {name} {{\n{definitions}void run() {{\n{statements}}}\n}}\n"


def compiles(command: list[str], source: str) -> bool:
    return subprocess.run([*command, "-x", "c++", "-"], input=source, text=True).returncode == 0


def fragments_compile(compiler: str, fragments: list[Block]) -> bool:
    source = "".join(wrapped(block, f"block_{number}") for number, block in enumerate(fragments))
    command = [compiler, "-std=c++20", "-fsyntax-only", *FLAGS, *EMULATED_CUDA]
    return not fragments or compiles([*command, "-include", str(HERE / "context.h")], source)


def program_works(compiler: str, block: Block) -> bool:
    source = "".join(map(block.located, range(len(block.lines))))
    with tempfile.TemporaryDirectory() as folder:
        program = f"{folder}/program"
        if not compiles([compiler, "-std=c++17", *FLAGS, "-o", program], source):
            return False
        done = subprocess.run([program], stdout=subprocess.PIPE, text=True)
    promised = re.findall(r"// prints (.*)", source)
    if done.returncode == 0 and done.stdout.splitlines() == promised:
        return True
    print(
        f"{block.page}:{block.first_line}: the program should print {promised}, but printed "
        f"{done.stdout.splitlines()} and exited with {done.returncode}"
    )
    return False


def main(arguments: list[str]) -> int:
    if len(arguments) < 2:
        sys.exit(__doc__)
    compiler, *pages = arguments
    blocks = [block for page in pages for block in blocks_in(Path(page))]
    if not blocks:
        sys.exit("these pages have no C++ block")
    results = [program_works(compiler, block) for block in blocks if block.is_program()]
    results.append(fragments_compile(compiler, [b for b in blocks if not b.is_program()]))
    print(f"{len(blocks)} blocks")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
