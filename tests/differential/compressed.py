"""Compressed points of BLS12-381 that a verifier must refuse."""

import random

from oracle import COMPRESSED, G1_BYTES, G2_BYTES, SIGN, Calculator, P, R, U, infinity

# By the size of a point: the curve's cofactor, and the small primes that divide it.
COFACTORS = {
    G1_BYTES: (U - 1) ** 2 // 3,
    G2_BYTES: (U**8 - 4 * U**7 + 5 * U**6 - 4 * U**4 + 6 * U**3 - 4 * U**2 - 4 * U + 13) // 9,
}
SMALL_PRIMES = {
    G1_BYTES: [3, 11, 10177, 859267, 52437899],
    G2_BYTES: [13, 23, 2713, 11953, 262069],
}


class Spoiler:
    def __init__(self, blst: Calculator, rng: random.Random) -> None:
        self._blst = blst
        self._rng = rng
        self._torsion: dict[tuple[int, int], bytes] = {}

    def flipped(self, data: bytes) -> bytes:
        if not data:
            return b"\0"
        flipped = int.from_bytes(data, "big") ^ 1 << self._rng.randrange(8 * len(data))
        return flipped.to_bytes(len(data), "big")

    def wrong_flags(self, point: bytes) -> bytes:
        return bytes([point[0] ^ self._rng.randrange(1, 8) << 5]) + point[1:]

    def out_of_range(self, point: bytes) -> bytes:
        """Adds p to a part of x where that fits, so that the residue stays right."""
        start = self._rng.randrange(0, len(point), 48)
        width = 381 if start == 0 else 384
        flags, x = divmod(int.from_bytes(point[start : start + 48], "big"), 1 << width)
        x = x + P if x + P < 1 << width else self._rng.choice([P, (1 << width) - 1])
        return point[:start] + (flags << width | x).to_bytes(48, "big") + point[start + 48 :]

    def random_x(self, size: int) -> bytes:
        """Half are off the curve, and the others outside the subgroup."""
        x = b"".join(self._rng.randrange(P).to_bytes(48, "big") for _ in range(size // 48))
        return bytes([x[0] | COMPRESSED | self._rng.choice([0, SIGN])]) + x[1:]

    def anywhere_on_curve(self, size: int) -> bytes:
        while not (point := self._blst.add(self.random_x(size))):
            pass
        return point

    def small_order(self, size: int) -> bytes:
        """Favours the smallest order, which a check with random weights would miss most often."""
        prime = self._rng.choices(SMALL_PRIMES[size], weights=[6, 3, 1, 1, 1])[0]
        if (size, prime) not in self._torsion:
            self._torsion[size, prime] = self._point_of_order(size, prime)
        return self._blst.multiple(self._torsion[size, prime], self._rng.choice([1, 2, 4, 5, 7]))

    def small_order_added(self, point: bytes) -> bytes:
        return self._blst.add(point, self.small_order(len(point)))

    def _point_of_order(self, size: int, prime: int) -> bytes:
        rest = COFACTORS[size] * R
        while rest % prime == 0:
            rest //= prime
        while True:
            point = self._blst.multiple(self.anywhere_on_curve(size), rest)
            if point != infinity(size):
                assert self._blst.multiple(point, prime) == infinity(size)
                return point
