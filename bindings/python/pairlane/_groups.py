"""The operations of G1, G2 and GT, in batches."""

import operator
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, Literal, SupportsIndex, TypeAlias

from . import _native
from ._default import native_verifier
from ._elements import E
from ._types import Buffer, Encoded, RawResult, Terms, fixed_width
from ._verdict import Verdict, made_or_refused, only_made

if TYPE_CHECKING:
    from ._curve import Curve
    from ._verifier import Verifier

Scalars: TypeAlias = Iterable[SupportsIndex]


class Group(Generic[E]):
    """`curve.G1`, `curve.G2` or `curve.GT`. Its methods are the batches of its elements' operators.

    In GT, a sum is a product, a negative is an inverse and a multiple is a power. A scalar is any
    integer. Everything runs in VARIABLE TIME: a scalar must not be a secret, so do not sign or
    derive keys with it. An eta curve raises `ValueError`. `verifier` chooses the kernel and mode.
    """

    def __init__(self, curve: "Curve", name: Literal["G1", "G2", "GT"], kind: type[E]) -> None:
        self.curve = curve
        self.name = name
        self._kind = kind
        self._make = partial(_native.make_group, curve._native, ("G1", "G2", "GT").index(name) + 1)
        # Only `decode_batch` takes elements that have not been checked.
        self._native = self._make(True, False)

    @cached_property
    def generator(self) -> E:
        """In GT, the default pairing of the other two generators."""
        curve = self.curve
        if self.name != "GT":
            return self.decode(curve.g1 if self.name == "G1" else curve.g2)
        return self._elements(*native_verifier(None).pair(curve._native, [(curve.g1, curve.g2)]))[0]

    @cached_property
    def identity(self) -> E:
        """Infinity, or 1 in GT."""
        return self.sum([])

    def decode(self, element: Encoded) -> E:
        """Checks the length, range, curve and subgroup of an element, or raises `NotValidError`."""
        return only_made(self.decode_batch([element]))

    def decode_batch(
        self, elements: Iterable[Encoded], *, verifier: "Verifier | None" = None
    ) -> list[E | Verdict]:
        """Decodes many. A bad one gives its `Verdict`, which is false."""
        report = self._make(False, False).validate(native_verifier(verifier), elements)
        return made_or_refused(*report, partial(self._kind._adopt, self))

    def negate(self, elements: Iterable[E], *, verifier: "Verifier | None" = None) -> list[E]:
        """The negative of each element."""
        return self._elements(*self._native.negate(native_verifier(verifier), self._own(elements)))

    def multiply(
        self, elements: Iterable[E], scalars: Scalars, *, verifier: "Verifier | None" = None
    ) -> list[E]:
        """Each element times its scalar."""
        terms = self._terms(elements, scalars)
        return self._elements(*self._native.multiply(native_verifier(verifier), terms))

    def sum(self, elements: Iterable[E], *, verifier: "Verifier | None" = None) -> E:
        """The sum of the elements."""
        return self.sum_batch([elements], verifier=verifier)[0]

    def sum_batch(
        self, lists: Iterable[Iterable[E]], *, verifier: "Verifier | None" = None
    ) -> list[E]:
        """The sum of each list."""
        return self._elements(*self._native.add(native_verifier(verifier), map(self._own, lists)))

    def multi_scalar(
        self, elements: Iterable[E], scalars: Scalars, *, verifier: "Verifier | None" = None
    ) -> E:
        """The sum of the elements times their scalars."""
        return self.multi_scalar_batch([(elements, scalars)], verifier=verifier)[0]

    def multi_scalar_batch(
        self, lists: Iterable[tuple[Iterable[E], Scalars]], *, verifier: "Verifier | None" = None
    ) -> list[E]:
        """`multi_scalar` for each `(elements, scalars)`."""
        terms = (self._terms(elements, scalars) for elements, scalars in lists)
        return self._elements(*self._native.multi_scalar(native_verifier(verifier), terms))

    def hash_to_curve(
        self, messages: Iterable[Buffer], *, dst: Buffer | str, verifier: "Verifier | None" = None
    ) -> list[E]:
        """Hashes each message as RFC 9380 does.

        The suites are SHA-256 and SSWU in G1 and G2 of bls12-381, and drand's Keccak-256 and SVDW
        in G1 of bn254. Any other group raises `ValueError`.
        """
        tag = dst.encode() if isinstance(dst, str) else dst
        return self._elements(*self._native.hash(native_verifier(verifier), tag, messages))

    def map_to_curve(
        self, residues: Iterable[int | tuple[int, int]], *, verifier: "Verifier | None" = None
    ) -> list[E]:
        """Maps each field element as those suites do, and clears the cofactor. It is no hash.

        An element is below p, and is `(real, imaginary)` for G2. A bad one raises `NotValidError`.
        """
        size = len(self.curve.g1) // 2
        parts = (each if isinstance(each, tuple | list) else [each] for each in residues)
        encoded = (b"".join(fixed_width(part, size) for part in each) for each in parts)
        return self._elements(*self._native.map(native_verifier(verifier), encoded))

    def _own(self, elements: Iterable[E]) -> list[bytes]:
        encoded = []
        for element in elements:
            if not isinstance(element, self._kind) or element._group != self:
                raise TypeError(f"expected an element of {self}, not {element!r}")
            encoded.append(bytes(element))
        return encoded

    def _terms(self, elements: Iterable[E], scalars: Scalars) -> Terms:
        r, size = self.curve.r, len(self.curve.g1) // 2
        return self._own(elements), [fixed_width(operator.index(k) % r, size) for k in scalars]

    def _elements(self, results: list[RawResult], values: bytes) -> list[E]:
        made = made_or_refused(results, values, partial(self._kind._adopt, self))
        return [only_made([each]) for each in made]

    def _compress(self, element: E) -> bytes:
        report = self._make(True, True).validate(native_verifier(None), [element])
        return only_made(made_or_refused(*report, bytes))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        return self is other or (self.curve, self.name) == (other.curve, other.name)

    def __hash__(self) -> int:
        return hash((self.curve, self.name))

    def __reduce__(self) -> tuple[Callable[..., Any], tuple["Curve", str]]:
        return getattr, (self.curve, self.name)

    def __repr__(self) -> str:
        return f"{self.curve.name}'s {self.name}"
