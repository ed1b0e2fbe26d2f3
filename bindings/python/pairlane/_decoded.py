"""Keys and signatures that have passed their checks."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from . import _native
from ._default import native_verifier
from ._types import DEFAULT_SCHEME, Buffer
from ._verdict import Verdict, made_or_refused, only_made, unless_refused

if TYPE_CHECKING:
    from ._verifier import Verifier

D = TypeVar("D", bound="Decoded")


def scheme_of_key_size(size: int) -> str:
    """One scheme stands for all that have their keys in the same group."""
    return "min-pk-pop" if size == 48 else "min-sig-pop"


class Decoded:
    """What `PublicKey` and `Signature` share. They are immutable, hashable and picklable.

    Calling the class checks the length, encoding, curve and subgroup of a compressed or
    uncompressed point, and raises `NotValidError` for a bad one. Items take the value in place of
    bytes, and do not check it again. `bytes()` gives its compressed form. The scheme says only
    which group it is in.
    """

    # The extension reads `_opaque`, which holds the C API's value.
    __slots__ = ("_opaque", "_scheme")
    _opaque: bytes
    _scheme: str
    _IS_KEY: ClassVar[bool]

    def __new__(cls: type[D], point: Buffer, *, scheme: str = DEFAULT_SCHEME) -> D:
        return only_made(cls.decode_batch([point], scheme=scheme))

    @classmethod
    def _adopt(cls: type[D], scheme: str, opaque: bytes) -> D:
        value = object.__new__(cls)
        value._scheme, value._opaque = scheme, opaque
        return value

    @classmethod
    def _read(
        cls: type[D],
        points: Iterable[Buffer],
        scheme: str,
        verifier: "Verifier | None",
        trusted: bool,
    ) -> list[D | Verdict]:
        scheme = scheme_of_key_size(_native.key_size(scheme))
        report = _native.decode(native_verifier(verifier), scheme, cls._IS_KEY, trusted, points)
        return made_or_refused(*report, partial(cls._adopt, scheme))

    @classmethod
    def decode_batch(
        cls: type[D],
        points: Iterable[Buffer],
        *,
        scheme: str = DEFAULT_SCHEME,
        verifier: "Verifier | None" = None,
    ) -> list[D | Verdict]:
        """Decodes many, at less cost for each. A bad one gives its `Verdict`, which is false."""
        return cls._read(points, scheme, verifier, trusted=False)

    @classmethod
    def restore_trusted(cls: type[D], point: Buffer, *, scheme: str = DEFAULT_SCHEME) -> D:
        """Decodes WITHOUT the subgroup check a point that you decoded before, and kept in a store.

        Whoever can write that store can forge. Uncompressed points are the quick ones.
        """
        return only_made(cls.restore_trusted_batch([point], scheme=scheme))

    @classmethod
    def restore_trusted_batch(
        cls: type[D],
        points: Iterable[Buffer],
        *,
        scheme: str = DEFAULT_SCHEME,
        verifier: "Verifier | None" = None,
    ) -> list[D | Verdict]:
        """`restore_trusted` for many, with the results of `decode_batch`."""
        return cls._read(points, scheme, verifier, trusted=True)

    @classmethod
    def aggregate(
        cls: type[D],
        values: Iterable[D],
        *,
        scheme: str = DEFAULT_SCHEME,
        verifier: "Verifier | None" = None,
    ) -> D:
        """The sum. No keys, or keys that sum to infinity, raise `NotValidError`."""
        scheme = scheme_of_key_size(_native.key_size(scheme))
        report = _native.aggregate(native_verifier(verifier), scheme, cls._IS_KEY, values)
        return cls._adopt(scheme, unless_refused(*report))

    def uncompressed(self) -> bytes:
        """The encoding for a store, since it is quick to restore."""
        return _native.encode(self._scheme, self._IS_KEY, self, False)

    def __bytes__(self) -> bytes:
        return _native.encode(self._scheme, self._IS_KEY, self, True)

    def __add__(self: D, other: D) -> D:
        if not isinstance(other, Decoded) or other._IS_KEY != self._IS_KEY:
            return NotImplemented
        return self.aggregate([self, other], scheme=self._scheme)

    def __eq__(self, other: object) -> bool:
        return self._opaque == other._opaque if isinstance(other, Decoded) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._opaque)

    def __reduce__(self: D) -> tuple[Callable[[bytes], D], tuple[bytes]]:
        # Whoever can write a pickle can already run code.
        return partial(self.restore_trusted, scheme=self._scheme), (self.uncompressed(),)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {bytes(self).hex()}>"


class PublicKey(Decoded):
    """A key that has passed every check, and is not infinity. See `Decoded`."""

    __slots__ = ()
    _IS_KEY = True


class Signature(Decoded):
    """A signature that has passed every check. See `Decoded`."""

    __slots__ = ()
    _IS_KEY = False


class RunningSum(Generic[D]):
    """Sums values that arrive one at a time: `RunningSum(Signature)`, and then `+=`.

    `+=` also takes another sum of the same kind.
    """

    def __init__(self, kind: type[D], *, scheme: str = DEFAULT_SCHEME) -> None:
        if not (isinstance(kind, type) and issubclass(kind, PublicKey | Signature)):
            raise TypeError(f"kind must be the class PublicKey or Signature, not {kind!r}")
        self._kind: type[D] = kind
        self._scheme = scheme_of_key_size(_native.key_size(scheme))
        self._native = _native.RunningSum(self._scheme, kind._IS_KEY)

    def __iadd__(self, addend: "D | RunningSum[D]") -> "RunningSum[D]":
        kind = addend._kind if isinstance(addend, RunningSum) else type(addend)
        if not issubclass(kind, self._kind) or addend._scheme != self._scheme:
            raise TypeError(f"the addend must be a {self._kind.__name__} of the sum's group")
        if isinstance(addend, RunningSum):
            self._native.merge(addend._native)
        else:
            self._native.add(addend)
        return self

    def __copy__(self) -> "RunningSum[D]":
        return RunningSum(self._kind, scheme=self._scheme).__iadd__(self)

    def value(self) -> D:
        """The sum so far, as `aggregate` would give it."""
        return self._kind._adopt(self._scheme, unless_refused(*self._native.value()))
