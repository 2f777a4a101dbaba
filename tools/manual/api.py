"""The public names of the headers, as Doxygen finds them."""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element, parse

HERE = Path(__file__).resolve().parent
LIBRARY = HERE.parents[1] / "include" / "impel"
TITLES = {"pre": "Requires", "return": "Returns"}
# Callers never name these, but use their members.
SHOWN_DETAILS = ("impel::detail::vector_base", "impel::detail::chosen_policy")


@dataclass
class Parameter:
    type: str
    name: str
    default: str


@dataclass
class Entity:
    """A class, function, alias, constant or algorithm. An algorithm's members are its forms."""

    kind: str
    name: str
    header: str
    line: int
    text: str
    clauses: dict[str, str]
    templates: list[Parameter]
    type: str = ""
    parameters: list[Parameter] = field(default_factory=list)
    suffix: str = ""
    is_static: bool = False
    members: list["Entity"] = field(default_factory=list)
    bases: list[str] = field(default_factory=list)


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def markdown_of(element: Element) -> str:
    """A comment's prose, without its clauses."""
    parts = [element.text or ""]
    for child in element:
        if child.tag == "computeroutput":
            parts.append(f"`{text_of(child)}`")
        elif child.tag != "simplesect":
            parts.append(markdown_of(child) + " " * (child.tag == "para"))
        parts.append(child.tail or "")
    return "".join(parts)


def parameters_of(element: Element | None) -> list[Parameter]:
    found = []
    for node in [] if element is None else element.findall("param"):
        kind, name = text_of(node.find("type")), text_of(node.find("declname"))
        # Doxygen leaves the name of a template's type parameter in its type.
        if not name and (named := re.fullmatch(r"(class(?:\.\.\.)?) (\w+)", kind)):
            kind, name = named.groups()
        found.append(Parameter(kind, name, text_of(node.find("defval"))))
    return found


def entity_of(node: Element, name: str) -> Entity:
    comments = [*node.findall("briefdescription"), *node.findall("detaileddescription")]
    clauses = {
        TITLES.get(part.get("kind", ""), text_of(part.find("title"))): " ".join(
            word for paragraph in part.findall("para") for word in markdown_of(paragraph).split()
        )
        for comment in comments
        for part in comment.iter("simplesect")
    }
    place = next(iter(node.findall("location")))
    kind = node.get("kind", "")
    entity = Entity(
        kind,
        name,
        place.get("file", ""),
        int(place.get("line", 0)),
        " ".join(" ".join(map(markdown_of, comments)).split()),
        clauses,
        parameters_of(node.find("templateparamlist")),
        text_of(node.find("type")),
        parameters_of(node),
        is_static=node.get("static") == "yes",
    )
    if kind == "function":
        entity.type = entity.type.removesuffix("()")  # Left over from a name in parentheses.
        entity.suffix = " const" * (node.get("const") == "yes")
        entity.suffix += " = delete" * text_of(node.find("argsstring")).endswith("=delete")
    elif kind == "enum":
        entity.suffix = ", ".join(text_of(value.find("name")) for value in node.iter("enumvalue"))
    return entity


def members_of(compound: Element, scope: str) -> Iterator[Entity]:
    for node in compound.iter("memberdef"):
        if node.get("prot") == "public":
            yield entity_of(node, scope + text_of(node.find("name")))


def entities_in(compound: Element) -> Iterator[Entity]:
    name = text_of(compound.find("compoundname"))
    scope = (name + "::").removeprefix("impel::")
    if compound.get("kind") == "namespace":
        yield from members_of(compound, scope)
    elif compound.get("prot") == "public":
        entity = entity_of(compound, re.sub(r"^impel::(detail::)?", "", name))
        entity.members = list(members_of(compound, ""))
        # In what a class inherits, Doxygen puts a template parameter's default in its place.
        defaults = {template.default: template.name for template in entity.templates}
        for member in entity.members:
            if member.header != entity.header and member.type in ("int", "double"):
                member.type = defaults.get(member.type, member.type)
        if "algorithm" in map(text_of, compound.findall("basecompoundref")):
            entity.kind = "algorithm"
            entity.members = [form for form in entity.members if form.name in ("run", "run_on")]
        yield entity


def name_bases(entities: list[Entity]) -> None:
    """Replaces what a class inherits from another public one with that one's name."""
    owners: dict[tuple[str, int], Entity] = {}
    for entity in entities:
        for member in entity.members:
            # One macro declares each system's classes, so none of them is the others' base.
            is_written_once = member.line != entity.line and not entity.name.startswith("system::")
            if member.header == entity.header and is_written_once:
                owners.setdefault((member.header, member.line), entity)
    for entity in entities:
        if entity.kind in ("class", "struct"):
            homes = [owners.get((m.header, m.line), entity) for m in entity.members]
            entity.members = [m for m, home in zip(entity.members, homes) if home is entity]
            entity.bases = list(dict.fromkeys(home.name for home in homes if home is not entity))


def public_entities() -> list[Entity]:
    """In the order of their headers and lines."""
    with TemporaryDirectory() as folder:
        settings = (HERE / "Doxyfile").read_text() + f'OUTPUT_DIRECTORY = "{folder}"\n'
        done = subprocess.run(
            ["doxygen", "-"], input=settings, cwd=LIBRARY, text=True, stderr=subprocess.PIPE
        )
        if done.returncode != 0 or "unknown command" in done.stderr:
            sys.exit(done.stderr)
        found: list[Entity] = []
        for entry in parse(f"{folder}/xml/index.xml").getroot():
            name = text_of(entry.find("name"))
            if re.match(r"impel\b(?!.*\bdetail\b)", name) or name in SHOWN_DETAILS:
                found += entities_in(parse(f"{folder}/xml/{entry.get('refid')}.xml").getroot()[0])
    found.sort(key=lambda entity: (entity.header, entity.line, not entity.text, entity.name))
    name_bases(found)
    return found
