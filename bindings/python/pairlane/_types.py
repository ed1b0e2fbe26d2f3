"""Types that several modules share."""

import operator
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, SupportsBytes, SupportsIndex, TypeAlias, TypeVar

if sys.version_info >= (3, 12):
    from collections.abc import Buffer as Buffer
elif TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
else:
    Buffer = bytes | bytearray | memoryview

T = TypeVar("T")
Tag: TypeAlias = Buffer | str | None
Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
# Bytes, or a decoded key, signature or element.
Encoded: TypeAlias = Buffer | SupportsBytes
Pairs: TypeAlias = Iterable[tuple[Encoded, Encoded]]
# Elements, and a scalar for each.
Terms: TypeAlias = tuple[list[bytes], list[bytes]]
# The numbers of a verdict and its reason, and the position at fault.
RawResult: TypeAlias = tuple[int, int, int | None]
# Results, and their values in one string.
Report: TypeAlias = tuple[list[RawResult], bytes]

DEFAULT_SCHEME = "min-pk-pop"


def number_of(choice: str, choices: Sequence[str], name: str) -> int:
    """The C API numbers its choices from 0."""
    if choice not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {choice!r}")
    return choices.index(choice)


def fixed_width(number: SupportsIndex, size: int) -> bytes:
    """A number that does not fit becomes all ones: out of range too, so it gets a verdict."""
    number = operator.index(number)
    fits = number >= 0 and number.bit_length() <= 8 * size
    return number.to_bytes(size, "big") if fits else b"\xff" * size


def not_used_up(values: Iterable[T]) -> Iterable[T]:
    """For lists that can be valid when empty, as an iterator is the second time that it is read."""
    if not isinstance(values, Iterator):
        return values
    for first in values:
        return chain([first], values)
    raise ValueError("an iterator is empty, and may be used up: pass [] if nothing is meant")
