"""Runs pairlane on records, and holds its answers against those of a peer."""

import json
import shlex
import subprocess
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

MODES = ["auto", "vertical", "horizontal", "rns"]
FAILURES = ("invalid", "malformed")
RUNS_AHEAD = 4
MOST_COMPLAINTS = 10
LONGEST_QUOTE = 2000

AnyRun = TypeVar("AnyRun")


class Disagreement(Exception):
    pass


@dataclass(frozen=True)
class Engine:
    kernel: str
    mode: str

    def __str__(self) -> str:
        return f"{self.kernel} {self.mode}"


@dataclass(frozen=True)
class Options:
    engine: Engine
    each: bool
    threads: int
    max_batch: int

    def arguments(self) -> list[str]:
        return [
            *("--kernel", self.engine.kernel, "--mode", self.engine.mode),
            *("--threads", str(self.threads), "--max-batch", str(self.max_batch)),
            *(["--each"] if self.each else []),
        ]


@dataclass(frozen=True)
class Question:
    kind: str
    line: str
    answer: str  # The peer's: a verdict, or the output of a call in hex.


def complaints_about(questions: list[Question], output: str, status: int) -> Iterator[str]:
    results = [json.loads(line) for line in output.splitlines()]
    for number, (question, result) in enumerate(zip(questions, results, strict=False), 1):
        if (result.get("output") or result["verdict"]) != question.answer:
            cut = " ..." if len(question.line) > LONGEST_QUOTE else ""
            yield (
                f"line {number} ({question.kind})\n"
                f"  record:   {question.line[:LONGEST_QUOTE]}{cut}\n"
                f"  peer:     {question.answer}\n"
                f"  pairlane: {json.dumps(result)}"
            )
    if len(results) != len(questions):
        yield f"{len(results)} results for {len(questions)} records"
    if status != int(any(question.answer in FAILURES for question in questions)):
        yield f"the exit status is {status}"


class Pairlane:
    def __init__(self, program: Path, folder: Path, jobs: int) -> None:
        self.program = str(program)
        self.folder = folder
        self._jobs = jobs
        info = json.loads(subprocess.check_output([program, "info", "--json"]))
        self.best = Engine(info["kernel"], "auto")
        candidates = [Engine(kernel, mode) for kernel in info["kernels"] for mode in MODES]
        self.engines = [engine for engine in candidates if self._has(engine)]

    def _has(self, engine: Engine) -> bool:
        command = [self.program, "verify", "--kernel", engine.kernel, "--mode", engine.mode]
        return subprocess.run(command, input=b"{}", capture_output=True).returncode != 2

    def compare(self, arguments: list[str], questions: list[Question]) -> None:
        """Reads from a file, which fills every batch. It stays after a disagreement."""
        with tempfile.NamedTemporaryFile("w", dir=self.folder, delete=False) as records:
            records.writelines(question.line + "\n" for question in questions)
        command = [self.program, *arguments, "--json", records.name]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if complaints := list(complaints_about(questions, done.stdout, done.returncode)):
            source = f"from {shlex.join(command)}"
            raise Disagreement("\n".join([*complaints[:MOST_COMPLAINTS], source]))
        Path(records.name).unlink()

    def agreeing(
        self, compare: Callable[[AnyRun], None], runs: Iterable[AnyRun]
    ) -> Iterator[AnyRun]:
        """Gives back each run once it has been compared. Only a few exist at a time."""
        with ThreadPoolExecutor(self._jobs) as pool:
            pending: deque[tuple[AnyRun, Future[None]]] = deque()
            for run in runs:
                pending.append((run, pool.submit(compare, run)))
                if len(pending) > RUNS_AHEAD * self._jobs:
                    oldest, compared = pending.popleft()
                    compared.result()
                    yield oldest
            for run, compared in pending:
                compared.result()
                yield run
