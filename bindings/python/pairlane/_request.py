"""Waiting for a scheduler, on a thread or in an event loop."""

import asyncio
import itertools
import math
import time
from collections.abc import Callable, Generator
from typing import Any, Generic, NoReturn, TypeVar

from . import _native
from ._types import RawResult

T = TypeVar("T")

# Python handles signals, such as Ctrl-C, only between waits.
_LONGEST_WAIT_SECONDS = 0.05


class _Waiters:
    """The tasks of one event loop that wait for requests. It lasts while there are any."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._doorbell = _native.Doorbell()
        self._tickets = itertools.count()
        self._futures: dict[int, asyncio.Future[None]] = {}
        loop.add_reader(self._doorbell.fileno(), self._wake)
        _waiters_of_loop[loop] = self

    def _wake(self) -> None:
        for ticket in self._doorbell.take():
            future = self._futures.get(ticket)
            if future is not None and not future.done():
                future.set_result(None)

    async def wait(self, request: _native.Request) -> None:
        ticket = next(self._tickets)
        self._futures[ticket] = self._loop.create_future()
        try:
            if request.watch(self._doorbell, ticket):
                await self._futures[ticket]
        finally:
            del self._futures[ticket]
            if not self._futures:
                self._loop.remove_reader(self._doorbell.fileno())
                del _waiters_of_loop[self._loop]


_waiters_of_loop: dict[asyncio.AbstractEventLoop, _Waiters] = {}


class Request(Generic[T]):
    """Work that a `Scheduler` has queued: `await` it, or call `result`.

    Asking for its truth raises `TypeError`, so a forgotten `await` cannot pass for a valid verdict.
    """

    def __init__(
        self,
        scheduler: object,
        native: _native.Request,
        finish: Callable[[list[RawResult], bytes], T],
    ) -> None:
        self._scheduler = scheduler  # Its workers stop when nothing refers to it.
        self._native = native
        self._finish = finish

    def done(self) -> bool:
        """Whether `result` would return at once."""
        return self._native.report(0) is not None

    def result(self, timeout: float | None = None) -> T:
        """Waits without the GIL. After `timeout` seconds it raises `TimeoutError`."""
        end = time.monotonic() + (math.inf if timeout is None else timeout)
        report = self._native.report(0)
        while report is None:
            seconds = min(end - time.monotonic(), _LONGEST_WAIT_SECONDS)
            if seconds <= 0:
                raise TimeoutError("the request has not finished")
            report = self._native.report(math.ceil(seconds * 1e6))
        return self._finish(*report)

    def cancel(self) -> None:
        """Drops the jobs that have not ended. They are reported as unprocessed."""
        self._native.cancel()

    async def _wait(self) -> T:
        loop = asyncio.get_running_loop()
        try:
            await (_waiters_of_loop.get(loop) or _Waiters(loop)).wait(self._native)
        except asyncio.CancelledError:
            self.cancel()
            raise
        return self.result()

    def __await__(self) -> Generator[Any, None, T]:
        return self._wait().__await__()

    def __bool__(self) -> NoReturn:
        raise TypeError("a request is no verdict: await it, or call .result()")
