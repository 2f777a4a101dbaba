"""Spells declarations as a caller reads them: with no constraints, and no private names."""

import re
from dataclasses import replace

from api import Entity, Parameter

WIDTH = 92
NESTED = r"(?:[^<>]|<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>)*"
PUBLIC_SPELLINGS = {
    r"\s*<\s*": "<",
    r"\s+(>|::)(?<!, ::)": r"\1",
    r"\s+([&*]+)": r"\1",
    r"\b(?:impel|detail)::|\b(?:constexpr|inline|friend|typename)\b ?": "",
    r"::(?:CUstream_st|ihipStream_t)\*": "Stream",
    rf"\breturned<Policy, ({NESTED})>": r"\1",
    rf"\bfetched_t<({NESTED})>": r"\1",
    rf"\b(less|equal)_for<{NESTED}>": lambda m: {"less": "less<>", "equal": "equal_to<>"}[m[1]],
    r"\b(value|difference)_t<": r"iterator_\1_t<",
    rf"\bjoin_key_t<{NESTED}>": "CommonKey",
    r"\bindex_t\b": "std::int64_t",
    r"\bis_true\b": "identity<>",
    rf"\b(?:std::)?enable_if_t<{NESTED}, ({NESTED})>": r"\1",
}
PRIVATE_TYPE = re.compile(r"detail::(?!index_t|value_t|difference_t)|decltype ?\((?!auto)")
SEGMENTS = [
    [Parameter("Offsets", "offsets_first", ""), Parameter("Offsets", "offsets_last", "")],
    [Parameter("Size", "segment_length", "")],
]


def spelled(code: str) -> str:
    for pattern, public in PUBLIC_SPELLINGS.items():
        code = re.sub(pattern, public, code)  # type: ignore[call-overload]
    return code


def wrapped(head: str, arguments: list[str], tail: str) -> str:
    lines = [head]
    for index, argument in enumerate(arguments):
        word = argument + ("," if index + 1 < len(arguments) and argument[-1] != "]" else "")
        if len(lines[-1]) + len(word) + len(tail) >= WIDTH:
            lines.append("    " + word)
        else:
            lines[-1] += " " * (index > 0) + word
    return "\n".join(lines) + tail


def argument(parameter: Parameter, templates: list[Parameter]) -> str:
    """A default of `{}` is spelled by the type that the template then takes."""
    default = parameter.default
    for template in templates:
        if template.name == parameter.type and template.default:
            default = re.sub(rf"^({{}}|{template.name}\(\))$", template.default + "()", default)
    return spelled(f"{parameter.type} {parameter.name}".strip() + f" = {default}" * bool(default))


def named(templates: list[Parameter]) -> list[Parameter]:
    """Those that are no constraint."""
    return [t for t in templates if t.name and not re.search(r"\bif_|_if_t|launches", t.type)]


def template_head(templates: list[Parameter]) -> str:
    arguments = [argument(template, []) for template in named(templates)]
    return wrapped("template <", arguments, ">\n") if arguments else ""


def public_type(entity: Entity, otherwise: str) -> str:
    return otherwise if PRIVATE_TYPE.search(entity.type) else spelled(entity.type)


def function(entity: Entity) -> str:
    """Shows only the template arguments that a caller must give."""
    deduced = " ".join([entity.name, *(parameter.type for parameter in entity.parameters)])
    given = [
        template.name
        for template in named(entity.templates)
        if not template.default and not re.search(rf"\b{template.name}\b", deduced)
    ]
    name = spelled(entity.name) + f"<{', '.join(given)}>" * bool(given)
    head = "static " * entity.is_static + f"{public_type(entity, 'auto')} {name}(".strip()
    arguments = [argument(parameter, entity.templates) for parameter in entity.parameters]
    return wrapped(head, arguments, f"){entity.suffix};")


def forms_of(name: str, form: Entity) -> list[str]:
    """An algorithm's `run` as its public call. A `run_on` takes either kind of segments."""
    _, *parameters = form.parameters
    lists = [parameters]
    if form.name == "run_on":
        ends = [parameters[0], replace(parameters[0], name="last")]
        lists = [[*ends, *segments, *parameters[3:]] for segments in SEGMENTS]
    head = f"{spelled(form.type)} {name}("
    return [
        wrapped(head, ["[policy,]", *(argument(p, form.templates) for p in each)], ");")
        for each in lists
    ]


def declaration(entity: Entity) -> str:
    if entity.kind in ("function", "friend"):
        return function(entity)
    if entity.kind == "enum":
        return f"enum class {entity.name} {{ {entity.suffix} }};"
    head = template_head(entity.templates)
    kind = public_type(entity, "unspecified")
    if entity.kind == "typedef":
        return f"{head}using {entity.name} = {kind};"
    if entity.kind == "variable":
        return f"{head}{'static ' * entity.is_static}{kind} {entity.name};"
    bases = " : " + ", ".join(map(spelled, entity.bases)) if entity.bases else ""
    return f"{head}{entity.kind} {spelled(entity.name)}{bases}"
