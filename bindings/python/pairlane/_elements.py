"""Points and the values of pairings, with their operators. All of it runs in variable time."""

from typing import TYPE_CHECKING, Any, Literal, NoReturn, SupportsIndex, TypeVar

from ._types import RawResult
from ._verdict import VALID, NotValidError, Verdict, split

if TYPE_CHECKING:
    from ._groups import Group

E = TypeVar("E", bound="Element")


class Element:
    """An element of a `Group`, which has passed every check. It is immutable and picklable."""

    __slots__ = ("_group", "_value")
    _group: "Group[Any]"
    _value: bytes

    def __init__(self, *_arguments: NoReturn) -> None:
        raise TypeError("elements come from a group, such as curve.G1.decode(point)")

    @classmethod
    def _adopt(cls: type[E], group: "Group[E]", value: bytes) -> E:
        element = object.__new__(cls)
        element._group, element._value = group, value
        return element

    @property
    def group(self: E) -> "Group[E]":
        """The group that it is in."""
        return self._group

    def __bytes__(self) -> bytes:
        return self._value

    def __hash__(self) -> int:
        return hash(bytes(self))

    def _times(self: E, scalar: SupportsIndex) -> E:
        return self.group.multiply([self], [scalar])[0]


class Point(Element):
    """A point of G1 or G2, with `+`, `-`, and `*` by any integer. `bytes()` is its affine form.

    Multiplying takes VARIABLE TIME, so the integer must not be a secret.
    """

    __slots__ = ()

    def compressed(self) -> bytes:
        """ZCash's compressed form, which only bls12-381 has."""
        return self.group._compress(self)

    def __add__(self, other: "Point") -> "Point":
        return self.group.sum([self, other]) if isinstance(other, Point) else NotImplemented

    def __radd__(self, other: Literal[0]) -> "Point":
        """The built-in `sum` starts from 0."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __neg__(self) -> "Point":
        return self.group.negate([self])[0]

    def __sub__(self, other: "Point") -> "Point":
        return self + -other if isinstance(other, Point) else NotImplemented

    def __mul__(self, scalar: SupportsIndex) -> "Point":
        return self._times(scalar) if isinstance(scalar, SupportsIndex) else NotImplemented

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return NotImplemented
        return self._group == other._group and self._value == other._value

    __hash__ = Element.__hash__

    def __repr__(self) -> str:
        return f"<Point of {self._group} {self._value[:8].hex()}...>"


class Pairing(Element):
    """What came of a pair of points: an element of GT, with `*`, `/`, and `**` by any integer.

    A refused pair is false and has no value, so two cannot seem equal. A power takes VARIABLE TIME,
    so the exponent must not be a secret.
    """

    __slots__ = ("_verdict",)
    _verdict: Verdict

    @classmethod
    def _adopt(cls, group: "Group[Pairing]", value: bytes, verdict: Verdict = VALID) -> "Pairing":
        pairing = super()._adopt(group, value)
        pairing._verdict = verdict
        return pairing

    @property
    def verdict(self) -> Verdict:
        """Valid, or why the pair was refused."""
        return self._verdict

    @property
    def value(self) -> bytes:
        """The pairing. Raises `NotValidError` if the pair was refused."""
        if not self._verdict:
            raise NotValidError(self._verdict)
        return self._value

    def __bytes__(self) -> bytes:
        return self.value

    def __mul__(self, other: "Pairing") -> "Pairing":
        return self.group.sum([self, other]) if isinstance(other, Pairing) else NotImplemented

    def __truediv__(self, other: "Pairing") -> "Pairing":
        return (
            self * other.group.negate([other])[0] if isinstance(other, Pairing) else NotImplemented
        )

    def __pow__(self, exponent: SupportsIndex) -> "Pairing":
        return self._times(exponent) if isinstance(exponent, SupportsIndex) else NotImplemented

    def __bool__(self) -> bool:
        return bool(self._verdict)

    def __eq__(self, other: object) -> bool:
        return self.value == other.value if isinstance(other, Pairing) else NotImplemented

    __hash__ = Element.__hash__

    def __repr__(self) -> str:
        return f"<Pairing {self._value[:8].hex()}...>" if self else f"<Pairing {self._verdict}>"


class _Pairings(list[Pairing]):
    def __bool__(self) -> NoReturn:
        raise TypeError("pairings are no verdict: compare them, or use check_products")


def pairings_of(gt: "Group[Pairing]", results: list[RawResult], values: bytes) -> list[Pairing]:
    return _Pairings(
        Pairing._adopt(gt, value, verdict) for verdict, value in split(results, values)
    )
