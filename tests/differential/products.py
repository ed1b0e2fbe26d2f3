"""Multi-scalar products, as calls of EIP-2537. precompiles.py has the faults of their encoding."""

import itertools
import random
from collections.abc import Callable, Iterator

from affine import Group, bls12_groups, call, word
from dealer import Family, Record
from oracle import Calculator, R

# The method changes between each of these lengths and the next.
THRESHOLDS = [
    *(1, 2, 4, 8),  # A term in every lane.
    *(6, 12, 15, 24, 48),  # Buckets take over, by the lanes: engine/batch/chunked_backend.cpp.
    127,  # The screen tests the subgroup: groups/membership.h.
]
POINTS_PER_SCREEN = 4096
# Of engine/batch/buckets.cpp. So many terms of G2 do not fit into a record.
LISTS_PER_ROUND, TERMS_PER_ROUND = 128, 2**17

Term = tuple[bytes, int]


class Products:
    def __init__(self, group: Group, peer: Calculator, rng: random.Random) -> None:
        self._group = group
        self._peer = peer
        self._rng = rng
        self._edge_scalars = group.curve.edge_scalars()

    def _call(self, terms: list[Term]) -> Record:
        data = b"".join(point + word(scalar) for point, scalar in terms)
        return call(self._peer, self._group.product, data)

    def _points(self) -> dict[str, Callable[[], bytes]]:
        group, rng = self._group, self._rng
        one = group.point()
        relatives = group.relatives(one)
        return {
            "random points": group.point,
            "equal points": lambda: one,
            "opposite points": lambda: rng.choice([one, group.negated(one)]),
            "images of a point": lambda: rng.choice(relatives),
            "some at infinity": lambda: rng.choice([group.infinity, group.point()]),
            "all at infinity": lambda: group.infinity,
        }

    def _scalars(self) -> dict[str, Callable[[], int]]:
        rng = self._rng
        one, bits = rng.randrange(R), rng.randint(1, 128)
        return {
            "random scalars": lambda: rng.getrandbits(256),
            "equal scalars": lambda: one,
            "short scalars": lambda: rng.getrandbits(bits),
            "mostly zeros": lambda: rng.choice([0, 0, R, rng.randrange(R)]),
            "edge scalars": lambda: rng.choice(self._edge_scalars),
        }

    def _random_terms(self, length: int, bits: int = 256) -> list[Term]:
        return [(self._group.point(), self._rng.getrandbits(bits)) for _ in range(length)]

    def _summing_to_infinity(self, length: int) -> list[Term]:
        terms = self._random_terms(length // 2)
        terms += [
            self._rng.choice([(self._group.negated(point), scalar), (point, -scalar % R)])
            for point, scalar in terms
        ]
        return self._rng.sample(terms, len(terms))

    def honest(self) -> Iterator[Family]:
        for length in sorted({*THRESHOLDS, *(n + 1 for n in THRESHOLDS), 300}):
            yield Family("honest", "at a threshold", [self._call(self._random_terms(length))])
        for length in (3, 52):
            themes = itertools.product(self._points().items(), self._scalars().items())
            for (points, point), (scalars, scalar) in themes:
                terms = [(point(), scalar()) for _ in range(length)]
                yield Family("honest", f"{points}, {scalars}", [self._call(terms)])
        for length in (2, 14, 50, 130):
            terms = self._summing_to_infinity(length)
            yield Family("honest", "sum at infinity", [self._call(terms)])

    def outside_the_subgroup(self) -> Iterator[Family]:
        """Long enough for the screen, and with errors that leave the sum itself in the subgroup."""
        group, rng = self._group, self._rng
        for name, scalar in [("zero", 0), ("a scalar", rng.randrange(R))]:
            error = group.small_order()
            one, other = (
                (group.add(group.point(), shift), scalar) for shift in (error, group.negated(error))
            )
            terms = [*self._random_terms(127, bits=16), one]
            yield Family("spoiled", f"an outsider times {name}", [self._call(terms)])
            both = self._call(rng.sample([*terms, other], 129))
            yield Family("cancelling", "two outsiders in a call", [both])
            yield Family(
                "cancelling", "outsiders in two calls", [self._call(terms), self._call([other])]
            )

    def large(self) -> Iterator[Family]:
        for length in (1000, POINTS_PER_SCREEN, POINTS_PER_SCREEN + 1):
            yield Family("large", "long list", [self._call(self._random_terms(length))])
        outsider = self._group.add(self._group.point(), self._group.small_order())
        terms = [*self._random_terms(POINTS_PER_SCREEN, bits=8), (outsider, 0)]
        yield Family("large", "outsider in the second screen", [self._call(terms)])
        lists = [self._random_terms(16, bits=24) for _ in range(LISTS_PER_ROUND + 1)]
        yield Family("large", "two rounds of lists", [self._call(terms) for terms in lists])

    def longest(self) -> Iterator[Family]:
        """Short scalars keep them quick."""
        for length in (TERMS_PER_ROUND, TERMS_PER_ROUND + 1):
            terms = self._random_terms(length, bits=32)
            yield Family("large", "one or two rounds of terms", [self._call(terms)])


def families(peer: Calculator, rng: random.Random) -> Iterator[Family]:
    g1, g2 = (Products(group, peer, rng) for group in bls12_groups(peer, rng))
    for products in (g1, g2):
        yield from products.honest()
        yield from products.outside_the_subgroup()
        yield from products.large()
    yield from g1.longest()
