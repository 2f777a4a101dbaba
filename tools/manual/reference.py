"""Writes docs/reference/ from the headers' comments, and from a page's start in families/.

Usage: reference.py [--check]

With --check it writes nothing, and fails if a page is stale.
"""

import re
import sys
import textwrap
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from api import HERE, LIBRARY, Entity, public_entities
from signatures import declaration, forms_of

PAGES = HERE.parents[1] / "docs" / "reference"
CLAUSES = ("Requires", "Returns", "Waits", "Cost", "Scratch")
NOTICE = "\n<!-- Written by `tools/manual/build` from the headers and tools/manual/families. -->\n"
SYSTEM = re.compile(r"\bsystem::(cpp|omp|tbb|cuda|hip)::")


@dataclass
class Family:
    """A page. Its start ends in `<!-- headers: PATTERN... -->`."""

    name: str
    start: str
    patterns: list[str]

    @staticmethod
    def read(path: Path) -> "Family":
        start, _, patterns = path.read_text().partition("<!-- headers:")
        return Family(path.stem, start, patterns.split()[:-1])

    def place_of(self, header: str) -> int | None:
        return next((i for i, each in enumerate(self.patterns) if fnmatch(header, each)), None)


@cache
def reached(header: Path) -> frozenset[Path]:
    names = re.findall(r'^#include "(.*?)"', header.read_text(), re.MULTILINE)
    return frozenset({header}).union(*(reached((header.parent / name).resolve()) for name in names))


def include_of(entity: Entity) -> str:
    """The short header named for the entity, its file or its folder, or else the narrowest."""
    place = Path(entity.header)
    shorts = [short for short in sorted(LIBRARY.glob("*.h")) if LIBRARY / place in reached(short)]
    return min(
        shorts,
        key=lambda short: (
            short.stem != entity.name,
            short.stem != place.stem,
            not short.stem.startswith(place.parts[0].replace("algorithm", "/")),
            len(reached(short)),
        ),
    ).name


def clause_of(algorithm: Entity, title: str, algorithms: dict[str, Entity]) -> str:
    if title == "Returns" and all(form.type == "void" for form in algorithm.members):
        return "Nothing."
    source = algorithm
    while title not in source.clauses:
        if source.clauses.get("Like") not in algorithms:
            sys.exit(f"{algorithm.header}: {algorithm.name} lacks '{title}'; see the Doxyfile")
        source = algorithms[source.clauses["Like"]]
    return source.clauses[title]


def written_out(algorithm: Entity, algorithms: dict[str, Entity]) -> list[Entity]:
    """Its forms. One that passes a pack on has those of the call that it is like."""
    if not any("..." in p.type for form in algorithm.members for p in form.parameters):
        return algorithm.members
    own = algorithm.members[0].parameters[:-1]
    like = algorithms[algorithm.clauses["Like"]].members
    return [replace(form, parameters=own + form.parameters[len(own) :]) for form in like]


def comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 92, initial_indent=indent + "// ", subsequent_indent=indent + "// ")


def algorithm_lines(algorithm: Entity, algorithms: dict[str, Entity]) -> list[str]:
    lines = []
    for form in written_out(algorithm, algorithms):
        lines += [*comment(form.text), *forms_of(algorithm.name, form)]
    return lines


def class_lines(entity: Entity) -> list[str]:
    members = []
    for member in entity.members:
        code = textwrap.indent(declaration(member), "  ")
        is_plumbing = re.search(r"~|operator Tag|vector_base& operator=|[( ]base&+ other", code)
        is_call = member.kind == "function" and not is_plumbing
        is_field = member.kind == "variable" and not member.is_static
        if (is_call or is_field or member.text) and code not in members:
            members += [*comment(member.text, "  "), code]
    if not members:
        return [declaration(entity) + ";"]
    return [declaration(entity) + " {", *members, "};"]


def lines_of(entity: Entity, with_comment: bool) -> list[str]:
    is_class = entity.kind in ("class", "struct")
    lines = class_lines(entity) if is_class else [declaration(entity)]
    return comment(entity.text) * with_comment + lines


def joined_across_systems(lines: list[str]) -> list[str]:
    """What several systems declare alike stands once, as in `{cuda,hip}::par_nosync`."""
    systems: dict[str, list[str]] = {}
    for line in lines:
        found = systems.setdefault(SYSTEM.sub("@::", line), [])
        found += [name for name in SYSTEM.findall(line) if name not in found]
    return [
        line.replace("@", "{" + ",".join(names) + "}" if len(names) > 1 else "".join(names))
        for line, names in systems.items()
    ]


def section(group: list[Entity], algorithms: dict[str, Entity]) -> str:
    """An entity with a comment, its overloads, and those after it that share the comment."""
    first = group[0]
    if not first.text:
        sys.exit(f"{first.header}:{first.line}: {first.name} is public; give it a /// comment")
    clauses = first.clauses
    if first.kind == "algorithm":
        lines = algorithm_lines(first, algorithms)
        clauses = {title: clause_of(first, title, algorithms) for title in CLAUSES}
    else:
        lines = joined_across_systems(
            ["\n".join(lines_of(each, each.text not in ("", first.text))) for each in group]
        )
    code = "\n".join([f"#include <impel/{include_of(first)}>", "", *lines])
    facts = "".join(f"- **{title}:** {clauses[title]}\n" for title in CLAUSES if title in clauses)
    parts = [f"## {title_of(first)}\n", escaped(first.text) + "\n", f"```hpp\n{code}\n```\n", facts]
    return "\n".join(filter(None, parts))


def escaped(text: str) -> str:
    """Outside its code spans, Markdown would take `<impel/async.h>` for a tag."""
    return re.sub(r"(`[^`]*`)|<", lambda found: found[1] or "&lt;", text)


def title_of(entity: Entity) -> str:
    return re.sub(r"(?<!operator)(?<!operator<)<.*", "", SYSTEM.sub("", entity.name))


def groups_of(entities: list[Entity]) -> list[list[Entity]]:
    groups: list[list[Entity]] = []
    for entity in entities:
        head = groups[-1][0] if groups else None
        if head and head.header == entity.header and entity.kind != "algorithm":
            is_overload = title_of(entity) == title_of(head) or "operator" in entity.name
            if is_overload or entity.text in ("", head.text):
                groups[-1].append(entity)
                continue
        groups.append([entity])
    return groups


def is_shown(entity: Entity, algorithms: dict[str, Entity]) -> bool:
    if entity.kind == "algorithm":
        return entity.name in algorithms
    is_guide = entity.kind == "function" and not entity.type and "operator" not in entity.name
    is_inner = re.search(r"::rebind$|::bit_matrix$|< void|ranges::", entity.name)
    is_form = entity.name in algorithms and entity.header.startswith("algorithm/")
    return not (is_guide or is_inner or is_form)


def pages() -> dict[str, str]:
    everything = public_entities()
    algorithms = {
        each.name: each
        for each in everything
        if each.kind == "algorithm" and each.header.startswith("algorithm/")
    }
    entities = [entity for entity in everything if is_shown(entity, algorithms)]
    families = [Family.read(path) for path in sorted((HERE / "families").glob("*.md"))]
    for entity in entities:
        if all(family.place_of(entity.header) is None for family in families):
            sys.exit(f"{entity.header} is on no page; name it in tools/manual/families")

    written, links = {}, {}
    for family in families:
        own = [entity for entity in entities if family.place_of(entity.header) is not None]
        groups = groups_of(sorted(own, key=lambda entity: family.place_of(entity.header) or 0))
        sections = [section(group, algorithms) for group in groups]
        written[f"{family.name}.md"] = family.start + "\n".join(sections) + NOTICE
        for group in reversed(groups):
            anchor = re.sub(r"[^\w-]", "", title_of(group[0]).lower())
            for name in map(title_of, group):
                if "operator" not in name and (name not in links or group[0].kind == "algorithm"):
                    links[name] = f"[`{name}`]({family.name}.md#{anchor})"
    by_letter: dict[str, list[str]] = {}
    for name in sorted(links, key=str.lower):
        by_letter.setdefault(name[0].upper(), []).append(links[name])
    rows = [f"## {letter}\n\n" + ",\n".join(row) + "\n" for letter, row in by_letter.items()]
    written["names.md"] = "# Every name\n\n" + "\n".join(rows) + NOTICE
    return written


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    fresh = pages()
    kept = {path.name: path.read_text() for path in PAGES.glob("*.md")}
    stale = sorted(name for name in {*fresh, *kept} if fresh.get(name) != kept.get(name))
    if arguments:
        for name in stale:
            print(f"docs/reference/{name} is stale; run tools/manual/build")
        return 1 if stale else 0
    PAGES.mkdir(exist_ok=True)
    for name in stale:
        if name in fresh:
            (PAGES / name).write_text(fresh[name])
        else:
            (PAGES / name).unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
