"""Work on threads of the library's own."""

import math
import sys
import weakref
from collections.abc import Iterable
from functools import partial
from typing import Literal, TypeAlias

from . import _native
from ._curve import Curve, as_curve
from ._default import native_verifier
from ._elements import E, Pairing, pairings_of
from ._groups import Group, Scalars
from ._items import Items, gather
from ._key_table import KeyTable, native_table
from ._request import Request
from ._types import DEFAULT_SCHEME, Buffer, Encoded, Pairs, RawResult, Tag, not_used_up, number_of
from ._verdict import Verdict, Verdicts, verdict_of, verdicts_of
from ._verifier import Verifier

Priority: TypeAlias = Literal["low", "normal", "high"]


def _urgency(priority: Priority, deadline: float | None) -> tuple[int, int]:
    """The C API's priority, and its deadline in microseconds, where 0 is never."""
    deadline_us = 0 if deadline is None else math.ceil(min(max(deadline * 1e6, 1), sys.maxsize))
    return number_of(priority, ("normal", "high", "low"), "priority"), deadline_us


def _count(given: int | None, name: str) -> int:
    """To the C API, 0 is the default."""
    if given is not None and not 1 <= given <= sys.maxsize:
        raise ValueError(f"{name} must be positive, and fit in a word")
    return given or 0


def _all_verdicts(results: list[RawResult], _values: bytes) -> Verdicts:
    return verdicts_of(results)


def _only_verdict(results: list[RawResult], _values: bytes) -> Verdict:
    return verdict_of(results[0])


class Scheduler:
    """Worker threads that gather the requests of any number of threads or tasks into batches.

    The workers copy the verifier's settings. By default there is one for each CPU that the process
    may use, and each takes at most 1024 jobs at a time. `capacity` limits each priority's queue, in
    signatures, and is at least 16384 by default. A request that finds it full is unprocessed, for
    the reason `overloaded`: submit it again later, or drop it. A batch is admitted whole.

    The methods of `Verifier` that are repeated here copy their inputs and return at once. Jobs that
    have not ended `deadline` seconds later are unprocessed.
    """

    def __init__(
        self,
        verifier: Verifier | None = None,
        *,
        threads: int | None = None,
        max_batch: int | None = None,
        capacity: int | None = None,
    ) -> None:
        self._native = _native.make_scheduler(
            native_verifier(verifier),
            _count(threads, "threads"),
            _count(max_batch, "max_batch"),
            _count(capacity, "capacity"),
        )
        self._closed = False
        # This also runs at exit, so that no worker outlives the library's data.
        weakref.finalize(self, self._native.shut_down, True)

    def _open(self) -> _native.Scheduler:
        if self._closed:
            raise RuntimeError("the scheduler is closed")
        return self._native

    def verify(
        self,
        key: Encoded | int,
        message: Buffer,
        signature: Encoded,
        *,
        scheme: str = DEFAULT_SCHEME,
        dst: Tag = None,
        priority: Priority = "normal",
        deadline: float | None = None,
    ) -> Request[Verdict]:
        """Queues the work of `Verifier.verify`."""
        items = gather([(key, message, signature)], scheme, dst)
        request = self._open().submit_items(items, *_urgency(priority, deadline))
        return Request(self, request, _only_verdict)

    def verify_batch(
        self,
        items: Items,
        *,
        scheme: str = DEFAULT_SCHEME,
        dst: Tag = None,
        priority: Priority = "normal",
        deadline: float | None = None,
    ) -> Request[Verdicts]:
        """Queues the work of `Verifier.verify_batch`."""
        request = self._open().submit_items(
            gather(items, scheme, dst), *_urgency(priority, deadline)
        )
        return Request(self, request, _all_verdicts)

    def pair(
        self,
        curve: Curve | str,
        pairs: Pairs,
        *,
        priority: Priority = "normal",
        deadline: float | None = None,
    ) -> Request[list[Pairing]]:
        """Queues the work of `Verifier.pair`."""
        urgency = _urgency(priority, deadline)
        curve = as_curve(curve)
        request = self._open().submit_pairings(curve._native, pairs, *urgency)
        return Request(self, request, partial(pairings_of, curve.GT))

    def check_products(
        self,
        curve: Curve | str,
        products: Iterable[Pairs],
        *,
        priority: Priority = "normal",
        deadline: float | None = None,
    ) -> Request[Verdicts]:
        """Queues the work of `Verifier.check_products`."""
        urgency = _urgency(priority, deadline)
        products = map(not_used_up, products)
        request = self._open().submit_products(as_curve(curve)._native, products, *urgency)
        return Request(self, request, _all_verdicts)

    def multi_scalar(
        self,
        group: Group[E],
        elements: Iterable[E],
        scalars: Scalars,
        *,
        priority: Priority = "normal",
        deadline: float | None = None,
    ) -> Request[E]:
        """Queues the work of `Group.multi_scalar`, which runs in variable time.

        The workers share a long list. If it is unprocessed, its result raises `NotValidError`.
        """
        if not isinstance(group, Group):
            raise TypeError(f"group must be a Group, not {type(group).__name__}")
        terms, urgency = group._terms(elements, scalars), _urgency(priority, deadline)
        request = self._open().submit_multi_scalar(group._native, terms, *urgency)
        return Request(self, request, lambda *report: group._elements(*report)[0])

    def set_key_table(self, table: KeyTable | None) -> None:
        """Later requests use this table. Those that are already queued may use either."""
        self._open().set_key_table(native_table(table))

    def counters(self) -> dict[str, int]:
        """What the scheduler has done so far, by the names of the C API's `pairlane_counters`."""
        return self._native.counters()

    def close(self, *, discard: bool = False) -> None:
        """Runs the queued jobs, or reports them as unprocessed, and stops the workers."""
        self._closed = True
        self._native.shut_down(bool(discard))

    def __enter__(self) -> "Scheduler":
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_details: object) -> None:
        self.close(discard=error_type is not None)
