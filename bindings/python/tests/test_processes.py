import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pairlane
import pytest

from records import BAD, GOOD, KEYS, MESSAGE, SIGNATURES


def on_a_new_scheduler(items):
    with pairlane.Scheduler() as scheduler:
        return scheduler.verify_batch(items).result()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_process_pools(method, tmp_path):
    pairlane.append_keys(tmp_path / "votes.keys", KEYS)
    verifier = pairlane.Verifier(key_table=pairlane.KeyTable(tmp_path / "votes.keys"))
    items = [pairlane.Single(*GOOD), BAD]
    with pairlane.Scheduler() as running:
        expected = running.verify_batch(items).result()
        with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
            assert pool.submit(pairlane.verify_batch, items).result() == expected
            assert pool.submit(on_a_new_scheduler, items).result() == expected
            assert pool.submit(verifier.verify, 1, MESSAGE, SIGNATURES[1]).result()
            assert pool.submit(pairlane.aggregate_keys, []).exception().verdict.reason == "no_keys"


def test_an_inherited_scheduler_raises():
    def child():
        for use in (lambda: scheduler.verify(*GOOD), request.result):
            with pytest.raises(RuntimeError, match="parent"):
                use()
        scheduler.close()

    with pairlane.Scheduler() as scheduler:
        request = scheduler.verify(*GOOD)
        process = multiprocessing.get_context("fork").Process(target=child)
        process.start()
        process.join()
        assert process.exitcode == 0
        assert request.result()


def test_other_threads_run_during_a_batch():
    stages = []

    def work():
        stages.append("before")
        pairlane.Verifier(each=True).verify_batch([GOOD] * 3000)
        stages.append("after")

    # Now this thread runs only when the other gives up the GIL of its own accord.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        stages.append("during")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert stages == ["before", "during", "after"]


BUSY_AT_EXIT = """
import threading, time, pairlane
from records import GOOD

def verify_for_ever():
    while True:
        pairlane.verify(*GOOD)

class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

threading.Thread(target=verify_for_ever, daemon=True).start()
request = pairlane.Scheduler(threads=1, max_batch=1).verify_batch([GOOD] * 30000)
time.lingering = SlowToGo()
"""


def test_exit_with_work_in_progress():
    command = [sys.executable, "-c", BUSY_AT_EXIT]
    finished = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, check=False)
    assert (finished.returncode, finished.stderr) == (0, b"")
