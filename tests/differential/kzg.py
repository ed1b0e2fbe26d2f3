"""Blobs, cells, columns and openings from c-kzg: honest, spoiled, and with errors that cancel.

A spoiled record has, where that is possible, the proof with which its equation would hold.
"""

import hashlib
import itertools
import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from affine import word
from compressed import Spoiler
from dealer import CALL, VERIFY, Family, Record
from oracle import G1_BYTES, Calculator, R, infinity, negated

BLOB_ELEMENTS, CELL_BYTES, CELLS = 4096, 2048, 128
ROOT_OF_UNITY = pow(7, (R - 1) // BLOB_ELEMENTS, R)
# Where a blob holds its polynomial's values: the powers of that root, in bit-reversed order.
DOMAIN = [pow(ROOT_OF_UNITY, int(f"{i:012b}"[::-1], 2), R) for i in range(BLOB_ELEMENTS)]
VERDICTS = {b"\1": "valid", b"\0": "invalid", b"": "malformed"}


@dataclass(frozen=True)
class Claim:
    """That the committed polynomial has these values: a blob, a cell, or one at any point."""

    values: bytes
    commitment: bytes
    proof: bytes
    place: int = 0  # A cell's index, or an opening's z.


def challenge(blob: bytes, commitment: bytes) -> int:
    """The specification's compute_challenge."""
    data = b"FSBLOBVERIFY_V1_" + BLOB_ELEMENTS.to_bytes(16, "big") + blob + commitment
    return int.from_bytes(hashlib.sha256(data).digest(), "big") % R


def changed(values: bytes, place: int, change: Callable[[int], int]) -> bytes:
    start, end = 32 * place, 32 * place + 32
    return values[:start] + word(change(int.from_bytes(values[start:end], "big"))) + values[end:]


def raised(claim: Claim, step: int) -> Claim:
    """With the values of the polynomial plus a constant."""
    values = claim.values
    elements = (int.from_bytes(values[at : at + 32], "big") for at in range(0, len(values), 32))
    return replace(claim, values=b"".join(word((element + step) % R) for element in elements))


class Judge:
    """Spells claims as records, and asks c-kzg for its verdict."""

    def __init__(self, peer: Calculator) -> None:
        self._peer = peer

    def _record(self, scheme: str, subject: str, fields: object, *operands: bytes) -> Record:
        verdict = VERDICTS[self._peer.ask(scheme, *operands)]
        return Record(VERIFY, subject, json.dumps(fields, default=bytes.hex), verdict, verdict)

    def blob(self, claim: Claim) -> Record:
        fields = {"blob": claim.values, "commitment": claim.commitment, "proof": claim.proof}
        return self._record("kzg-blob", "blob", {"scheme": "kzg-blob", **fields}, *fields.values())

    def opening(self, claim: Claim) -> Record:
        z, y = word(claim.place), claim.values
        fields = {"commitment": claim.commitment, "z": z, "y": y, "proof": claim.proof}
        return self._record("kzg", "opening", {"scheme": "kzg", **fields}, *fields.values())

    def cells(self, *claims: Claim) -> Record:
        """Cells of one index are spelled as a data column sidecar."""
        commitments, indices = [c.commitment for c in claims], [c.place for c in claims]
        cells, proofs = [c.values for c in claims], [c.proof for c in claims]
        fields: dict[str, object] = {"scheme": "kzg-cells"}
        is_column = len(claims) > 1 and len(set(indices)) == 1
        if is_column:
            fields |= {"index": str(indices[0]), "column": cells}
            fields |= {"kzg_commitments": commitments, "kzg_proofs": proofs}
        else:
            fields |= {"cell_indices": indices, "cells": cells}
            fields |= {"commitments": commitments, "proofs": proofs}
        lists = [commitments, [index.to_bytes(8, "big") for index in indices], cells, proofs]
        subject = "column" if is_column else "cells"
        return self._record("kzg-cells", subject, fields, *map(b"".join, lists))

    def evaluation(self, claim: Claim, change: Callable[[bytes], bytes] = bytes) -> Record:
        """The precompile, which adds to c-kzg's check only those of the length and the hash."""
        versioned_hash = b"\1" + hashlib.sha256(claim.commitment).digest()[1:]
        data = versioned_hash + word(claim.place) + claim.values + claim.commitment + claim.proof
        verdict = self.opening(claim).verdict if change(data) == data else "malformed"
        line = json.dumps({"precompile": "point-evaluation", "input": change(data).hex()})
        answer = f"0x{(word(BLOB_ELEMENTS) + word(R)).hex()}" if verdict == "valid" else verdict
        return Record(CALL, "point-evaluation", line, answer, verdict)


class Block:
    def __init__(self, peer: Calculator, rng: random.Random) -> None:
        self._peer = peer
        self._rng = rng
        self._judge = Judge(peer)
        self._spoiler = Spoiler(peer, rng)
        self._generator = peer.key(1)
        polynomials = self._polynomials()
        self._kinds = list(polynomials)
        self._blobs = [self._proved(b"".join(map(word, one))) for one in polynomials.values()]
        self._cells = [self._extended(blob) for blob in self._blobs]

    def _polynomials(self) -> dict[str, list[int]]:
        """The first three are random."""
        rng = self._rng
        edges = [0, 1, R - 1, R - 2**32, R // 2, 2**254, 2**208 - 1, 2**64]
        return {
            **{f"random {n}": [rng.randrange(R) for _ in DOMAIN] for n in (1, 2, 3)},
            "edge elements": rng.choices(edges, k=BLOB_ELEMENTS),
            "zero": [0] * BLOB_ELEMENTS,
            "constant": [R - 1] * BLOB_ELEMENTS,
            "one element": [0] * (BLOB_ELEMENTS - 1) + [1],
            "linear": DOMAIN,  # Its proof is the generator, and those of its cells are infinity.
            "degree 64": [pow(x, 64, R) for x in DOMAIN],  # Its cells all have the same proof.
        }

    # Ingredients.

    def _opened(self, blob: Claim, z: int) -> Claim:
        answer = self._peer.ask("open", blob.values, word(z))
        return Claim(answer[G1_BYTES:], blob.commitment, answer[:G1_BYTES], z)

    def _reproved(self, honest: Claim, spoiled: Claim) -> Claim:
        """The honest blob's proof, at the challenge of the spoiled one."""
        z = challenge(spoiled.values, spoiled.commitment)
        return replace(spoiled, proof=self._opened(honest, z).proof)

    def _proved(self, values: bytes) -> Claim:
        blob = Claim(values, self._peer.ask("commit", values), b"")
        return self._reproved(blob, blob)

    def _extended(self, blob: Claim) -> list[Claim]:
        answer, size = self._peer.ask("cells", blob.values), CELL_BYTES + G1_BYTES
        both = [answer[index * size :][:size] for index in range(CELLS)]
        return [
            Claim(cell[:CELL_BYTES], blob.commitment, cell[CELL_BYTES:], index)
            for index, cell in enumerate(both)
        ]

    def _column(self, index: int) -> list[Claim]:
        return [cells[index] for cells in self._cells]

    def _any_cells(self, count: int) -> list[Claim]:
        return [self._rng.choice(self._rng.choice(self._cells)) for _ in range(count)]

    def _among_good(self, *cells: Claim) -> Record:
        column = self._column(cells[0].place % CELLS)
        others = self._rng.choice([[], self._any_cells(3), self._rng.sample(column, 3)])
        return self._judge.cells(*self._rng.sample([*cells, *others], len(cells) + len(others)))

    def _error(self) -> bytes:
        return self._peer.key(self._rng.randrange(1, R))

    def _shifted(self, claim: Claim, commitment: bytes = b"", proof: bytes = b"") -> Claim:
        return replace(
            claim,
            commitment=self._peer.add(claim.commitment, commitment or infinity(G1_BYTES)),
            proof=self._peer.add(claim.proof, proof or infinity(G1_BYTES)),
        )

    def _variants(self, claim: Claim) -> Iterator[tuple[str, Claim]]:
        spoiler, last = self._spoiler, len(claim.values) // 32 - 1
        points: dict[str, Callable[[bytes], bytes]] = {
            "negated": negated,
            "at infinity": lambda point: infinity(G1_BYTES),
            "of a stranger": lambda point: self._error(),
            "with wrong flags": spoiler.wrong_flags,
            "with a flipped bit": spoiler.flipped,
            "at or above p": spoiler.out_of_range,
            "with a random x": lambda point: spoiler.random_x(G1_BYTES),
            "outside the subgroup": spoiler.small_order_added,
        }
        for way, change in points.items():
            yield f"commitment {way}", replace(claim, commitment=change(claim.commitment))
            yield f"proof {way}", replace(claim, proof=change(claim.proof))
        elements: dict[str, Callable[[int], int]] = {
            "plus 1": lambda element: (element + 1) % R,
            "plus r": lambda element: element + R,
            "at or above r": lambda element: self._rng.choice([R, 2**255, 2**256 - 1]),
        }
        for way, step in elements.items():
            place = self._rng.choice([0, last, self._rng.randint(0, last)])
            yield f"element {way}", replace(claim, values=changed(claim.values, place, step))

    # Families.

    def blobs(self) -> Iterator[Family]:
        for kind, blob in zip(self._kinds, self._blobs, strict=True):
            yield Family("honest", f"blob: {kind}", [self._judge.blob(blob)])
        for name in ("random 1", "zero"):
            blob = self._blobs[self._kinds.index(name)]
            for kind, bad in self._variants(blob):
                if kind in ("element plus r", "commitment outside the subgroup"):
                    bad = self._reproved(blob, bad)
                yield Family("spoiled", kind, [self._judge.blob(bad)])
        many = [self._judge.blob(blob) for blob in self._blobs] * 8
        bad = self._shifted(self._blobs[0], proof=self._error())
        many.insert(self._rng.randrange(len(many)), self._judge.blob(bad))
        yield Family("large", "one bad blob among many", many)

    def cells(self) -> Iterator[Family]:
        rng, judge = self._rng, self._judge
        for count in (0, 1, 1, 2, 3, 7, 8, 9, 17, 63, 64, 65):
            yield Family("honest", "any cells", [judge.cells(*self._any_cells(count))])
        for index in (0, 63, 64, 127, *rng.sample(range(CELLS), 4)):
            yield Family("honest", "column", [judge.cells(*self._column(index))])
        yield Family("honest", "repeated cell", [judge.cells(*self._any_cells(1) * 20)])
        for name in ("random 1", "zero", "degree 64"):
            cell = rng.choice(self._cells[self._kinds.index(name)])
            for kind, bad in self._variants(cell):
                yield Family("spoiled", kind, [self._among_good(bad)])
        for name in ("random 1", "constant"):  # A constant's cell is right at every index.
            cell = rng.choice(self._cells[self._kinds.index(name)])
            for step in (1, 64, 128, 256, 2**32, 2**63):
                moved = replace(cell, place=cell.place ^ step)
                yield Family("spoiled", "other index", [self._among_good(moved)])

        columns = [self._column(index) for index in range(CELLS)]
        yield Family("large", "every column", [judge.cells(*column) for column in columns])
        row = list(self._cells[0])
        yield Family("large", "a blob's cells", [judge.cells(*row)])
        row[-1] = self._shifted(row[-1], proof=self._spoiler.small_order(G1_BYTES))
        yield Family("large", "an outsider among a blob's cells", [judge.cells(*row)])

    def openings(self) -> Iterator[Family]:
        rng, judge = self._rng, self._judge
        claims = [self._opened(blob, rng.randrange(R)) for blob in self._blobs]
        claims += [self._opened(self._blobs[0], z) for z in (0, 1, R - 1, rng.choice(DOMAIN))]
        first = claims[0]
        spoiled = [*self._variants(first), ("z plus r", replace(first, place=first.place + R))]
        for spell in (judge.opening, judge.evaluation):
            for claim in claims:
                yield Family("honest", "opening", [spell(claim)])
            for kind, bad in spoiled:
                yield Family("spoiled", kind, [spell(bad)])
        changes: list[Callable[[bytes], bytes]] = [
            lambda data: b"\2" + data[1:],
            lambda data: data[:31] + bytes([data[31] ^ 1]) + data[32:],
            lambda data: data[:-1],
            lambda data: data + b"\0",
        ]
        for change in changes:
            yield Family("spoiled", "hash or length", [judge.evaluation(first, change)])

    def cancelling_cells(self) -> Iterator[Family]:
        """Each pair passes if its two cells get the same weight."""
        a, b = self._rng.sample(self._column(self._rng.randrange(CELLS))[:3], 2)
        elsewhere = self._rng.choice(self._cells[0])
        error, small = self._error(), self._spoiler.small_order(G1_BYTES)
        shifted, place = self._shifted, self._rng.randrange(CELL_BYTES // 32)
        pairs = {
            "proofs": (shifted(a, proof=error), shifted(b, proof=negated(error))),
            "proofs of one cell": (shifted(a, proof=error), shifted(a, proof=negated(error))),
            "small orders": (shifted(a, proof=small), shifted(b, proof=negated(small))),
            "commitments": (shifted(a, error), shifted(elsewhere, negated(error))),
            "elements": (
                replace(a, values=changed(a.values, place, lambda element: (element + 1) % R)),
                replace(b, values=changed(b.values, place, lambda element: (element - 1) % R)),
            ),
            "swapped proofs": (replace(a, proof=b.proof), replace(b, proof=a.proof)),
            "swapped cells": (replace(a, values=b.values), replace(b, values=a.values)),
        }
        for kind, pair in pairs.items():
            yield Family("cancelling", f"{kind}, in a record", [self._among_good(*pair)])
            yield Family("cancelling", f"{kind}, across records", [*map(self._among_good, pair)])

    def cancelling_blobs(self) -> Iterator[Family]:
        judge, shifted, error = self._judge, self._shifted, self._error()
        a, b, c = self._blobs[:3]
        za, zb, zc = (challenge(blob.values, blob.commitment) for blob in (a, b, c))
        small = self._spoiler.small_order(G1_BYTES)
        lists = {
            "proofs of one blob": [shifted(a, proof=error), shifted(a, proof=negated(error))],
            "small orders in blobs": [shifted(a, proof=small), shifted(a, proof=negated(small))],
            # The errors sum to zero, and so do their multiples by the challenges.
            "proofs of three blobs": [
                shifted(blob, proof=self._peer.key(step))
                for blob, step in [(a, zb - zc), (b, zc - za), (c, za - zb)]
            ],
            "commitments of blobs": [
                self._reproved(blob, shifted(blob, shift))
                for blob, shift in [(a, error), (b, negated(error))]
            ],
        }
        for kind, blobs in lists.items():
            yield Family("cancelling", kind, [*map(judge.blob, blobs)])

        # All three schemes have the term C - [y], in which an error of 1 is the generator.
        blob = judge.blob(self._reproved(a, shifted(a, self._generator)))
        cell, opening = self._any_cells(1)[0], self._opened(b, zb)
        for other in (judge.cells(raised(cell, 1)), judge.opening(raised(opening, 1))):
            yield Family("cancelling", "two schemes", [blob, other])
        for spell in (judge.opening, judge.evaluation):
            twins = [raised(opening, 1), raised(opening, -1)]
            yield Family("cancelling", "values of openings", [*map(spell, twins)])


def families(peer: Calculator, rng: random.Random) -> Iterator[Family]:
    block = Block(peer, rng)
    return itertools.chain(
        block.blobs(),
        block.cells(),
        block.openings(),
        block.cancelling_cells(),
        block.cancelling_blobs(),
    )
