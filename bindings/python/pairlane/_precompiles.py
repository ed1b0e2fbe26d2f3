"""Ethereum's precompiles on bn254 and BLS12-381."""

from dataclasses import dataclass
from typing import Literal, NoReturn, TypeAlias

from ._verdict import Verdict

Precompile: TypeAlias = Literal[
    "bn254-add",
    "bn254-mul",
    "bn254-pairing",
    "point-evaluation",
    "bls12-g1-add",
    "bls12-g1-msm",
    "bls12-g2-add",
    "bls12-g2-msm",
    "bls12-pairing",
    "bls12-map-fp-to-g1",
    "bls12-map-fp2-to-g2",
]


@dataclass(frozen=True, slots=True)
class CallResult:
    """What came of a precompile's call. If it failed, `output` is None and `verdict` says why.

    An `unprocessed` call has no output either, but has not failed: do not put that on a chain.
    Asking for its truth raises `TypeError`, since a pairing check also succeeds when it gives 0.
    """

    verdict: Verdict
    output: bytes | None

    def __bool__(self) -> NoReturn:
        raise TypeError("a call's result is no verdict: look at its .output")
