"""The contributors' tools, on made-up runs."""

import json
import runpy
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from program import ROOT, bench, run

TOOLS = ROOT / "bench/tools"


def row(kernel: str, median: float, best: float, spread: float | None = 0.02) -> str:
    fields = {"operation": "pairing", "kernel": kernel, "batch": 1, "threads": 1}
    timing = {"ns_per_item": median, "best_ns_per_item": best, "cpu": "x", "compiler": "y"}
    return json.dumps(fields | timing | ({} if spread is None else {"spread": spread})) + "\n"


class ToolsTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def diff(self, old: str, new: str) -> subprocess.CompletedProcess[str]:
        files = self.save("old", old), self.save("new", new)
        return run(sys.executable, TOOLS / "diff_runs.py", *files)

    def test_only_changes_beyond_the_noise_are_flagged(self) -> None:
        old = "".join(row(kernel, 100, 98) for kernel in "abcde")
        new = row("a", 110, 108) + row("b", 90, 88) + row("c", 110, 108, 0.2) + row("d", 110, 98)
        done = self.diff(old, new)
        flags = [line.split()[-1] for line in done.stdout.splitlines()[1:5]]
        self.assertEqual(flags, ["SLOWER", "faster", "+10.0%", "+10.0%"])
        self.assertIn("Timed in only one of the runs: 1.", done.stdout)
        self.assertEqual(done.returncode, 1)

    def test_a_real_run_is_level_with_itself(self) -> None:
        saved = bench("--operation sum-g1 --curve bn254 --batch 2 --repetitions 3 --json").stdout
        done = self.diff(saved, saved)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("0 slower, 0 faster", done.stdout)

    def test_runs_that_cannot_be_compared_are_refused(self) -> None:
        for new, message in {
            "level,operation\n": "new:1: this is not a row",
            "[1]\n": "new:1: this is not a row",
            row("a", 0, 0): "new:1: this is not a row",
            2 * row("a", 1, 1): "new:2: a second row",
            row("b", 1, 1): "no timed case in common",
            row("a", 9, 9, None): "the noise is unknown",
        }.items():
            with self.subTest(new):
                done = self.diff(row("a", 1, 1), new)
                self.assertEqual(done.returncode, 2)
                self.assertIn(message, done.stderr)

    def test_a_sample_belongs_to_the_stage_that_called_for_it(self) -> None:
        tool = runpy.run_path(str(TOOLS / "profile_stages.py"))
        script = "\n1 recover_y\n2 hash_to_curve\n\n1 mul\n2 run_miller_loop\n\n1 main\n\n1 Walker"
        samples = Counter(map(tool["stage_of"], tool["stacks"](script.splitlines())))
        self.assertEqual(samples, {"hashing to the curve": 1, "Miller loops": 2, "other": 1})
        self.assertIn("50.0%  Miller loops", tool["report"](samples))


if __name__ == "__main__":
    unittest.main()
