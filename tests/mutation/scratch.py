"""A patched copy of the tree, its build, and runs of its tests."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from catalogue import ROOT, Tests

TIME_LIMIT_S = 900


@dataclass(frozen=True)
class Run:
    passed: list[str]
    # The first test that failed or crashed. A time-out, or an exit outside any test, names none.
    failed: str | None
    crashed: bool
    succeeded: bool
    output: str


def project_files() -> list[str]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listing = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    return [name for name in listing.split("\0") if (ROOT / name).is_file()]


def read_run(output: str, status: int | None) -> Run:
    def tests_marked(mark: str) -> list[str]:
        return re.findall(rf"\[ *{mark} *\] ([\w/]+\.[\w/]+)", output)

    passed, failed = tests_marked("OK"), tests_marked("FAILED")
    ended = {*passed, *failed, *tests_marked("SKIPPED")}
    unfinished = [test for test in tests_marked("RUN") if test not in ended]
    crashed = not failed and bool(unfinished) and status in (-signal.SIGABRT, -signal.SIGSEGV)
    culprits = unfinished if crashed else failed
    return Run(passed, culprits[0] if culprits else None, crashed, status == 0, output)


class Scratch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._build = folder / "build"

    def update(self, patched: Mapping[str, str]) -> None:
        """Writes only what has changed, so that the next build is short."""
        for name in project_files():
            contents = patched[name].encode() if name in patched else (ROOT / name).read_bytes()
            copy = self._folder / name
            if not copy.exists() or copy.read_bytes() != contents:
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(contents)

    def build(self, suites: Iterable[str], jobs: int) -> None:
        options = ["-G", "Ninja", "-DPAIRLANE_BUILD_TESTS=ON", "-DPAIRLANE_WERROR=ON"]
        if shutil.which("ccache"):
            options += [f"-DCMAKE_{language}_COMPILER_LAUNCHER=ccache" for language in ("C", "CXX")]
        if not (self._build / "build.ninja").exists():
            subprocess.run(["cmake", "-S", self._folder, "-B", self._build, *options], check=True)
        targets = sorted(f"{suite}_test" for suite in suites)
        subprocess.run(["ninja", "-C", self._build, "-k0", f"-j{jobs}", *targets], check=True)

    def run(self, tests: Tests, mutant: str = "") -> Run:
        """With a mutant on, it stops at the first failure."""
        [program] = self._build.glob(f"tests/*/{tests.suite}_test")
        command = [str(program), f"--gtest_filter={tests.filter}", "--gtest_color=no"]
        with subprocess.Popen(
            [*command, "--gtest_fail_fast"] if mutant else command,
            env={**os.environ, "MUTANT_OF_PAIRLANE": mutant},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                return read_run(process.communicate(timeout=TIME_LIMIT_S)[0], process.returncode)
            except subprocess.TimeoutExpired:
                return read_run(f"no end after {TIME_LIMIT_S} s", None)
            finally:
                # A test may have started servers.
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
