"""bench/figures: the manual's tables from made-up data, and pairlane's side of each measurement."""

import json
import math
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from program import PROGRAM, ROOT, run

FIGURES = ROOT / "bench/figures"
sys.path.insert(0, str(FIGURES))

from contest import timer_for  # noqa: E402
from rig import Rig  # noqa: E402
from workloads import BATCH_SIZES, ROWS, Process, batch_key  # noqa: E402

ALL_ROWS = [row for rows in ROWS.values() for row in rows]


def machine(cpu: str, us_by_kernel: dict[str, float]) -> dict[str, Any]:
    contest = {
        "peers": {
            "blst": {"version": "1.0", "us": [900, 600]},
            "mcl": {"version": "2.0", "us": [700]},
        },
        "us": {kernel: [2 * us, us] for kernel, us in us_by_kernel.items()},
    }
    turn = {key: {"cpu_us": 5} for key in ("worker", "broker", "submitter", "one-client")} | {
        "file": {"per_second": 9000, "cpu_us": 100},
        "many-clients": {"per_second": 7000, "cpu_us": 125, "p50_us": 30000, "p99_us": 45000},
    }
    sections = {
        "signatures": {batch_key(size): contest for size in BATCH_SIZES},
        "service": [turn],
        "urgency": [{"bulk": "Much", "direct_ms": 200, "scheduled_ms": 206, "wait_ms": 4}],
        "bindings": {
            "languages": {"C API": [120, 100], "Go": [110]},
            "adapter": {"Sets": {"blst": 1200, **us_by_kernel}},
        },
    }
    build = {"model": "M", "version": "0", "commit": "abc", "compiler": "cc", "quick": False}
    return build | {"cpu": cpu, "kernels": list(us_by_kernel), "sections": sections}


class FiguresTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        self.data = self.root / "docs/figures"
        self.data.mkdir(parents=True)
        self.readme, self.page = self.root / "README.md", self.root / "docs/performance.md"
        self.plot = self.root / "docs/plots/batch.svg"
        self.readme.write_text("Kept.\n<!-- figures: headline -->\nstale\n<!-- /figures -->\n")
        self.page.write_bytes((ROOT / "docs/performance.md").read_bytes())

    def add(self, cpu: str, **us_by_kernel: float) -> None:
        (self.data / f"{cpu}.json").write_text(json.dumps(machine(cpu, us_by_kernel)))

    def publish(self, *options: str) -> subprocess.CompletedProcess[str]:
        return run(sys.executable, "-B", FIGURES / "publish.py", "--root", self.root, *options)

    def published(self, page: Path) -> str:
        done = self.publish()
        self.assertEqual(done.returncode, 0, done.stderr)
        return page.read_text(encoding="utf-8").replace("\N{MULTIPLICATION SIGN}", "x")

    def measure(self, section: str) -> subprocess.CompletedProcess[str]:
        options = ["--built", str(Path(PROGRAM).parent), "--quick", str(self.data)]
        return run(
            sys.executable, "-B", FIGURES / "measure.py", "Here", *options, "--only", section
        )

    def test_ratios_are_of_the_best_times_and_the_fastest_peer(self) -> None:
        self.add("Wide", avx512=60, avx2=200)
        page = self.published(self.page)
        for row in (
            "| BLS signatures, in a batch | blst | 600 | 10.0x | 3.0x |",
            "| `serve`, 256 clients | 7,000 | 125 | 1.25x | 30.0 / 45.0 |",
            "| Much | 200 | +3% | 4.00 |",
            "| Go |\n| --- |\n| 1.10x |",
            "| Sets | 1.20 | 20.0x | 6.0x |",
            "at commit `abc`, built with cc. The peers were blst 1.0, mcl 2.0.",
        ):
            self.assertIn(row, page)

    def test_every_cpu_has_tables_and_the_widest_has_the_readme(self) -> None:
        self.add("Narrow", avx2=300)
        self.add("Wide", avx512=60, avx2=200)
        self.assertIn(
            "On Narrow:\n\n| Workload | Fastest peer | Its µs | `avx2` |\n",
            self.published(self.page),
        )
        readme = self.published(self.readme)
        self.assertTrue(readme.startswith("Kept.\n"))
        self.assertIn("| One BLS signature alone | blst | 10.0x | 3.0x |", readme)
        self.assertNotIn("Narrow", readme)
        lines = ElementTree.parse(self.plot).findall("{*}polyline")
        peer, avx2, avx512 = (float(line.attrib["points"].split(",")[-1]) for line in lines)
        self.assertAlmostEqual((avx512 - peer) / (avx2 - peer), math.log(10, 3), places=2)

    def test_the_check_fails_on_any_stale_file_and_writes_nothing(self) -> None:
        self.add("Wide", avx512=60)
        for file in (self.readme, self.page, self.plot):
            with self.subTest(file.name):
                self.publish()
                self.assertEqual(self.publish("--check").returncode, 0)
                spoiled = file.read_bytes().replace(b"blst", b"best")
                file.write_bytes(spoiled)
                done = self.publish("--check")
                self.assertEqual(done.returncode, 1)
                self.assertIn(file.name, done.stderr)
                self.assertEqual(file.read_bytes(), spoiled)

    def test_figures_go_with_their_data(self) -> None:
        self.add("Wide", avx512=60)
        self.publish()
        (self.data / "Wide.json").unlink()
        self.assertNotIn("|", self.published(self.page))
        self.assertFalse(self.plot.exists())

    def test_a_page_that_lost_its_markers_is_refused(self) -> None:
        self.readme.write_text("| A table by hand |\n")
        self.assertIn("must have each of these regions", self.publish("--check").stderr)

    def test_sections_are_merged_only_within_one_commit(self) -> None:
        done = self.measure("study")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("| eta3-509, comb |", self.published(self.page))
        file = self.data / "here.json"
        saved = json.loads(file.read_text()) | {"sections": {"urgency": []}}
        file.write_text(json.dumps(saved | {"commit": "another"}))
        self.assertIn("has the commit another", self.measure("study").stderr)
        file.write_text(json.dumps(saved))
        self.measure("study")
        self.assertEqual(list(json.loads(file.read_text())["sections"]), ["urgency", "study"])

    def test_the_program_runs_every_compared_workload(self) -> None:
        rig = Rig(Path(PROGRAM).parent, self.root, quick=True)
        for row in ALL_ROWS:
            with self.subTest(row.key):
                self.assertEqual(set(timer_for(rig, row)()), set(rig.kernels))

    def test_the_rivals_exist_and_a_batch_meets_a_batch(self) -> None:
        listed = map(str.split, run(ROOT / "bench/peers/run", "list").stdout.splitlines())
        peers_of = {workload: set(peers) for workload, *peers in listed}
        for row in ALL_ROWS:
            with self.subTest(row.key):
                self.assertLessEqual(set(row.rivals.peers.split()), peers_of[row.rivals.workload])
                if isinstance(row.ours, Process) and row.ours.command == "verify":
                    self.assertEqual("batch" in row.rivals.workload, row.key != "all-bad")


if __name__ == "__main__":
    unittest.main()
