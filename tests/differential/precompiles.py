"""Calls of the precompiles of EIP-2537 and EIP-196: honest, and with each fault that they name."""

import itertools
import random
from collections.abc import Iterator

from affine import BLS12_381, BN254, Group, bls12_groups, call, word
from dealer import Family
from oracle import Calculator, P, R

PAIRING = "bls12-pairing"
MAPS = {1: "bls12-map-fp-to-g1", 2: "bls12-map-fp2-to-g2"}
CALLS_AT_ONCE = 4096  # Of schemes/precompiles/call.cpp.
# The exceptions of RFC 9380's map to G1: Z u^2 = -1 for Z = 11, and a u whose point the isogeny
# sends to infinity.
G1_EXCEPTIONS = [
    pow(-pow(11, -1, P), (P + 1) // 4, P),
    0x1377C0192D99508A317127ABF17C64205C7AAD448380027EFB47AE73EA231DBD6ECD3F2841B63D309C35BB8FD13E48F0,
]

Input = tuple[str, str, bytes]  # The intent, the kind and the bytes.
Pair = tuple[bytes, bytes]


def wrong_lengths(data: bytes) -> Iterator[Input]:
    """EIP-196 takes them all."""
    half = len(data) // 2
    for other in (b"", data[:1], data[:half], data[:-32], data[:-1], data[1:]):
        yield "spoiled", "shorter", other
    for other in (data + b"\0", b"\0" + data, data + data[:32], data + data[:half], data + data):
        yield "spoiled", "longer", other


def additions(group: Group, rng: random.Random) -> Iterator[Input]:
    for _ in range(50):
        yield "honest", "random", group.point() + group.point()
    special = [group.infinity, group.generator, *group.relatives(group.point())]
    for a, b in itertools.product(special, repeat=2):
        yield "honest", "equal, opposite or infinite", a + b
    for a in (outsider for _ in range(4) for outsider in group.outsiders()):
        for b in (a, group.negated(a), group.add(a, a), group.infinity, group.point()):
            yield "honest", "outside the subgroup", b"".join(rng.sample([a, b], 2))
    for kind, bad in group.spoiled_points():
        other = rng.choice([group.point(), group.point(), group.infinity, bad])
        yield "spoiled", kind, bad + other
        yield "spoiled", kind, other + bad
    yield from wrong_lengths(group.point() + group.point())


def multiples(group: Group, rng: random.Random) -> Iterator[Input]:
    def term(point: bytes) -> bytes:
        return point + rng.randbytes(32)

    for point in [group.infinity, group.generator, *(group.point() for _ in range(20))]:
        yield "honest", "random", term(point)
    for scalar in group.curve.edge_scalars():
        yield "honest", "edge scalar", group.point() + word(scalar)
    for kind, bad in group.spoiled_points():
        terms = [term(group.point()) for _ in range(0 if group.curve is BN254 else 2)]
        terms.insert(rng.randint(0, len(terms)), term(bad))
        yield "spoiled", kind, b"".join(terms)
        yield "spoiled", kind, bad + word(0)
    yield from wrong_lengths(term(group.point()))


def maps(degree: int, rng: random.Random) -> Iterator[Input]:
    def element() -> bytes:
        return BLS12_381.encode(*(rng.randrange(P) for _ in range(degree)))

    for _ in range(60):
        yield "honest", "random", element()
    # With a real part of zero, the imaginary part gives the sign.
    edges = [0, 1, 2, P // 2, P // 2 + 1, P - 2, P - 1]
    if degree == 1:
        edges += [*G1_EXCEPTIONS, *(P - u for u in G1_EXCEPTIONS)]
    for residues in itertools.product(edges, repeat=degree):
        yield "honest", "edge element", BLS12_381.encode(*residues)
    for data in (element(), bytes(64 * degree)):
        for kind, bad in BLS12_381.spoiled_residues(data):
            yield "spoiled", kind, bad
    yield from wrong_lengths(element())


class Pairings:
    def __init__(self, g1: Group, g2: Group, peer: Calculator, rng: random.Random) -> None:
        self._g1, self._g2 = g1, g2
        self._peer = peer
        self._rng = rng
        # Calls share these multiples in G2, as proofs share their key.
        self._key = [1, rng.randrange(1, R), rng.randrange(1, R)]

    def _pairs(self, count: int, error: int = 0) -> list[Pair]:
        """Their product is the generators' pairing to the power `error`."""
        rng, g1, g2 = self._rng, self._g1, self._g2
        left = [rng.randrange(R) for _ in range(count - 1)]
        right = [rng.choice([*self._key, rng.randrange(1, R)]) for _ in range(count)]
        rest = error - sum(a * b for a, b in zip(left, right, strict=False))
        left.append(rest * pow(right[-1], -1, R))
        return [
            (g1.multiple(g1.generator, a), g2.multiple(g2.generator, b))
            for a, b in zip(left, right, strict=True)
        ]

    def _family(self, intent: str, kind: str, *calls: list[Pair]) -> Family:
        inputs = (b"".join(p + q for p, q in self._rng.sample(one, len(one))) for one in calls)
        return Family(intent, kind, [call(self._peer, PAIRING, data) for data in inputs])

    def honest(self) -> Iterator[Family]:
        g1, g2 = self._g1, self._g2
        for count in [1, 2, 2, 3, 4, 4, 4, 5, 7, 8, 9, 17, 33]:
            yield self._family("honest", "product of 1", self._pairs(count))
            yield self._family("spoiled", "other product", self._pairs(count, error=1))
        p, q = g1.point(), g2.point()
        for pair in [(g1.infinity, q), (p, g2.infinity), (g1.infinity, g2.infinity)]:
            yield self._family("honest", "pair with infinity", [pair], [pair, *self._pairs(2)])
            yield self._family("spoiled", "other product", [pair, (p, q)])
        for opposite in [(g1.negated(p), q), (p, g2.negated(q))]:
            yield self._family("honest", "equal, opposite or infinite", [(p, q), opposite] * 2)
        yield self._family("large", "long list", self._pairs(257))

    def spoiled(self) -> Iterator[Family]:
        """Mostly the product would be 1, if the bad point were taken for what it resembles."""
        g1, g2, rng = self._g1, self._g2, self._rng
        for kind, bad in g1.spoiled_points():
            q = g2.point()
            calls = [(bad, g2.infinity)], [(bad, q), (g1.negated(bad), q)]
            yield self._family("spoiled", kind, *calls)
        for kind, bad in g2.spoiled_points():
            p = g1.point()
            calls = [(g1.infinity, bad)], [(p, bad), (g1.negated(p), bad)]
            yield self._family("spoiled", kind, *calls)
        for _ in range(6):
            (p, q), *rest = self._pairs(rng.randint(2, 4))
            for pair in [(g1.add(p, g1.small_order()), q), (p, g2.add(q, g2.small_order()))]:
                yield self._family("spoiled", "small order added", [pair, *rest])
        for intent, kind, data in wrong_lengths(g1.point() + g2.infinity):
            yield Family(intent, kind, [call(self._peer, PAIRING, data)])

    def cancelling(self) -> Iterator[Family]:
        g1, rng = self._g1, self._rng
        for ratios in [(1, -1), (1, -1), (1, 1, -2), (2, -1), (1, 2, -3)]:
            error = rng.randrange(1, R)
            calls = (self._pairs(rng.randint(1, 4), ratio * error) for ratio in ratios)
            yield self._family("cancelling", "products", *calls)
        for _ in range(3):
            small = g1.small_order()
            (p, q), rest = self._pairs(2)
            twins = ([(g1.add(p, shift), q), rest] for shift in (small, g1.negated(small)))
            yield self._family("cancelling", "points of small order", *twins)


def families(peer: Calculator, rng: random.Random) -> Iterator[Family]:
    g1, g2 = bls12_groups(peer, rng)
    groups = [g1, g2, Group(BN254, "bn254", BN254.encode(1, 2), peer, rng)]
    inputs = {
        **{group.addition: additions(group, rng) for group in groups},
        **{group.product: multiples(group, rng) for group in groups},
        **{name: maps(degree, rng) for degree, name in MAPS.items()},
    }
    for precompile, some in inputs.items():
        for intent, kind, data in some:
            yield Family(intent, kind, [call(peer, precompile, data)])

    pairings = Pairings(g1, g2, peer, rng)
    yield from itertools.chain(pairings.honest(), pairings.spoiled(), pairings.cancelling())
    many = [call(peer, g1.addition, g1.point() + g1.point()) for _ in range(CALLS_AT_ONCE + 1)]
    yield Family("large", "many calls", many)
