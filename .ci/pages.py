#!/usr/bin/env python3
"""Runs the commands and programs of a Markdown page in order, in one bash, in the current folder.

.ci/manual prepares that folder, and the library for each language.
"""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt

BINDINGS = Path(__file__).resolve().parent.parent / "bindings"
DATA_LANGUAGES = {"json", "text"}
PRELUDE = (
    "set -Eeuo pipefail; shopt -s inherit_errexit;"
    """trap 'echo "$0:$LINENO: status $? from: $BASH_COMMAND" >&2' ERR"""
)

# For each language: a program's file, its project's other files, and the command that runs it.
PROGRAMS: dict[str, tuple[str, dict[str, str], str]] = {
    "c": (
        "main.c",
        {},
        "cc -Wall -Wextra -Werror {0}/main.c -o {0}/main $(pkg-config --cflags --libs pairlane);"
        "{0}/main",
    ),
    "go": (
        "main.go",
        {
            "go.mod": "module snippet\ngo 1.22\nrequire pairlane v0.0.0\n"
            f'replace pairlane => "{BINDINGS}/go"\n'
        },
        "go -C {0} build -o main; {0}/main",
    ),
    "python": ("main.py", {}, "python -W error {0}/main.py"),
    "rust": (
        "main.rs",
        {
            "Cargo.toml": 'package = { name = "snippet", edition = "2021" }\n'
            'bin = [{ name = "snippet", path = "main.rs" }]\n'
            'lints.rust.warnings = "deny"\n'
            f'dependencies.pairlane.path = "{BINDINGS}/rust"\n'
        },
        "cargo run --quiet --manifest-path {0}/Cargo.toml",
    ),
}


def write_project(language: str, program: str, folder: Path) -> str:
    """Returns the command that builds and runs the program."""
    name, other_files, command = PROGRAMS[language]
    folder.mkdir()
    for file, text in {name: program, **other_files}.items():
        (folder / file).write_text(text)
    return command.format(shlex.quote(str(folder)))


def script_of(page: Path, projects: Path) -> str:
    """Each command keeps the number of its line, so that bash's messages point into the page."""
    lines = [PRELUDE]
    for block in MarkdownIt().parse(page.read_text()):
        if block.type not in {"fence", "code_block"} or block.info in DATA_LANGUAGES:
            continue
        assert block.map
        line = block.map[0] + 1
        lines += [""] * (line - len(lines))
        if block.info == "sh":
            lines += block.content.splitlines()
        elif block.info in PROGRAMS:
            lines.append(write_project(block.info, block.content, projects / str(line)))
        else:
            known = ", ".join(["sh", *PROGRAMS, *sorted(DATA_LANGUAGES)])
            sys.exit(f"{page}:{line}: a block must be fenced, and in one of: {known}")
    return "\n".join(lines)


def run(page: Path) -> int:
    with TemporaryDirectory() as projects:
        command = ["bash", "-c", script_of(page, Path(projects)), str(page)]
        shell = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
        try:
            return shell.wait()
        finally:
            # A page that fails leaves its servers running.
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1])))
