#!/usr/bin/env python3
"""Refuses a relative link or anchor that leads nowhere, and code that names a missing page."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.anchors.index import anchors_plugin

ROOT = Path(__file__).resolve().parent.parent
MARKDOWN = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
# Not the tail of another project's path or URL.
NAMED_PAGE = re.compile(r"(?<![\w/])docs/[\w/-]+\.md(?:#[\w-]+)?")


def project_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


@cache
def targets() -> set[Path]:
    """What a clone holds. An ignored file would satisfy a link on this machine alone."""
    return {path for file in project_files() for path in (file, *file.parents)} - {*ROOT.parents}


@cache
def attributes(page: Path, *names: str) -> list[str]:
    nodes = SyntaxTreeNode(MARKDOWN.parse(page.read_text())).walk(include_self=False)
    return [str(node.attrs[name]) for node in nodes for name in names if name in node.attrs]


def leads_somewhere(link: str, file: Path, folder: Path) -> bool:
    url = urlsplit(link)
    if url.scheme:
        return True
    target = Path(os.path.normpath(folder / unquote(url.path))) if url.path else file
    if target not in targets():
        return False
    if url.fragment and target.suffix == ".md":
        return unquote(url.fragment) in attributes(target, "id")
    return True


def faults() -> Iterator[str]:
    for file in project_files():
        if file.suffix == ".md":
            folder, links = file.parent, attributes(file, "href", "src")
        else:
            folder, links = ROOT, NAMED_PAGE.findall(file.read_text(errors="replace"))
        for link in dict.fromkeys(links):
            if not leads_somewhere(link, file, folder):
                yield f"{file.relative_to(ROOT)}: {link} leads nowhere"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
