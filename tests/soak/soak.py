#!/usr/bin/env python3
"""Soaks `pairlane serve` on loopback with good, bad and vanishing clients.

The clients come in rounds, and check each answer. After each round the server must be idle, have
counted what the clients saw, and hold the descriptors that it started with. In the end its memory
must be flat, and it must shut down without losing a request.

Then a small server is besieged by clients that stall or swell, and a worker is starved of memory.
Leave that out, with --no-siege, for a build with sanitizers.

Exit status: 0 if all of that holds, and 1 if not.
"""

import argparse
import asyncio
import contextlib
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from clients import Clients, Visit
from ledger import RECORDS, RESPONSES, Fault, Ledger, Metrics, require, responses_series
from server import Footprint, Server
from siege import LIMITS, MOST_GROWTH_BYTES, besiege
from stock import Stock, sample
from traffic import VERIFY, get
from workers import starve

ROOT = Path(__file__).resolve().parents[2]
MOST_VISITS_AT_ONCE = 200
LARGEST_BURST = 24
PATIENCE_S = 60
FAILURES = (Fault, OSError, EOFError, asyncio.TimeoutError)


@dataclass(frozen=True)
class Plan:
    program: Path
    seconds: float
    rounds: int
    cores: float  # For one server and its clients.
    timeout_s: float
    max_growth_kib: int
    seed: int
    siege: bool


class Soak:
    def __init__(self, plan: Plan, io: str, server: Server, stock: Stock) -> None:
        self._plan = plan
        self._io = io
        self._server = server
        self._rng = random.Random(f"{plan.seed} {io}")
        self._ledger = Ledger()
        self._clients = Clients(server, stock, self._ledger, self._rng)
        self._visits = 0

    def _say(self, text: str) -> None:
        print(f"{self._io}: {text}", flush=True)

    async def run(self) -> None:
        started = time.monotonic()
        metrics, fresh = await self._audit()
        resident_kib = []
        for number in range(1, self._plan.rounds + 1):
            end = started + self._plan.seconds * number / self._plan.rounds
            await self._round(self._clients.mix(with_doubt=number % 2 == 1), end)
            metrics, footprint = await self._audit(fresh)
            resident_kib.append(footprint.resident_kib)
            self._say(f"round {number}, {self._ledger.total(RESPONSES)} responses, {footprint}")
        await self._shut_down()
        self._say(
            f"{time.monotonic() - started:.0f} s, {self._visits} connections,"
            f" {self._ledger.total(RECORDS)} records, {self._ledger.total(RESPONSES)} responses"
            f" ({self._ledger.unseen_responses} to abandoned work),"
            f" {self._ledger.certain[responses_series(VERIFY, 503)]} overloads,"
            f" {metrics['pairlane_jobs_cancelled_total']:.0f} records cancelled"
        )
        self._require_flat(resident_kib)

    def _cpu_s(self) -> float:
        return self._server.cpu_s() + time.process_time()

    async def _round(self, mix: dict[Visit, float], end: float) -> None:
        """Each kind comes once, and then bursts follow as fast as the share of CPU allows."""
        started, cpu_before_s = time.monotonic(), self._cpu_s()
        resident = asyncio.wait_for(self._clients.stays_until(end), end - started + PATIENCE_S)
        visits = {asyncio.create_task(resident)}
        burst = list(mix)
        while True:
            self._visits += len(burst)
            visits |= {asyncio.create_task(self._visit(kind)) for kind in burst}
            await asyncio.sleep(0.05)
            for visit in [visit for visit in visits if visit.done()]:
                visits.remove(visit)
                visit.result()
            if time.monotonic() >= end:
                break
            share_s = self._plan.cores * (time.monotonic() - started)
            room = self._cpu_s() - cpu_before_s < share_s and len(visits) < MOST_VISITS_AT_ONCE
            count = self._rng.randint(1, LARGEST_BURST) if room else 0
            burst = self._rng.choices(list(mix), list(mix.values()), k=count)
        await asyncio.gather(*visits)

    async def _visit(self, kind: Visit) -> None:
        try:
            await asyncio.wait_for(kind(), PATIENCE_S + 2 * self._plan.timeout_s)
        except FAILURES as error:
            raise Fault(f"a client that {kind.__name__.replace('_', ' ')}: {error!r}") from error

    async def _audit(self, fresh: Footprint | None = None) -> tuple[Metrics, Footprint]:
        """Waits until the server is idle, and reconciles the ledger with it."""
        idle = {
            "pairlane_http_connections": 1,
            "pairlane_http_buffered_bytes": 0,
            "pairlane_jobs_queued": 0,
            "pairlane_jobs_running": 0,
            "pairlane_keys": self._clients.table_keys,
        }
        scrape = get("/metrics")
        connection = await self._clients.connect()
        give_up = time.monotonic() + PATIENCE_S
        while True:
            # A scrape does not count itself, so the ledger is taken before it.
            before = self._ledger.certain.copy()
            response = await asyncio.wait_for(connection.ask(scrape), PATIENCE_S)
            lines = response.body.decode().splitlines()
            samples = [line.rsplit(" ", 1) for line in lines if not line.startswith("#")]
            metrics = {series: float(value) for series, value in samples}
            footprint = self._server.footprint()
            busy = {name: metrics[name] for name, value in idle.items() if metrics[name] != value}
            if not busy and (fresh is None or footprint.descriptors == fresh.descriptors):
                break
            require(time.monotonic() < give_up, f"the server stays at {busy}, {footprint}")
            await asyncio.sleep(0.1)
        await connection.finish()

        for series, count in (self._ledger.certain - before).items():
            metrics[series] = metrics.get(series, 0) + count
        self._ledger.reconcile(metrics)
        return metrics, footprint

    async def _shut_down(self) -> None:
        """Half of the requests have arrived by the signal, and half are still arriving."""
        begun = await asyncio.gather(*(self._clients.begin_request() for _ in range(16)))
        for connection, request in begun[:8]:
            connection.send(request.body)
        self._server.process.terminate()
        await asyncio.sleep(0.1)
        for connection, request in begun[8:]:
            connection.send(request.body)
        for connection, request in begun:
            await asyncio.wait_for(connection.answer_to(request), PATIENCE_S)
            await asyncio.wait_for(connection.expect_end(), PATIENCE_S)
        self._server.require_clean_exit()

    def _require_flat(self, resident_kib: list[int]) -> None:
        """The allocator keeps what it is given, so the first half is for reaching its peak."""
        quarter = len(resident_kib) // 4
        third = statistics.median_low(resident_kib[-2 * quarter : -quarter])
        last = statistics.median_low(resident_kib[-quarter:])
        self._say(f"median memory {third} KiB in the third quarter, and {last} KiB in the last")
        require(last - third <= self._plan.max_growth_kib, f"memory grew by {last - third} KiB")


@contextlib.contextmanager
def serving(plan: Plan, io: str, stock: Stock, timeout_s: float, **limits: int) -> Iterator[Server]:
    keys = [signer["pubkey"] for signer in stock.signers]
    with tempfile.TemporaryDirectory() as folder:
        server = Server(plan.program, io, keys, timeout_s, Path(folder), **limits)
        try:
            yield server
        finally:
            if remarks := server.end():
                print(f"{io}: {remarks}", flush=True)


def soak(plan: Plan, io: str) -> bool:
    stock = Stock(plan.program)
    try:
        with serving(plan, io, stock, plan.timeout_s) as server:
            asyncio.run(Soak(plan, io, server, stock).run())
        if plan.siege:
            with serving(plan, io, stock, 1000, **LIMITS) as server:
                growth_kib = besiege(server, stock.signers[0])
            print(f"{io}: under siege, memory grew by {growth_kib} KiB at most", flush=True)
            require(growth_kib << 10 <= MOST_GROWTH_BYTES, "that is beyond --max-buffered")
    except FAILURES as failure:
        print(f"{io}: FAILED: {failure!r}", flush=True)
        return False
    print(f"{io}: passed", flush=True)
    return True


def soak_a_worker(plan: Plan) -> bool:
    signer = next(s for s in sample(plan.program, "min-pk-pop", 8) if s["expect"] == "valid")
    try:
        with tempfile.TemporaryDirectory() as folder:
            had_broker = starve(plan.program, signer, Path(folder))
    except FAILURES as failure:
        print(f"worker: FAILED: {failure!r}")
        return False
    print("worker: passed" if had_broker else "worker: skipped, since there is no nats-server")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--program", type=Path, default=ROOT / "build/pairlane")
    add("--io", nargs="+", choices=["auto", "uring", "epoll"], default=["uring", "epoll"])
    add("--seconds", type=float, default=1200, help="default: %(default)s")
    add("--rounds", type=int, default=16, help="at least 4; default: %(default)s")
    add("--cores", type=float, default=0.33, help="for everything; default: %(default)s")
    add("--timeout", type=float, default=8, help="the server's, in seconds; default: %(default)s")
    add("--max-growth-kib", type=int, default=1024, help="default: %(default)s")
    add("--seed", type=int, default=1)
    add("--no-siege", action="store_true")
    options = parser.parse_args()
    if options.rounds < 4:
        parser.error("--rounds must be at least 4")
    if not options.program.is_file():
        parser.error(f"there is no {options.program}; build it, or give --program")

    plan = Plan(
        program=options.program.resolve(),
        seconds=options.seconds,
        rounds=options.rounds,
        cores=options.cores / len(options.io),
        timeout_s=options.timeout,
        max_growth_kib=options.max_growth_kib,
        seed=options.seed,
        siege=not options.no_siege,
    )
    with ProcessPoolExecutor(len(options.io)) as pool:
        passed = list(pool.map(soak, [plan] * len(options.io), options.io))
    return 0 if all(passed) and (not plan.siege or soak_a_worker(plan)) else 1


if __name__ == "__main__":
    sys.exit(main())
