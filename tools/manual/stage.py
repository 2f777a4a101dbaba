"""Gathers the README, and every file that its links lead to, for MkDocs.

Usage: stage.py FOLDER

A linked source file becomes a page that shows it.
"""

import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Code comes first, so that what looks like a link inside it is passed over.
LINK = re.compile(r"```.*?```|`[^`\n]*`|\]\((?!\w+:)([^)#\s]*)(#[^)\s]*)?\)", re.DOTALL)
AS_THEY_ARE = (".md", ".svg", ".png")


def anchors_of(page: Path) -> set[str]:
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    titles = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {"#" + re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def staged_text(page: Path, waiting: list[Path], faults: list[str]) -> str:
    def relink(link: re.Match[str]) -> str:
        name, anchor = link[1], link[2] or ""
        if name is None:
            return link[0]
        target = (page.parent / name).resolve() if name else page
        if not target.is_file() or (anchor and anchor not in anchors_of(target)):
            faults.append(f"{page.relative_to(ROOT)}: {name}{anchor} leads nowhere")
            return link[0]
        waiting.append(target)
        return f"]({name}{'' if target.suffix in AS_THEY_ARE else '.md'}{anchor})"

    return LINK.sub(relink, page.read_text())


def main(folder: Path) -> int:
    waiting = [ROOT / "README.md"]
    done: set[Path] = set()
    faults: list[str] = []
    while waiting:
        source = waiting.pop()
        if source in done:
            continue
        done.add(source)
        copy = folder / source.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".md":
            copy.write_text(staged_text(source, waiting, faults))
        elif source.suffix in AS_THEY_ARE:
            shutil.copy(source, copy)
        else:
            language = "cpp" if source.suffix in (".cpp", ".h") else "text"
            listing = f"# {source.name}\n\n````{language}\n{source.read_text()}````\n"
            copy.with_name(f"{copy.name}.md").write_text(listing)
    unlinked = sorted(set((ROOT / "docs").rglob("*.md")) - done)
    faults += [f"{page.relative_to(ROOT)}: no page links to this one" for page in unlinked]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
