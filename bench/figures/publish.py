#!/usr/bin/env python3
"""Writes the figures of docs/figures/*.json into docs/performance.md, the README and the plot.

A page gets them between <!-- figures: NAME --> and <!-- /figures -->. The README and the plot show
the CPU that has the most kernels.
"""

import argparse
import re
import sys
from collections.abc import Callable
from pathlib import Path

import tables
from plot import batch_plot
from results import Machine, read_machines
from rig import ROOT

PLOT = "docs/plots/batch.svg"
PLOT_TEXT = "The time of a BLS signature by batch size, for each kernel and the fastest peer"
REGION = re.compile(r"<!-- figures: (\S+) -->.*?<!-- /figures -->", re.DOTALL)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def for_each(machines: list[Machine], make_table: Callable[[Machine], str]) -> str:
    """Where there are several machines, each table stands under its CPU's name."""
    found = [(machine.cpu, text) for machine in machines if (text := make_table(machine))]
    return paragraphs(*(f"On {cpu}:\n\n" * (len(machines) > 1) + text for cpu, text in found))


def fill(page: Path, regions: dict[str, str]) -> str:
    text = page.read_text(encoding="utf-8")
    if sorted(REGION.findall(text)) != sorted(regions):
        sys.exit(f"{page} must have each of these regions once: {', '.join(regions)}")

    def filled(region: re.Match[str]) -> str:
        name = region[1]
        return paragraphs(f"<!-- figures: {name} -->", regions[name], "<!-- /figures -->")

    return REGION.sub(filled, text)


def generate(root: Path) -> dict[Path, str]:
    """What each file should hold. A file that should not exist has no text."""
    machines = read_machines(root / "docs/figures")
    shown = next((machine for machine in machines if "signatures" in machine.sections), None)
    headline = plot_link = ""
    if shown:
        headline = paragraphs(
            f"Times as fast as the fastest peer at the same work, on one core of {shown.cpu}:",
            tables.headline(shown),
            f"![{PLOT_TEXT}]({PLOT})",
        )
        plot_link = f"![{PLOT_TEXT}]({Path(PLOT).relative_to('docs')})"
    regions = {
        "machines": paragraphs(*map(tables.provenance, machines)),
        "peers": for_each(machines, tables.peers),
        "plot": plot_link,
        "study": for_each(machines, tables.study),
        "service": for_each(machines, tables.service),
        "urgency": for_each(machines, tables.urgency),
        "languages": for_each(machines, tables.languages),
        "adapter": for_each(machines, tables.adapter),
        "memory": for_each(machines, tables.memory),
    }
    readme, performance = root / "README.md", root / "docs/performance.md"
    return {
        readme: fill(readme, {"headline": headline}),
        performance: fill(performance, regions),
        root / PLOT: batch_plot(shown) if shown else "",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--check", action="store_true", help="write nothing, and fail if a file would change")
    add("--root", type=Path, default=ROOT, help="the checkout (default: this one)")
    arguments = parser.parse_args()
    stale = {
        file: text
        for file, text in generate(arguments.root).items()
        if text != (file.read_text(encoding="utf-8") if file.exists() else "")
    }
    if arguments.check and stale:
        names = ", ".join(map(str, stale))
        sys.exit(f"These differ from docs/figures, so run bench/figures/publish.py: {names}")
    for file, text in stale.items():
        if text:
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, encoding="utf-8")
        else:
            file.unlink()


if __name__ == "__main__":
    main()
