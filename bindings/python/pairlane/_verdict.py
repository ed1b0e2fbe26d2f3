"""Verdicts, which are hard to mistake for success."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NoReturn, TypeAlias, TypeVar, cast, overload

from . import _native
from ._types import RawResult

Kind: TypeAlias = Literal["valid", "invalid", "malformed", "unprocessed"]
T = TypeVar("T")


def _refuse_plain_value(other: object) -> None:
    """`== False` and `== "invalid"` would never hold, and so would let every forgery in."""
    if isinstance(other, int | str):
        raise TypeError(f"a verdict never equals {other!r}: use its truth, .kind or .all_valid")


@dataclass(frozen=True, slots=True)
class Verdict:
    """What became of one input. It is true only if the input is valid.

    `unprocessed` means not judged, and says nothing against the sender. `reason` is a code that
    never changes, `position` says which of several keys, messages or pairs is at fault, and
    `description` is for people.
    """

    kind: Kind
    reason: str
    position: int | None = None
    description: str = field(default="", repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.kind == "valid"

    def __eq__(self, other: object) -> bool:
        _refuse_plain_value(other)
        if not isinstance(other, Verdict):
            return NotImplemented
        return (self.kind, self.reason, self.position) == (other.kind, other.reason, other.position)

    def __str__(self) -> str:
        place = "" if self.position is None else f" at position {self.position}"
        return self.kind if self else f"{self.kind}: {self.reason}{place}"


VALID = Verdict("valid", "valid")


class Verdicts(Sequence[Verdict]):
    """A verdict for each input of a batch, in order. Asking for its truth raises `TypeError`."""

    __slots__ = ("_verdicts",)

    def __init__(self, verdicts: Iterable[Verdict]) -> None:
        self._verdicts = tuple(verdicts)
        # An exception that asyncio.gather returns is true.
        if not all(isinstance(verdict, Verdict) for verdict in self._verdicts):
            raise TypeError("each element must be a Verdict")

    @property
    def all_valid(self) -> bool:
        """Whether there is a verdict and all are valid."""
        return len(self._verdicts) > 0 and all(self._verdicts)

    def __bool__(self) -> NoReturn:
        raise TypeError("a batch has a verdict for each item: use .all_valid, or look at each")

    def __len__(self) -> int:
        return len(self._verdicts)

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self._verdicts)

    @overload
    def __getitem__(self, index: int) -> Verdict: ...
    @overload
    def __getitem__(self, index: slice) -> "Verdicts": ...
    def __getitem__(self, index: int | slice) -> "Verdict | Verdicts":
        if isinstance(index, slice):
            return Verdicts(self._verdicts[index])
        return self._verdicts[index]

    def __eq__(self, other: object) -> bool:
        _refuse_plain_value(other)
        return isinstance(other, Verdicts) and self._verdicts == other._verdicts

    def __hash__(self) -> int:
        return hash(self._verdicts)

    def __repr__(self) -> str:
        return f"<Verdicts: {', '.join(map(str, self))}>"


class NotValidError(ValueError):
    """Something could not be made, because an input is not valid."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict)
        self.verdict = verdict


@lru_cache(maxsize=256)
def verdict_of(raw: RawResult) -> Verdict:
    kind, reason, position = raw
    return Verdict(
        cast(Kind, _native.verdict_name(kind)),
        _native.reason_name(reason),
        position,
        _native.reason_description(reason),
    )


def verdicts_of(results: list[RawResult]) -> Verdicts:
    return Verdicts(map(verdict_of, results))


def unless_refused(fault: RawResult | None, made: T) -> T:
    if fault is not None:
        raise NotValidError(verdict_of(fault))
    return made


def split(results: list[RawResult], values: bytes) -> Iterator[tuple[Verdict, bytes]]:
    size = len(values) // max(len(results), 1)
    return ((verdict_of(raw), values[i * size : (i + 1) * size]) for i, raw in enumerate(results))


def made_or_refused(
    results: list[RawResult], values: bytes, make: Callable[[bytes], T]
) -> list[T | Verdict]:
    return [make(value) if verdict else verdict for verdict, value in split(results, values)]


def only_made(outcomes: list[T | Verdict]) -> T:
    [outcome] = outcomes
    if isinstance(outcome, Verdict):
        raise NotValidError(outcome)
    return outcome
