"""Times the Python binding and its peers on a file of votes. See the script beside it."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import blspy
import chia_rs
import milagro_bls_binding
import pairlane

Vote = tuple[bytes, bytes, bytes]


def with_pairlane(votes: list[Vote]) -> bool:
    return pairlane.verify_batch(votes).all_valid


def with_blspy(votes: list[Vote]) -> bool:
    return all(
        blspy.PopSchemeMPL.verify(
            blspy.G1Element.from_bytes(key), message, blspy.G2Element.from_bytes(signature)
        )
        for key, message, signature in votes
    )


def with_chia_rs(votes: list[Vote]) -> bool:
    return all(
        chia_rs.AugSchemeMPL.verify(
            chia_rs.G1Element.from_bytes(key), message, chia_rs.G2Element.from_bytes(signature)
        )
        for key, message, signature in votes
    )


def with_milagro(votes: list[Vote]) -> bool:
    batch = [(signature, key, message) for key, message, signature in votes]
    return bool(milagro_bls_binding.VerifyMultipleAggregateSignatures(batch))


def augmented(message: bytes) -> Vote:
    """chia_rs verifies only under min-pk-aug, so it gets votes of its own."""
    secret = chia_rs.AugSchemeMPL.key_gen(message)
    return bytes(secret.get_g1()), message, bytes(chia_rs.AugSchemeMPL.sign(secret, message))


def report(name: str, verify: Callable[[list[Vote]], bool], votes: list[Vote]) -> None:
    start = time.perf_counter()
    if not verify(votes):
        sys.exit(f"{name} rejects the votes")
    print(f"{name}\t{(time.perf_counter() - start) * 1e6 / len(votes)}")


def main() -> None:
    data = Path(sys.argv[1]).read_bytes()
    rows = [data[start : start + 176] for start in range(0, len(data), 176)]
    votes = [(row[:48], row[48:80], row[80:]) for row in rows]
    for _ in range(5):
        report("Python", with_pairlane, votes)
    # These two have no batch call, so fewer votes give the same figure.
    report("`blspy`, one by one", with_blspy, votes[:128])
    report("`chia_rs`, one by one", with_chia_rs, [augmented(vote[1]) for vote in votes[:128]])
    report("`milagro_bls_binding`, in a batch", with_milagro, votes)


if __name__ == "__main__":
    main()
