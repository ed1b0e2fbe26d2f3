"""`pairlane bench` as a user runs it. No test looks at how long anything took."""

import csv
import json
import platform
import shutil
import tempfile
import unittest
from pathlib import Path

from program import PROGRAM, bench, best_kernel, objects, run

QUICK = "--curve bn254 --operation pairing --batch 2 --threads 1,2 --repetitions 3"
FOREIGN = "sse2" if platform.machine() == "aarch64" else "neon"


class CommandTest(unittest.TestCase):
    def test_json_rows_go_to_standard_output_and_progress_to_standard_error(self) -> None:
        done = bench(f"{QUICK} --kernel scalar --json")
        self.assertEqual(done.returncode, 0, done.stderr)
        rows = objects(done.stdout)
        self.assertEqual([(r["threads"], r["clock"]) for r in rows], [(1, "cpu"), (2, "wall")])
        for row in rows:
            self.assertEqual(row["repetitions"], 3)
            self.assertLessEqual({"cpu", "compiler", "spread", "ns_per_item"}, row.keys())
        self.assertIn("round 3", done.stderr)

    def test_a_named_kernel_that_cannot_run_is_shown_and_is_an_error(self) -> None:
        done = bench(f"{QUICK} --kernel scalar,{FOREIGN} --csv")
        rows = list(csv.DictReader(done.stdout.splitlines()))
        self.assertEqual([bool(row["ns_per_item"]) for row in rows], [True, True, False, False])
        self.assertEqual(rows[-1]["not_run"], "it is for another architecture")
        self.assertEqual(done.returncode, 2)
        self.assertIn(f"cannot time {FOREIGN} here", done.stderr)

    def test_bad_usage_is_refused_before_anything_is_timed(self) -> None:
        for arguments, message in {
            "--curve bn255": "choose among all, bls12-381, ",
            "--kernel scalar,": "choose among all, scalar, ",
            "--batch 1,0": "--batch takes a whole number from 1",
            "--repetitions 0": "--repetitions takes a whole number from 1",
            "--json --csv": "--json excludes --csv",
            "--level field compare": 'an option before "compare"',
            "--curve bn254 papers": 'an option before "papers"',
            "--curve-file mine.json papers": 'an option before "papers"',
            "compare --kernel mmx": "choose among all, scalar, ",
            "compare --html /dev/null/report.html": "cannot write /dev/null/report.html",
        }.items():
            with self.subTest(arguments):
                done = bench(arguments)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(message, done.stderr)
                self.assertNotIn("preparing", done.stderr)

    def test_the_coprocessors_stages_add_up(self) -> None:
        tables = objects(bench("coprocessor --json").stdout)
        for table, paper_cycles in zip(tables[:2], (94_100, 99_016), strict=True):
            *stages, total = (dict(zip(table["columns"], r, strict=True)) for r in table["rows"])
            self.assertEqual(total["Paper"], paper_cycles)
            for column in ("Products", "Reductions", "Busy", "Alone"):
                self.assertEqual(sum(stage[column] for stage in stages), total[column])

    def test_nothing_is_timed_under_emulation(self) -> None:
        emulator = shutil.which(f"qemu-{platform.machine()}")
        with open(PROGRAM, "rb") as program:
            sanitized = b"__asan_init" in program.read()
        if emulator is None or sanitized:
            self.skipTest("this needs qemu-user, and a program that it can run")
        done = run(emulator, PROGRAM, "bench", "--json", "--kernel", "scalar")
        self.assertEqual(done.returncode, 2)
        reasons = {row["not_run"].partition("-")[0] for row in objects(done.stdout)}
        self.assertEqual(reasons, {"it is emulated by qemu"})


class CurveFileTest(unittest.TestCase):
    SMALL = "-(2^38+2^28+1)"  # 158 bits, which is too few for the horizontal mode.
    LARGE = "2^110+2^36+1"  # 446 bits, which is too many for RNS.
    ONCE = "--kernel scalar --threads 1 --repetitions 1"

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def option(self, name: str, u: str = SMALL, **changes: object) -> str:
        curve = json.loads(run(PROGRAM, "curve", "derive", f"--u={u}").stdout)
        path = self.folder / f"{len(list(self.folder.iterdir()))}.json"
        path.write_text(json.dumps(curve | {"name": name} | changes))
        return f"--curve-file {path}"

    def test_files_stand_beside_curves_or_in_their_place(self) -> None:
        mine, other = self.option("mine"), self.option("other", self.LARGE)
        for arguments, curves in {
            mine: ["mine"],
            f"{mine} --curve bn190 {other}": ["bn190", "mine", "other"],
            f"{mine} {mine} --curve mine": ["mine"],
            self.option("bn158"): ["bn158"],
        }.items():
            with self.subTest(arguments):
                done = bench(f"{arguments} {self.ONCE} --batch 1 --json")
                self.assertEqual(done.returncode, 0, done.stderr)
                timed = [row["curve"] for row in objects(done.stdout) if row["ns_per_item"]]
                self.assertEqual(timed, curves)

    def test_every_format_has_the_curves_name(self) -> None:
        mine, page = self.option("mine"), self.folder / "page.html"
        for command in ("--batch 1", f"compare --html {page}"):
            for form, name in {"": " mine ", "--json": '"curve":"mine"', "--csv": ",mine,"}.items():
                with self.subTest(f"{command} {form}"):
                    self.assertIn(name, bench(f"{command} {mine} {self.ONCE} {form}").stdout)
        self.assertIn("<td>mine</td>", page.read_text(encoding="utf-8"))

    def test_a_page_replaces_no_other_kind_of_file(self) -> None:
        mine, table = self.option("mine"), self.folder / "table.keys"
        run(PROGRAM, "keys", "create", table)
        for path in (Path(mine.split()[-1]), table):
            with self.subTest(path.name):
                before = path.read_bytes()
                done = bench(f"compare {mine} {self.ONCE} --html {path}")
                self.assertEqual((done.returncode, path.read_bytes()), (2, before))
                self.assertIn("is no HTML page", done.stderr)
                self.assertNotIn("preparing", done.stderr)

    def test_the_results_outlive_a_page_that_cannot_be_written(self) -> None:
        done = bench(f"compare {self.option('mine')} {self.ONCE} --json --html /dev/full")
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write /dev/full: No space left", done.stderr)
        self.assertEqual({row["curve"] for row in objects(done.stdout)}, {"mine"})

    def test_a_mode_that_the_curve_lacks_is_said_and_not_timed(self) -> None:
        large = f"{self.option('large', self.LARGE)} --threads 1 --repetitions 1"
        done = bench(f"{large} --kernel scalar --mode all --batch 1 --json")
        self.assertEqual([row["mode"] for row in objects(done.stdout)], ["auto", "vertical"])
        self.assertIn("large has no rns mode on scalar.", done.stderr)

        done = bench(f"{large} --kernel scalar,{FOREIGN} --mode rns")
        self.assertEqual(done.returncode, 2)
        self.assertIn("--mode rns matches nothing", done.stderr)

        done = bench(f"compare {large} --kernel {best_kernel()}")
        self.assertIn(f"large has no horizontal mode on {best_kernel()}.", done.stdout)
        self.assertNotIn("horizontal by", done.stdout)

    def test_a_bad_file_is_named_before_anything_is_timed(self) -> None:
        for arguments, message in {
            f"--curve-file {self.folder}/none.json": "cannot be read",
            self.option("mine", g1=[1, 1]): "the generator g1 is not on its curve",
            self.option("bn254"): "the name bn254 belongs to a built-in curve",
            self.option("eta3-509"): "the name eta3-509 is taken",
            self.option("all"): "the name all is taken",
            f"{self.option('mine')} {self.option('mine', self.LARGE)}": "the name mine is taken",
        }.items():
            for command in ("", "compare"):
                with self.subTest(f"{command} {arguments}"):
                    done = bench(f"{command} {arguments}")
                    self.assertEqual((done.returncode, done.stdout), (2, ""))
                    self.assertIn(f"{arguments.split()[-1]}: {message}", done.stderr)
                    self.assertNotIn("preparing", done.stderr)


if __name__ == "__main__":
    unittest.main()
