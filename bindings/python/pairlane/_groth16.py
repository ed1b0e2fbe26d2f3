"""Groth16 keys and proofs, and snarkjs's layout of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from ._items import Batch, Item
from ._types import Encoded, fixed_width

_SNARKJS_CURVES = {"bn128": "bn254", "bn254": "bn254", "bls12381": "bls12-381"}
_RESIDUE_BYTES = {"bn254": 32, "bls12-381": 48}
_INPUT_BYTES = 32
_PROOF_FIELDS = {"pi_a", "pi_b", "pi_c", "protocol", "curve"}


def _decimal(text: str | int) -> int:
    if not (str(text).isascii() and str(text).isdigit()):
        raise ValueError(f"expected a decimal number, not {text!r}")
    return int(text)


def _decimals(texts: Iterable[str]) -> list[int]:
    """Text would be read as its digits, and a mapping as its names."""
    if isinstance(texts, str | bytes | bytearray | Mapping):
        raise ValueError(f"expected a list of numbers, not {texts!r}")
    return [_decimal(text) for text in texts]


def _curve(name: str) -> str:
    if name not in _SNARKJS_CURVES:
        raise ValueError(f"groth16 is on bn128 or bls12381, not {name!r}")
    return _SNARKJS_CURVES[name]


def _require_groth16(file: Mapping[str, Any]) -> None:
    if file.get("protocol", "groth16") != "groth16":
        raise ValueError(f"protocol is {file['protocol']!r}, and only groth16 is verified")


def _affine(x: list[int], y: list[int], z: list[int], curve: str) -> bytes:
    """snarkjs writes (x, y, 1), or (0, 1, 0) for infinity."""
    size = _RESIDUE_BYTES[curve]
    zero = [0] * len(z)
    one = [1, *zero[1:]]
    if (x, y, z) == (zero, one, zero):
        return bytes(2 * len(z) * size)
    if z != one or x == y == zero:
        raise ValueError("a point must be (x, y, 1) on the curve, or (0, 1, 0)")
    return b"".join(fixed_width(residue, size) for residue in x + y)


def _g1(point: Sequence[str], curve: str) -> bytes:
    x, y, z = ([coordinate] for coordinate in _decimals(point))
    return _affine(x, y, z, curve)


def _g2(point: Sequence[tuple[str, str]], curve: str) -> bytes:
    x, y, z = ([real, imaginary] for real, imaginary in map(_decimals, point))
    return _affine(x, y, z, curve)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Groth16Key:
    """A verification key on `bn254` or `bls12-381`. Points are affine, as `pair` takes them."""

    curve: str
    alpha: Encoded
    beta: Encoded
    gamma: Encoded
    delta: Encoded
    ic: Sequence[Encoded]

    @staticmethod
    def from_snarkjs(key: Mapping[str, Any]) -> "Groth16Key":
        """Reads the parsed JSON of a `verification_key.json`.

        `protocol` and `nPublic`, if present, must agree. `vk_alphabeta_12` is not used. A
        missing field raises `KeyError`.
        """
        _require_groth16(key)
        curve = _curve(key["curve"])
        if "nPublic" in key and _decimal(key["nPublic"]) != len(key["IC"]) - 1:
            raise ValueError(f"nPublic must be one less than the {len(key['IC'])} points of IC")
        return Groth16Key(
            curve=curve,
            alpha=_g1(key["vk_alpha_1"], curve),
            beta=_g2(key["vk_beta_2"], curve),
            gamma=_g2(key["vk_gamma_2"], curve),
            delta=_g2(key["vk_delta_2"], curve),
            ic=[_g1(point, curve) for point in key["IC"]],
        )

    @property
    def forgeable(self) -> bool:
        """Whether two of beta, gamma and delta are equal or opposite, or all of IC is infinity.

        Anyone can then prove anything, so every proof is malformed, unless the verifier has
        `allow_unsafe`. False does not show that the setup was honest.
        """
        items = _native.Items()
        return items.is_forgeable(self._add_to(items))

    def _add_to(self, items: _native.Items) -> int:
        curve = _native.find_curve(self.curve)
        return items.add_groth16_key(curve, self.alpha, self.beta, self.gamma, self.delta, self.ic)


@dataclass(frozen=True, slots=True)
class Groth16Proof(Item):
    """A proof, with its key and public inputs. Points are affine, as `pair` takes them."""

    key: Groth16Key
    a: Encoded
    b: Encoded
    c: Encoded
    inputs: Sequence[int]

    @staticmethod
    def from_snarkjs(
        key: Groth16Key, proof: Mapping[str, Any], public: Iterable[str]
    ) -> "Groth16Proof":
        """Reads the parsed JSON of a `proof.json` and a `public.json`.

        The proof's `protocol` and `curve`, if present, must agree. Any field that a `proof.json`
        does not have raises `ValueError`, since it would pass for verified.
        """
        _require_groth16(proof)
        if "curve" in proof and _curve(proof["curve"]) != key.curve:
            raise ValueError(f"the proof's curve is {proof['curve']}, and its key's {key.curve}")
        if others := proof.keys() - _PROOF_FIELDS:
            raise ValueError(f"these fields of the proof would not be verified: {sorted(others)}")
        return Groth16Proof(
            key,
            _g1(proof["pi_a"], key.curve),
            _g2(proof["pi_b"], key.curve),
            _g1(proof["pi_c"], key.curve),
            _decimals(public),
        )

    def _add_to(self, batch: Batch) -> None:
        if not isinstance(self.key, Groth16Key):
            raise TypeError(f"key must be a Groth16Key, not {type(self.key).__name__}")
        if self.key not in batch.groth16_keys:
            batch.groth16_keys[self.key] = self.key._add_to(batch.native)
        inputs = b"".join(fixed_width(number, _INPUT_BYTES) for number in self.inputs)
        batch.native.add_groth16(batch.groth16_keys[self.key], self.a, self.b, self.c, inputs)
