import hashlib
import pickle
import random

import pairlane
import pytest
from pairlane import Curve, NotValidError, pair

from records import KEYS, MESSAGE, OUTSIDE_G1, SIGNATURES, first_pitfall, item, read, unhex

BLS, BN = Curve("bls12-381"), Curve("bn254")


@pytest.mark.parametrize("name", pairlane.curve_names())
def test_bilinearity(name):
    curve = Curve(name)
    p, q = curve.G1.generator, curve.G2.generator
    a, b = -(3**1000), 2**70 + 1
    assert pair(a * p, q * b) == pair(p, q) ** (a * b) != pair(p, q)
    assert pair(curve.r * p, q) == curve.GT.identity


@pytest.mark.parametrize("curve", [BLS, BN])
def test_operators(curve):
    for group in (curve.G1, curve.G2):
        p = group.generator
        assert p + p + p == 3 * p == sum([p] * 3) == 5 * p - 2 * p != p
        assert -p == -1 * p == (curve.r - 1) * p
        assert p - p == 0 * p == group.identity
        assert {p, group.decode(bytes(p)), pickle.loads(pickle.dumps(2 * p)) - p} == {p}
    e = curve.GT.generator
    assert e * e * e == e**3 == e**5 / e**2 == pickle.loads(pickle.dumps(e)) ** 3
    assert e * e**-1 == e**0 == curve.GT.identity
    [from_bytes] = pair(curve.name, [(curve.g1, curve.G2.generator)])
    assert from_bytes * e == curve.GT.decode(e.value) ** 2


@pytest.mark.parametrize("group", [BLS.G1, BLS.G2, BLS.GT, BN.G1], ids=repr)
def test_batches(group):
    def times(scalars):
        return group.multiply([group.generator] * len(scalars), scalars)

    chance = random.Random(1)
    logs, scalars = ([chance.randrange(-(2**300), 2**300) for _ in range(20)] for _ in range(2))
    elements = times(logs)
    [total, product] = times([sum(logs), sum(a * b for a, b in zip(logs, scalars, strict=True))])
    assert group.negate(elements) == times([-log for log in logs])
    assert group.sum_batch([elements, []]) == [total, group.identity]
    verifier = pairlane.Verifier(kernel="scalar")
    assert group.multi_scalar(elements, scalars, verifier=verifier) == product
    assert group.multi_scalar_batch([([], []), (elements, scalars)]) == [group.identity, product]
    with pairlane.Scheduler() as scheduler:
        assert scheduler.multi_scalar(group, elements, scalars).result() == product


def test_hash_and_map():
    # RFC 9380, J.9.1, for the empty message.
    [point] = BLS.G1.hash_to_curve([b""], dst="QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_")
    assert bytes(point).hex().startswith("052926add2207b76ca4fa57a8734416c8dc95e24501772c8")
    u0 = (
        "0ba14bd907ad64a016293ee7c2d276b8eae71f25a4b941ee",
        "ce7b0d89f17f75cb3ae5438a614fb61d6835ad59f29c564f",
    )
    u1 = (
        "019b9bd7979f12657976de2884c7cce192b82c177c80e0ec",
        "604436a7f538d231552f0d96d9f7babe5fa3b19b3ff25ac9",
    )
    assert sum(BLS.G1.map_to_curve(int("".join(u), 16) for u in (u0, u1))) == point

    [signed] = BLS.G2.hash_to_curve([MESSAGE], dst=b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")
    key, signature = BLS.G1.decode(KEYS[0]), BLS.G2.decode(pairlane.Signature(SIGNATURES[0]))
    assert pair(key, signed) == pair(BLS.G1.generator, signature)
    assert (key.compressed(), signature.compressed()) == (KEYS[0], SIGNATURES[0])
    plus, minus = BLS.G2.map_to_curve([(1, 2), (BLS.p - 1, BLS.p - 2)])
    assert plus == -minus != minus


def test_nothing_unchecked_passes_for_an_element():
    outside, key = BLS.G1.decode_batch([OUTSIDE_G1, KEYS[0]])
    assert outside.reason == "g1_not_in_subgroup"
    [refused] = pair(BLS, [(OUTSIDE_G1, BLS.g2)])
    for use in (
        lambda: refused**2,
        lambda: BLS.GT.generator * refused,
        lambda: BLS.GT.decode(bytes(575) + b"\2"),
        lambda: BLS.G1.map_to_curve([BLS.p]),
        lambda: BLS.G1.map_to_curve([-1]),
    ):
        with pytest.raises(NotValidError):
            use()
    for mistake in (
        lambda: pairlane.Point(BLS.G1, OUTSIDE_G1),
        lambda: BLS.G1.sum([OUTSIDE_G1]),
        lambda: key + BLS.G2.generator,
        lambda: key + BN.G1.generator,
        lambda: key * 1.5,
        lambda: key * key,
        lambda: pair(2 * BLS.g1, BLS.g2),
        lambda: pair(BLS.G2.generator, key),
        lambda: pair(key, BN.G2.generator),
    ):
        with pytest.raises(TypeError):
            mistake()
    with pytest.raises(ValueError, match="a scalar for each"):
        BLS.G1.multi_scalar([key], [1, 2])
    with pytest.raises(ValueError, match="eta"):
        _ = Curve("eta3-509").G1.generator


def test_precompiles():
    def call(name, input):
        return pairlane.call_precompile(name, input).output

    assert call("bn254-add", BN.g1 * 2) == bytes(2 * BN.G1.generator)
    assert call("bn254-mul", BN.g1 + b"\xff" * 32) == bytes((2**256 - 1) * BN.G1.generator)
    record = next(r for r in read("examples/precompiles.jsonl") if r["scheme"] == "eip197")
    check = unhex(record["input"])
    holds, fails, malformed = pairlane.call_precompiles(
        ("bn254-pairing", input) for input in (check, check[:192], check[:191])
    )
    assert (holds.output, fails.output) == (bytes(31) + b"\1", bytes(32))
    assert (malformed.output, malformed.verdict.reason) == (None, "input_bad_length")
    with pytest.raises(TypeError, match="no verdict"):
        bool(fails)
    with pytest.raises(ValueError, match="sha256"):
        call("sha256", b"")


def test_point_evaluation():
    opening = item(first_pitfall("kzg"))
    versioned_hash = b"\1" + hashlib.sha256(opening.commitment).digest()[1:]
    input = versioned_hash + opening.z + opening.y + opening.commitment + opening.proof
    expected = (4096).to_bytes(32, "big") + BLS.r.to_bytes(32, "big")
    assert pairlane.call_precompile("point-evaluation", input).output == expected


@pytest.mark.parametrize("name", pairlane.Precompile.__args__)
def test_bad_input_is_a_failed_call(name):
    [result] = pairlane.call_precompiles([(name, b"\xff" * 192)])
    assert (result.output, result.verdict.kind) == (None, "malformed")
