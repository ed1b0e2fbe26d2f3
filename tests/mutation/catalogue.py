"""Reads the mutants, and writes them into the text of the sources as run-time switches.

A file in mutants/ is a list of groups:

    [[group]]
    file = "schemes/kzg/scheme.cpp"
    tests = "schemes Kzg.*"             # A test program, and a GoogleTest filter.
    [group.mutants]
    z-range = ['claim.z < curve.r', 'true']
    [group.equivalent]                  # Those of the mutants that no test can tell, and why.

A mutant is a C++ expression and the one that takes its place. The first must occur exactly once in
the file, whatever the white space. Where that takes some context, «» marks the expression.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import combinations
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent.parent
SWITCH_HEADER = '#include "tests/mutation/switch.h"\n'
TEST_MACRO = re.compile(r"^(?:TYPED_)?TEST(?:_[FP])?\(\s*(\w+),\s*(\w+)\)", re.MULTILINE)


class CatalogueError(Exception):
    """The list of mutants no longer fits the sources."""


@dataclass(frozen=True)
class Tests:
    suite: str
    filter: str


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    code: str
    becomes: str
    tests: Tests
    why_equivalent: str | None


def read_mutants() -> list[Mutant]:
    mutants: dict[str, Mutant] = {}
    for path in sorted(FOLDER.glob("mutants/*.toml")):
        for group in tomllib.loads(path.read_text(encoding="utf-8"))["group"]:
            tests = Tests(*group["tests"].split())
            reasons = group.get("equivalent", {})
            if strays := reasons.keys() - group["mutants"].keys():
                raise CatalogueError(f"{path.name}: the group has no mutant {min(strays)}")
            for key, (code, becomes) in group["mutants"].items():
                name = f"{path.stem}/{key}"
                if name in mutants:
                    raise CatalogueError(f"two mutants are named {name}")
                mutants[name] = Mutant(name, group["file"], code, becomes, tests, reasons.get(key))
    return list(mutants.values())


def require_named_tests(mutants: Iterable[Mutant]) -> None:
    """Goes by the sources, so only a run finds a wrong program, instance or parameter."""
    sources = (file.read_text(encoding="utf-8") for file in ROOT.glob("tests/**/*.cpp"))
    tests = [".".join(names) for text in sources for names in TEST_MACRO.findall(text)]
    misfits = []
    for pattern in sorted({part for m in mutants for part in m.tests.filter.split(":")}):
        # Suite.Name, out of Instance/Suite.Name/parameter.
        name = next((part for part in pattern.split("/") if "." in part), pattern)
        if not any(fnmatchcase(test, name) for test in tests):
            misfits.append(f"there is no test {pattern}")
    if misfits:
        raise CatalogueError("\n".join(misfits))


def locate(code: str, text: str) -> tuple[int, int]:
    """The span of the code's marked part, or else of all of it."""
    marked = code if "«" in code else f"«{code}»"
    before, inside, after = (
        r"\s*".join(re.escape(c) for c in part if not c.isspace())
        for part in re.split("[«»]", marked)
    )
    parts = [part for part in (before, f"({inside})", after) if part]
    spans = [match.span(1) for match in re.finditer(r"\s*".join(parts), text)]
    if len(spans) != 1:
        raise CatalogueError(f"{code} occurs {len(spans)} times")
    return spans[0]


def with_switches(text: str, spans: dict[Mutant, tuple[int, int]]) -> str:
    """Turns each expression into (is_on ? replacement : expression). They may nest."""
    outer_first = sorted(spans.items(), key=lambda entry: (entry[1][0], -entry[1][1]))
    for (first, (_, first_end)), (second, (start, end)) in combinations(outer_first, 2):
        if start < first_end < end:
            raise CatalogueError(f"{first.name} and {second.name} overlap without nesting")

    insertions: dict[int, str] = defaultdict(str)
    for mutant, (start, end) in outer_first:
        insertions[start] += (
            f'(::pairlane::mutation::is_on("{mutant.name}") ? ({mutant.becomes}) : ('
        )
        insertions[end] += "))"
    for position in sorted(insertions, reverse=True):
        text = text[:position] + insertions[position] + text[position:]
    return SWITCH_HEADER + text


def source_of(file: str) -> str:
    try:
        return (ROOT / file).read_text(encoding="utf-8")
    except OSError as error:
        raise CatalogueError(f"it cannot be read: {error.strerror}") from error


def patched_sources(mutants: Iterable[Mutant]) -> dict[str, str]:
    """The new text of each file that has mutants or trims. Names every misfit at once."""
    misfits = []
    spans: dict[str, dict[Mutant, tuple[int, int]]] = defaultdict(dict)
    for mutant in mutants:
        try:
            spans[mutant.file][mutant] = locate(mutant.code, source_of(mutant.file))
        except CatalogueError as error:
            misfits.append(f"{mutant.name}, in {mutant.file}: {error}")
    texts = {file: with_switches(source_of(file), found) for file, found in spans.items() if found}

    for trim in tomllib.loads((FOLDER / "trims.toml").read_text(encoding="utf-8"))["trim"]:
        file = trim["file"]
        try:
            text = texts.get(file) or source_of(file)
            start, end = locate(trim["code"], text)
            texts[file] = text[:start] + trim["becomes"] + text[end:]
        except CatalogueError as error:
            misfits.append(f"trims.toml, in {file}: {error}")

    if misfits:
        raise CatalogueError("\n".join(misfits))
    return texts
