"""Work on the calling thread."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, overload

from . import _native
from ._curve import Curve, as_curve
from ._elements import Pairing, Point, pairings_of
from ._items import Items, gather
from ._key_table import KeyTable, native_table
from ._precompiles import CallResult, Precompile
from ._types import DEFAULT_SCHEME, Buffer, Encoded, Pairs, Path, Tag, not_used_up, number_of
from ._verdict import Verdict, Verdicts, unless_refused, verdicts_of

_EACH, _TRUSTED_PAIRS, _EXACT_PAIRINGS, _ALLOW_UNSAFE = 1, 2, 4, 8


class Verifier:
    """Judges batches on the calling thread, without the GIL. Threads may share it.

    `each` gives every item its own pairing check, which is slower and gives the same verdicts.
    `trusted_pairs` skips the subgroup checks of `pair` and `check_products`, but never those of
    items. `exact_pairings` raises pairings to exactly (p^12 - 1)/r. `allow_unsafe` judges a Groth16
    proof by its equation alone, even on a key for which anyone can forge. A kernel or mode that
    cannot run here raises `ValueError`.
    """

    def __init__(
        self,
        *,
        key_table: KeyTable | None = None,
        kernel: str = "auto",
        mode: Literal["auto", "vertical", "horizontal", "rns"] = "auto",
        each: bool = False,
        trusted_pairs: bool = False,
        exact_pairings: bool = False,
        allow_unsafe: bool = False,
        coordinates: Literal["auto", "projective", "jacobian", "affine"] = "auto",
        multiplier: Literal["auto", "comb", "clmul"] = "auto",
    ) -> None:
        flags = {
            _EACH: each,
            _TRUSTED_PAIRS: trusted_pairs,
            _EXACT_PAIRINGS: exact_pairings,
            _ALLOW_UNSAFE: allow_unsafe,
        }
        # The text "false", from a file of settings, is true.
        if any(isinstance(wanted, str | bytes) for wanted in flags.values()):
            raise TypeError("a switch must be True or False, not text")
        self._native = _native.make_verifier(
            kernel,
            native_table(key_table),
            sum(flag for flag, wanted in flags.items() if wanted),
            number_of(mode, ("auto", "vertical", "horizontal", "rns"), "mode"),
            number_of(coordinates, ("auto", "projective", "jacobian", "affine"), "coordinates"),
            number_of(multiplier, ("auto", "comb", "clmul"), "multiplier"),
        )
        self._remake = partial(
            Verifier,
            key_table=key_table,
            kernel=kernel,
            mode=mode,
            each=each,
            trusted_pairs=trusted_pairs,
            exact_pairings=exact_pairings,
            allow_unsafe=allow_unsafe,
            coordinates=coordinates,
            multiplier=multiplier,
        )

    def __reduce__(self) -> tuple[Callable[[], "Verifier"], tuple[()]]:
        return self._remake, ()

    @property
    def kernel(self) -> str:
        """The instruction set in use."""
        return self._native.kernel()

    def verify(
        self,
        key: Encoded | int,
        message: Buffer,
        signature: Encoded,
        *,
        scheme: str = DEFAULT_SCHEME,
        dst: Tag = None,
    ) -> Verdict:
        """Judges one signature. The key may also be decoded, or an index into the key table."""
        return self.verify_batch([(key, message, signature)], scheme=scheme, dst=dst)[0]

    def verify_batch(
        self, items: Items, *, scheme: str = DEFAULT_SCHEME, dst: Tag = None
    ) -> Verdicts:
        """Judges each item as if it were alone, and gives bytes every check.

        An item is `(key, message, signature)` or an `Item`. `scheme` and `dst` are for the
        signatures that name none. The more items a call has, up to about a thousand, the less each
        costs.
        """
        return verdicts_of(self._native.verify(gather(items, scheme, dst)))

    @overload
    def pair(self, p: Point, q: Point, /) -> Pairing: ...
    @overload
    def pair(self, curve: Curve | str, pairs: Pairs) -> list[Pairing]: ...
    def pair(self, curve: Curve | str | Point, pairs: Pairs | Point) -> list[Pairing] | Pairing:
        """`pair(P, Q)` pairs two `Point`s, and `pair(curve, pairs)` each `(g1, g2)` of a batch.

        In a batch, points may also be bytes: affine, all zero for infinity, or compressed on
        bls12-381.
        """
        if not isinstance(curve, Point | Buffer) and not isinstance(pairs, Point):
            curve = as_curve(curve)
            return pairings_of(curve.GT, *self._native.pair(curve._native, pairs))
        p, q = curve, pairs
        if not (isinstance(p, Point) and isinstance(q, Point)):
            raise TypeError("pair(P, Q) takes Points, such as curve.G1.generator, and not bytes")
        if (p.group, q.group) != (p.group.curve.G1, p.group.curve.G2):
            raise TypeError(f"a pair is of one curve's G1 and G2, not of {p.group} and {q.group}")
        return self.pair(p.group.curve, [(p, q)])[0]

    def check_products(self, curve: Curve | str, products: Iterable[Pairs]) -> Verdicts:
        """A product is valid if its pairings multiply to 1, as those of an empty one do."""
        products = map(not_used_up, products)
        return verdicts_of(self._native.check_products(as_curve(curve)._native, products))

    def call_precompile(self, precompile: Precompile, input: Buffer) -> CallResult:
        """Runs one call, as `call_precompiles` does."""
        return self.call_precompiles([(precompile, input)])[0]

    def call_precompiles(self, calls: Iterable[tuple[Precompile, Buffer]]) -> list[CallResult]:
        """Runs each `(precompile, input)` as if it were alone. Bad input fails only its own call.

        Gas is for the caller to charge, beforehand.
        """
        results, outputs = _native.call_precompiles(self._native, calls)
        outcomes = zip(verdicts_of(results), outputs, strict=True)
        return [CallResult(verdict, output if verdict else None) for verdict, output in outcomes]

    def validate_keys(self, keys: Iterable[Encoded], *, scheme: str = DEFAULT_SCHEME) -> Verdicts:
        """Checks length, encoding, curve and subgroup. A key may not be infinity."""
        return verdicts_of(self._native.validate_keys(scheme, keys))

    def validate_signatures(
        self, signatures: Iterable[Encoded], *, scheme: str = DEFAULT_SCHEME
    ) -> Verdicts:
        """Checks length, encoding, curve and subgroup. A signature may be infinity."""
        return verdicts_of(self._native.validate_signatures(scheme, signatures))

    def aggregate_keys(self, keys: Iterable[Encoded], *, scheme: str = DEFAULT_SCHEME) -> bytes:
        """Sums the keys. A bad key, no keys, or a sum of infinity raises `NotValidError`."""
        return unless_refused(*self._native.aggregate_keys(scheme, keys))

    def aggregate_signatures(
        self, signatures: Iterable[Encoded], *, scheme: str = DEFAULT_SCHEME
    ) -> bytes:
        """Sums the signatures. A bad one raises `NotValidError`."""
        return unless_refused(*self._native.aggregate_signatures(scheme, signatures))

    def append_keys(
        self,
        path: Path,
        keys: Iterable[Encoded],
        *,
        proofs: Iterable[Encoded] | None = None,
        scheme: str = DEFAULT_SCHEME,
    ) -> int:
        """Appends all the keys or none to a table, which is made if there is none.

        Returns the index of the first. A bad key or proof of possession raises `NotValidError`.
        Without proofs, the caller vouches for possession before keys are in a `FastAggregate`.

        While this process uses a table from `path`, a file that is gone or replaced raises
        `ValueError`. To replace a table on purpose, open the new one first.
        """
        report = _native.append_keys(self._native, os.fsencode(path), scheme, keys, proofs)
        return unless_refused(*report)
