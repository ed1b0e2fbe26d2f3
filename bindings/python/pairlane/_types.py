"""Types that several modules share."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

if sys.version_info >= (3, 12):
    from collections.abc import Buffer as Buffer
elif TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
else:
    Buffer = bytes | bytearray | memoryview

Tag: TypeAlias = Buffer | str | None
Pairs: TypeAlias = Iterable[tuple[Buffer, Buffer]]
# The numbers of a verdict and its reason, and the position at fault.
RawResult: TypeAlias = tuple[int, int, int | None]

DEFAULT_SCHEME = "min-pk-pop"


def number_of(choice: str, choices: Sequence[str], name: str) -> int:
    """The C API numbers its choices from 0."""
    if choice not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {choice!r}")
    return choices.index(choice)
