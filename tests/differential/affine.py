"""The groups of the precompiles: their points as x and y, sound and spoiled, and their scalars."""

import json
import random
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from compressed import Spoiler
from dealer import CALL, Record
from oracle import Calculator, P, R

BN254_U = 4965661367192848881
POOL_POINTS = 1024


def word(number: int) -> bytes:
    return number.to_bytes(32, "big")


def call(peer: Calculator, precompile: str, data: bytes) -> Record:
    line = json.dumps({"precompile": precompile, "input": data.hex()})
    output = peer.ask(precompile, data)
    if not output:
        return Record(CALL, precompile, line, "malformed", "malformed")
    verdict = "invalid" if output == word(0) else "valid"
    return Record(CALL, precompile, line, f"0x{output.hex()}", verdict)


@dataclass(frozen=True)
class Curve:
    p: int
    r: int
    residue_bytes: int

    def encode(self, *residues: int) -> bytes:
        return b"".join(residue.to_bytes(self.residue_bytes, "big") for residue in residues)

    def decode(self, data: bytes) -> list[int]:
        size = self.residue_bytes
        return [int.from_bytes(data[at : at + size], "big") for at in range(0, len(data), size)]

    def cube_roots(self) -> list[int]:
        """Of 1, mod r. The endomorphism multiplies by one of them."""
        root = pow(7, (self.r - 1) // 3, self.r)
        assert root != 1
        return [root, root * root % self.r]

    def edge_scalars(self) -> list[int]:
        """At the ends of a word, of r, and of the halves a + b lambda of a split scalar."""
        r, top = self.r, 2**256
        halves = [0, 1, -1, 2**64 - 1, 2**64, 2**126, -(2**127 - 1)]
        split = [(a + b * root) % r for root in self.cube_roots() for a in halves for b in halves]
        powers = [2**bits - less for bits in (1, 2, 32, 127, 128, 129, 254, 255) for less in (0, 1)]
        near_r = [k + step for k in (r // 2, r, top // r * r) for step in (-1, 0, 1)]
        return sorted({*split, *powers, *near_r, top - 1, top // 3, top // 3 * 2})

    def spoiled_residues(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        """Spoils each residue in turn. All but the plain p keep its value, to a careless reader."""
        residues, bits = self.decode(data), self.p.bit_length()
        for place, residue in enumerate(residues):
            changes = [("at or above p", residue + self.p), ("at or above p", self.p)]
            for bit in sorted({bits, 383, 384, 447, 448, 8 * self.residue_bytes - 1}):
                if bit < 8 * self.residue_bytes:
                    changes.append(("padding" if bit >= 384 else "flag bit", residue | 1 << bit))
            for kind, changed in changes:
                yield kind, self.encode(*residues[:place], changed, *residues[place + 1 :])


BLS12_381 = Curve(P, R, 64)
BN254 = Curve(
    36 * BN254_U**4 + 36 * BN254_U**3 + 24 * BN254_U**2 + 6 * BN254_U + 1,
    36 * BN254_U**4 + 36 * BN254_U**3 + 18 * BN254_U**2 + 6 * BN254_U + 1,
    32,
)


class Group:
    def __init__(
        self, curve: Curve, name: str, generator: bytes, peer: Calculator, rng: random.Random
    ) -> None:
        self.curve = curve
        self.addition = f"{name}-add"
        self.product = f"{name}-mul" if curve is BN254 else f"{name}-msm"
        self.generator = generator
        self.infinity = bytes(len(generator))
        self._peer = peer
        self._rng = rng
        self._spoiler = Spoiler(peer, rng)
        self._pool = [self.multiple(generator, rng.randrange(curve.r)) for _ in range(POOL_POINTS)]

    def point(self) -> bytes:
        return self._rng.choice(self._pool)

    def add(self, a: bytes, b: bytes) -> bytes:
        return self._peer.ask(self.addition, a + b)

    def multiple(self, point: bytes, scalar: int) -> bytes:
        return self._peer.ask(self.product, point + word(scalar % self.curve.r))

    def _scaled(self, point: bytes, x_factor: int, y_factor: int) -> bytes:
        residues = self.curve.decode(point)
        factors = [x_factor] * (len(residues) // 2) + [y_factor] * (len(residues) // 2)
        products = (a * b % self.curve.p for a, b in zip(residues, factors, strict=True))
        return self.curve.encode(*products)

    def negated(self, point: bytes) -> bytes:
        return self._scaled(point, 1, -1)

    def relatives(self, point: bytes) -> list[bytes]:
        """The six points that share their x or their y with it, or with its negative."""
        same_y = [point, *(self.multiple(point, root) for root in self.curve.cube_roots())]
        return [*same_y, *map(self.negated, same_y)]

    def small_order(self) -> bytes:
        """Only BLS12-381 has such points."""
        return self._peer.ask("uncompress", self._spoiler.small_order(self._compressed_size()))

    def _compressed_size(self) -> int:
        return len(self.generator) // 128 * 48

    def outsiders(self) -> list[bytes]:
        """Points of the curve that lie outside the subgroup."""
        if self.curve is BN254:
            return []
        anywhere = self._spoiler.anywhere_on_curve(self._compressed_size())
        small = self.small_order()
        return [self._peer.ask("uncompress", anywhere), small, self.add(self.point(), small)]

    def spoiled_points(self) -> Iterator[tuple[str, bytes]]:
        point, half = self.point(), len(self.infinity) // 2
        yield from self.curve.spoiled_residues(point)
        for kind, spoiled in self.curve.spoiled_residues(self.infinity):
            yield f"infinity, {kind}", spoiled
        yield "off the curve", point[:-1] + bytes([point[-1] ^ 1])
        yield "off the curve", point[half:] + point[:half]
        yield "off the curve", point[:half] + bytes(half)
        yield "off the curve", bytes(half) + point[half:]
        yield "off the curve", self.infinity[:-1] + b"\1"
        # It has order r, and passes a subgroup test whose formulas do not use b.
        yield "on an isomorphic curve", self._scaled(point, 4, 8)
        for outsider in self.outsiders():
            yield "outside the subgroup", outsider


def bls12_groups(peer: Calculator, rng: random.Random) -> list[Group]:
    groups = []
    for name, suite in [("bls12-g1", "min-pk-pop"), ("bls12-g2", "min-sig-pop")]:
        with closing(Calculator(suite)) as signer:
            generator = peer.ask("uncompress", signer.key(1))
        groups.append(Group(BLS12_381, name, generator, peer, rng))
    return groups
