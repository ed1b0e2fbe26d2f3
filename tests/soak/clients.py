"""The kinds of client. Each method is one visit, on a connection of its own."""

import asyncio
import contextlib
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from dataclasses import replace

from connection import Connection
from ledger import Ledger, records_series, require, responses_series
from server import Server
from stock import Stock, by_index
from traffic import KEYS, OTHER, VERIFY, Request, Traffic, get, head_of

Visit = Callable[[], Coroutine[None, None, None]]


def entries_for(request: Request) -> Counter[str]:
    """What the server counts when it answers."""
    entries = Counter(records_series(request.route, r.verdict) for r in request.records.values())
    entries[responses_series(request.route, request.status)] += 1
    return entries


class Clients:
    def __init__(self, server: Server, stock: Stock, ledger: Ledger, rng: random.Random) -> None:
        self._server = server
        self._stock = stock
        self._ledger = ledger
        self._rng = rng
        self._traffic = Traffic(stock, rng)
        self._keys_lock = asyncio.Lock()
        self.table_keys = len(stock.signers)

    def mix(self, with_doubt: bool) -> dict[Visit, float]:
        """How often each kind comes. Without doubt, the ledger must match the server exactly."""
        doubtful: dict[Visit, float] = {self.abandons_queued_work: 16} if with_doubt else {}
        return doubtful | {
            self.asks_once: 10,
            self.keeps_alive: 5,
            self.pipelines: 1,
            self.sends_a_large_request: 0.3,
            self.awaits_continue: 3,
            self.sets_a_deadline: 2,
            self.adds_keys: 1,
            self.trickles: 2,
            self.reads_slowly: 0.5,
            self.breaks_the_protocol: 12,
            self.stalls_in_a_request: 2,
            self.stalls_in_an_answer: 0.5,
            self.idles: 1,
            self.vanishes_in_a_request: 12,
            self.closes_before_the_answer: 3,
            self.vanishes_in_an_answer: 1,
        }

    async def connect(self, narrow: bool = False) -> Connection:
        return await Connection.open(self._server.port, self._ledger, narrow)

    # Good clients.

    async def asks_once(self) -> None:
        connection = await self.connect()
        await connection.ask(self._traffic.small().with_header("Connection: close"))
        await connection.expect_end()

    async def keeps_alive(self) -> None:
        connection = await self.connect()
        for _ in range(self._rng.randint(2, 10)):
            await connection.ask(self._traffic.small())
        await connection.finish()

    async def stays_until(self, end: float) -> None:
        connection = await self.connect()
        while time.monotonic() < end:
            await connection.ask(self._traffic.small())
            await asyncio.sleep(0.2)
        await connection.finish()

    async def pipelines(self) -> None:
        """Sometimes deeper than the server reads ahead."""
        requests = [self._traffic.small() for _ in range(self._rng.randint(2, 30))]
        if self._rng.random() < 0.1:
            requests += [self._traffic.page() for _ in range(150)]
        connection = await self.connect()
        connection.send(b"".join(map(bytes, requests)))
        connection.shut()
        for request in requests:
            await connection.answer_to(request)
        await connection.expect_end()

    async def sends_a_large_request(self) -> None:
        requests = [self._traffic.large(), self._traffic.claims("?priority=low")]
        connection = await self.connect()
        connection.send(b"".join(map(bytes, requests)))
        for request in requests:
            await connection.answer_to(request)
        await connection.finish()

    async def begin_request(self) -> tuple[Connection, Request]:
        """Returns when the server has accepted the request's head, and waits for its body."""
        request = self._traffic.claims().with_header("Expect: 100-continue")
        connection = await self.connect()
        connection.send(request.head)
        status, _ = await connection.read_head()
        require(status == 100, f"Expect: 100-continue got {status}")
        return connection, request

    async def awaits_continue(self) -> None:
        connection, request = await self.begin_request()
        connection.send(request.body)
        await connection.answer_to(request)
        await connection.finish()

    async def sets_a_deadline(self) -> None:
        connection = await self.connect()
        await connection.ask(self._traffic.claims("?deadline_ms=1"))
        await connection.finish()

    async def adds_keys(self) -> None:
        """Uses the new index in the same pipeline, among appends that must add nothing."""
        signer = self._rng.choice(self._stock.signers)
        token = f"Authorization: Bearer {self._server.token}"
        spoiled = self._traffic.post(KEYS, json.dumps([signer["pubkey"], "00" * 48]), token)
        async with self._keys_lock:
            target = f"{KEYS}?first_index={self.table_keys}"
            append = self._traffic.post(target, json.dumps([signer["pubkey"]]), token)
            read = Request(head_of("GET", target, token), b"", KEYS)
            use = self._traffic.judge(VERIFY, [by_index(signer, self.table_keys)])
            connection = await self.connect()
            connection.send(bytes(spoiled) + bytes(append) * 2 + bytes(read) + bytes(use))
            await connection.answer_to(spoiled.refused(400, "bad_key"))
            for count in (1, 0):
                added = json.loads((await connection.answer_to(append)).body)
                expected = {"added": count, "first_index": self.table_keys, "with_proof": 0}
                require(added == expected, f"keys got {added}")
            stored = json.loads((await connection.answer_to(read)).body)["keys"]
            require(stored == [signer["pubkey"]], f"the table ends with {stored}")
            self.table_keys += 1
        await connection.answer_to(use)
        await connection.finish()

    async def trickles(self) -> None:
        request = self._traffic.claims()
        rest = bytes(request)
        connection = await self.connect()
        for _ in range(4):
            cut = self._rng.randrange(min(len(rest), 200))
            connection.send(rest[:cut])
            rest = rest[cut:]
            await asyncio.sleep(0.02)
        connection.send(rest)
        await connection.answer_to(request)
        await connection.finish()

    async def reads_slowly(self) -> None:
        request = self._traffic.long_winded()
        connection = await self.connect(narrow=True)
        connection.send(bytes(request))
        await asyncio.sleep(0.1)
        connection.widen()
        await connection.answer_to(request)
        await connection.finish()

    # Bad clients.

    async def breaks_the_protocol(self) -> None:
        """The request before the bad one is answered, and the one after it is not."""
        before, bad, after = self._traffic.small(), self._traffic.fatal(), self._traffic.page()
        connection = await self.connect()
        connection.send(bytes(before) + bytes(bad) + bytes(after))
        await connection.answer_to(before)
        await connection.answer_to(bad)
        await connection.expect_end()

    def _part_of_a_request(self) -> Request:
        request = self._traffic.claims()
        if self._rng.random() < 0.5:
            head = request.head[: self._rng.randrange(1, len(request.head))]
            return Request(head, b"", OTHER)
        return replace(request, body=request.body[: self._rng.randrange(len(request.body))])

    async def stalls_in_a_request(self) -> None:
        connection = await self.connect()
        await connection.ask(self._part_of_a_request().refused(408, "request_timeout"))
        await connection.expect_end()

    async def _begin_an_answer(self) -> tuple[Connection, int]:
        request = self._traffic.long_winded()
        connection = await self.connect(narrow=True)
        connection.send(bytes(request))
        status, headers = await connection.read_head()
        require(status == 200, f"a long request got {status}")
        self._ledger.certain += entries_for(request)
        return connection, int(headers["Content-Length"])

    async def stalls_in_an_answer(self) -> None:
        """The kernel may have taken the whole answer, so only a further request tells."""
        connection, length = await self._begin_an_answer()
        await asyncio.sleep(1.5 * self._server.timeout_s)
        connection.send(bytes(get("/healthz")))
        with contextlib.suppress(ConnectionError):
            rest = await connection.reader.read()
            require(len(rest) <= length, "a stalled reader was not dropped")
        connection.close()

    async def idles(self) -> None:
        connection = await self.connect()
        if self._rng.random() < 0.5:
            await connection.ask(self._traffic.small())
        await connection.expect_end()

    # Vanishing clients.

    async def vanishes_in_a_request(self) -> None:
        """After a close, the server refuses what it has. After a reset, it just drops that."""
        part = self._part_of_a_request().refused(400, "bad_framing")
        connection = await self.connect()
        connection.send(bytes(part))
        await asyncio.sleep(self._rng.choice([0, 0.01]))
        if self._rng.random() < 0.5:
            connection.reset()
        else:
            connection.close()
            self._ledger.certain += entries_for(part)

    def _leave_in_doubt(self, request: Request) -> None:
        self._ledger.possible += entries_for(request)
        self._ledger.possible[responses_series(request.route, 503)] += 1

    async def closes_before_the_answer(self) -> None:
        """The server cannot tell this from a client that waits, and so answers."""
        request = self._traffic.page() if self._rng.random() < 0.5 else self._traffic.mistaken()
        connection = await self.connect()
        connection.send(bytes(request))
        connection.close()
        self._ledger.certain += entries_for(request)

    async def abandons_queued_work(self) -> None:
        """Leaves requests that are being parsed, queued or judged, after a reset or a close."""
        kinds = [self._traffic.claims, self._traffic.pairs, self._traffic.large]
        requests = [kind() for kind in self._rng.choices(kinds, weights=[80, 20, 1], k=2)]
        connection = await self.connect()
        connection.send(b"".join(map(bytes, requests)))
        await connection.flush()
        await asyncio.sleep(self._rng.choice([0, 0.001, 0.005]))
        self._rng.choice([connection.reset, connection.reset, connection.close])()
        for request in requests:
            self._leave_in_doubt(request)

    async def vanishes_in_an_answer(self) -> None:
        connection, _ = await self._begin_an_answer()
        self._rng.choice([connection.reset, connection.close])()
