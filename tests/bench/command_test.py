"""`pairlane bench` as a user runs it. No test looks at how long anything took."""

import csv
import platform
import shutil
import unittest

from program import PROGRAM, bench, objects, run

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


if __name__ == "__main__":
    unittest.main()
