"""Curves."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import Any, Literal

from . import _curve_file, _native
from ._curve_file import Number, generator, halves, number, small_number
from ._elements import Pairing, Point
from ._groups import Group
from ._types import Buffer, Path, number_of


def curve_names() -> list[str]:
    """The built-in prime curves."""
    return _native.curve_names()


def eta_curve_names() -> list[str]:
    """The curves of characteristic 2 and 3, which are broken for security."""
    return _native.eta_curve_names()


class Curve:
    """A built-in curve, such as `bls12-381` or `bn254`.

    `G1`, `G2` and `GT` are its groups, whose elements have operators. `g1` and `g2` are the bytes
    of its affine generators.
    """

    def __init__(self, name: str) -> None:
        self._adopt(name, _native.find_curve(name), partial(Curve, name))

    def _adopt(self, name: str, native: _native.Curve, remake: Callable[[], "Curve"]) -> None:
        self.name = name
        self.g1, self.g2 = native.generators()
        self._native = native
        self._remake = remake
        self.G1: Group[Point] = Group(self, "G1", Point)
        self.G2: Group[Point] = Group(self, "G2", Point)
        self.GT: Group[Pairing] = Group(self, "GT", Pairing)

    @staticmethod
    def load(path: Path) -> "Curve":
        """Reads and verifies a curve file. A bad one raises `ValueError`."""
        return Curve.define(**_curve_file.read(path))

    @staticmethod
    def define(
        name: str,
        *,
        u: Number,
        b: Number,
        beta: Number,
        xi: Sequence[Number],
        twist: Literal["D", "M"],
        g1: Buffer | Sequence[Number],
        g2: Buffer | Sequence[Sequence[Number]],
        **others: Any,
    ) -> "Curve":
        """Verifies a BN curve, given the fields of its curve file. It is never freed.

        The generators may also be affine bytes. As in a file, `format`, `family`, `p`, `r` and
        `twist_b` are checked if they are given, and any others are ignored.
        """
        _curve_file.check_kind(others)
        u, b, beta = number(u, "u"), small_number(b, "b"), small_number(beta, "beta")
        real, imaginary = (small_number(part, "xi") for part in halves(xi, "xi"))
        g1, g2 = generator(g1, "g1", u), generator(g2, "g2", u)
        twist_number = number_of(twist, ("D", "M"), "twist")
        native = _native.define_curve(name, hex(u), b, beta, real, imaginary, twist_number, g1, g2)
        xi = real, imaginary
        remake = partial(Curve.define, name, u=u, b=b, beta=beta, xi=xi, twist=twist, g1=g1, g2=g2)
        curve = Curve.__new__(Curve)
        curve._adopt(name, native, remake)
        _curve_file.check_stated(others, curve.p, curve.r, b, beta, (real, imaginary), twist)
        return curve

    @cached_property
    def p(self) -> int:
        """The prime of the field. An eta curve raises `ValueError`."""
        return int.from_bytes(self._native.primes()[0], "big")

    @cached_property
    def r(self) -> int:
        """The order of the groups. An eta curve raises `ValueError`."""
        return int.from_bytes(self._native.primes()[1], "big")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return self._native.identity() == other._native.identity()

    def __hash__(self) -> int:
        return hash(self._native.identity())

    def __reduce__(self) -> tuple[Callable[[], "Curve"], tuple[()]]:
        return self._remake, ()

    def __repr__(self) -> str:
        return f"<Curve {self.name}>"


_built_in = cache(Curve)


def as_curve(curve: Curve | str) -> Curve:
    if not isinstance(curve, Curve | str):
        raise TypeError(f"curve must be a Curve or its name, not {type(curve).__name__}")
    return curve if isinstance(curve, Curve) else _built_in(curve)
