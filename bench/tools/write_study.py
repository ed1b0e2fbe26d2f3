#!/usr/bin/env python3
"""Runs `pairlane bench compare`, and writes its figures and plots into docs/study.md.

What lies between <!-- NAME --> and <!-- /NAME --> becomes the page's section NAME.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ROOT = Path(__file__).resolve().parents[2]
SVG = "http://www.w3.org/2000/svg"
# Each is that of the widest kernel.
PLOTS = {"batch.svg": "batch-bls12-381-", "operations.svg": "operations-bls12-381-"}
REGION = re.compile(r"(<!-- ([a-z-]+) -->\n).*?(<!-- /\2 -->)", re.DOTALL)


def plain(element: Element) -> str:
    """Its text, which Markdown will leave as text."""
    return re.sub(r"([\\`*_<>\[\]|&#])", r"\\\1", "".join(element.itertext()))


def as_block(element: Element) -> str:
    if element.tag == "p":
        return textwrap.fill(plain(element), 100, break_on_hyphens=False)
    rows = [[plain(cell) for cell in row] for row in element.iter("tr")]
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_markdown(section: Element) -> str:
    return "\n\n".join(as_block(part) for part in section.iter() if part.tag in ("p", "table"))


def write_docs(page: Element, docs: Path) -> None:
    """Changes nothing unless the page has all that is needed."""

    def filled(region: re.Match[str]) -> str:
        section = page.find(f".//section[@id='{region[2]}']")
        if section is None:
            sys.exit(f"write_study: the page has no section {region[2]}; run the whole study")
        return f"{region[1]}\n{as_markdown(section)}\n\n{region[3]}"

    study = docs / "study.md"
    files = {study: REGION.sub(filled, study.read_text(encoding="utf-8"))}
    ElementTree.register_namespace("", SVG)
    for name, prefix in PLOTS.items():
        plots = [svg for svg in page.iter(f"{{{SVG}}}svg") if svg.get("id", "").startswith(prefix)]
        if not plots:
            sys.exit(f"write_study: the page has no plot for {name}; run the whole study")
        files[docs / "plots" / name] = ElementTree.tostring(plots[-1], encoding="unicode")
    (docs / "plots").mkdir(exist_ok=True)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
        print(f"wrote {path}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", nargs="?", type=Path, help="a saved page, in place of a new run")
    parser.add_argument("--program", type=Path, default=ROOT / "build/pairlane")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs")
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            page = arguments.page or Path(folder) / "report.html"
            if arguments.page is None:
                command = [arguments.program.resolve(), "bench", "compare", "--html", page]
                subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            write_docs(ElementTree.parse(page).getroot(), arguments.docs)
    except (OSError, subprocess.CalledProcessError, ElementTree.ParseError) as error:
        sys.exit(f"write_study: {error}")


if __name__ == "__main__":
    main()
