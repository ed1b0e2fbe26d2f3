#!/usr/bin/env python3
"""Refuses an include or a link that points up, or sideways. See docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Lowest first. The folders of one line know nothing of each other.
LAYERS = """
    base
    engine/numbers
    engine/curves
    engine/field
    engine/tower
    engine/group engine/scalars
    engine/pairing
    engine/batch
    engine/general engine/horizontal binary_eta
    kernels
    dispatch
    groups
    verify
    pairings
    fields
    schemes
    scheduler
    records
    curves
    capi bench service
    cli
"""
HEIGHTS = {
    folder: height for height, line in enumerate(LAYERS.split("\n")) for folder in line.split()
}

# These reach every scheme through the registry, and so include no scheme's folder.
KNOW_NO_SCHEME = {"scheduler", "records", "bench", "service", "cli"}
SCHEME_FOLDER = re.compile(r"schemes/(?!keys/|precompiles/call\.h)\w+/")

INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
DECLARED_TARGET = re.compile(r"(?:pairlane_library\(|add_library\(pairlane_)(\w+)")
NAMED_TARGET = re.compile(r"\bpairlane_(\w+)")


def layer_of(path: str) -> str | None:
    return next((folder for folder in HEIGHTS if path.startswith(folder + "/")), None)


def may_use(user: str, used: str) -> bool:
    return user == used or HEIGHTS[used] < HEIGHTS[user]


def include_faults() -> Iterator[str]:
    for layer in HEIGHTS:
        for file in sorted([*(ROOT / layer).rglob("*.h"), *(ROOT / layer).rglob("*.cpp")]):
            for header in INCLUDE.findall(file.read_text()):
                used = layer_of(header)
                if used is None and header != "pairlane/pairlane.h" and (ROOT / header).exists():
                    yield f"{file.relative_to(ROOT)} includes {header}, which is in no layer"
                elif used is not None and not may_use(layer, used):
                    yield f"{file.relative_to(ROOT)} includes {header}, which is not below it"
                elif layer in KNOW_NO_SCHEME and SCHEME_FOLDER.match(header):
                    yield f"{file.relative_to(ROOT)} includes {header}, and must name no scheme"


def link_faults() -> Iterator[str]:
    # The engine's rooms are one library, which stands at the height of the last.
    layers = {layer.split("/")[0]: layer for layer in HEIGHTS}
    texts = {folder: (ROOT / folder / "CMakeLists.txt").read_text() for folder in layers}
    homes = {name: home for home, text in texts.items() for name in DECLARED_TARGET.findall(text)}
    for folder, text in texts.items():
        for name in sorted(set(NAMED_TARGET.findall(text)) & homes.keys()):
            if not may_use(layers[folder], layers[homes[name]]):
                yield f"{folder}/CMakeLists.txt links pairlane_{name}, which is not below it"


if __name__ == "__main__":
    faults = [*include_faults(), *link_faults()]
    sys.exit("\n".join(faults) or None)
