import importlib.metadata
import json
import pickle
import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pairlane
import pytest
from pairlane import Aggregate, FastAggregate, Single

from records import (
    BAD,
    EXAMPLES,
    GOOD,
    KEYS,
    MESSAGE,
    PITFALLS,
    ROOT,
    SIGNATURES,
    check_pitfalls,
    first_pitfall,
    item,
    unhex,
)

KZG, DEPOSIT, BEACON, PROOF = (
    item(first_pitfall(scheme)) for scheme in ("kzg", "eth-deposit", "drand", "groth16")
)


@pytest.mark.parametrize("settings", [{}, {"each": True}, {"kernel": "scalar"}])
def test_pitfalls(settings):
    check_pitfalls(pairlane.Verifier(**settings).verify_batch(map(item, PITFALLS)))


def test_versions_agree():
    assert pairlane.__version__ == importlib.metadata.version("pairlane")


def test_only_a_valid_verdict_is_true():
    assert pairlane.verify(*GOOD)
    for verdict, text in [
        (pairlane.verify(*BAD), "invalid: equation_fails"),
        (pairlane.verify(b"", b"", GOOD[2]), "malformed: key_bad_length"),
        (pairlane.verify(*GOOD, dst=""), "malformed: empty_dst"),
        (pairlane.verify(0, *GOOD[1:]), "unprocessed"),
    ]:
        assert not verdict
        assert str(verdict).startswith(text)


def test_a_batch_cannot_pass_for_success():
    verdicts = pairlane.verify_batch([GOOD, BAD])
    for batch in (verdicts, verdicts[1:], pairlane.verify_batch([])):
        assert not batch.all_valid
        with pytest.raises(TypeError, match="all_valid"):
            bool(batch)
    assert pairlane.verify_batch(map(item, EXAMPLES)).all_valid


def test_what_is_no_verdict_cannot_pass_for_one():
    for unjudged in (Single(*BAD), PROOF, pairlane.pair("bn254", [(b"", b"")])):
        with pytest.raises(TypeError, match="no verdict"):
            bool(unjudged)
    with pytest.raises(TypeError, match="must be a Verdict"):
        pairlane.Verdicts([pairlane.verify(*GOOD), TimeoutError()])


@pytest.mark.parametrize("failure", [False, 0, "invalid"])
def test_a_failure_cannot_be_missed_by_comparing(failure):
    verdicts = pairlane.verify_batch([BAD])
    for compare in (verdicts.__eq__, verdicts.__contains__, verdicts[0].__ne__):
        with pytest.raises(TypeError, match="never equals"):
            compare(failure)


def test_verdicts_compare_with_each_other():
    good, bad = pairlane.verify_batch([GOOD, BAD])
    assert good != bad == pairlane.Verdict("invalid", "equation_fails")
    assert len({good, bad, replace(bad, description=""), replace(bad, position=1)}) == 3


def test_an_item_overrides_the_scheme_of_its_batch():
    items = [GOOD, Single(*GOOD), Single(*GOOD, scheme="min-pk-pop")]
    verdicts = pairlane.verify_batch(items, scheme="min-pk-basic")
    assert [verdict.kind for verdict in verdicts] == ["invalid", "invalid", "valid"]


def test_a_signature_cannot_pose_as_another_scheme():
    # Under EIP-197, it would read as the empty input, which is valid.
    with pytest.raises(ValueError, match="no BLS ciphersuite"):
        pairlane.verify(*BAD, scheme="eip197")


def test_only_a_sync_aggregate_needs_no_signer():
    unsigned = FastAggregate([], MESSAGE, pairlane.aggregate_signatures([]))
    verdicts = pairlane.verify_batch([unsigned, replace(unsigned, scheme="eth-sync")])
    assert [verdict.reason for verdict in verdicts] == ["no_keys", "valid"]


def test_keys_that_cancel_sign_nothing():
    opposite = bytes([KEYS[0][0] ^ 0x20]) + KEYS[0][1:]
    padded = Aggregate([GOOD[0], KEYS[0], opposite], [GOOD[1], b"unsigned", b"unsigned"], GOOD[2])
    [verdict] = pairlane.verify_batch([padded])
    assert str(verdict) == "malformed: keys_sum_to_infinity at position 1"


def test_buffers():
    def strided(data):
        return np.repeat(np.frombuffer(data, np.uint8), 2)[::2]

    items = [tuple(map(kind, GOOD)) for kind in (bytearray, memoryview, strided)]
    rows = np.frombuffer(b"".join(KEYS), np.uint8).reshape(4, 48)
    items.append(FastAggregate(rows, MESSAGE, pairlane.aggregate_signatures(SIGNATURES)))
    assert pairlane.verify_batch(items).all_valid


def test_a_buffer_may_be_reused_between_items():
    def through_one_buffer():
        message = bytearray(BAD[1])
        yield GOOD[0], message, GOOD[2]
        message[:] = GOOD[1]
        yield GOOD[0], message, GOOD[2]

    assert list(map(bool, pairlane.verify_batch(through_one_buffer()))) == [False, True]


def test_damaged_bytes_get_a_verdict():
    chance = random.Random(1)

    def damaged():
        fields = list(map(bytearray, GOOD))
        field = chance.choice(fields)
        place = chance.randrange(len(field))
        field[place : place + 1] = chance.choice([b"", b"??", [field[place] ^ 1 << place % 8]])
        return tuple(fields)

    verdicts = pairlane.verify_batch(damaged() for _ in range(300))
    assert {verdict.kind for verdict in verdicts} == {"invalid", "malformed"}


@pytest.mark.parametrize(
    ("error", "text", "wrong"),
    [
        (TypeError, "key must be bytes-like, not str", (GOOD[0].hex(), *GOOD[1:])),
        (TypeError, "key must be bytes-like, not bool", (True, *GOOD[1:])),
        (TypeError, "message must be bytes-like", (GOOD[0], None, GOOD[2])),
        (TypeError, "single bytes", (*GOOD[:2], np.zeros(12))),
        (TypeError, "expected an Item", GOOD[0]),
        (TypeError, "sequence of keys", FastAggregate(*GOOD)),
        (TypeError, "sequence of keys", FastAggregate(memoryview(GOOD[0]), *GOOD[1:])),
        (TypeError, "must be an integer", FastAggregate([0, GOOD[0]], *GOOD[1:])),
        (TypeError, "each message", Aggregate(KEYS, *GOOD[1:])),
        (TypeError, "Groth16Key", replace(PROOF, key={})),
        (ValueError, "unpack", GOOD[:2]),
        (ValueError, "from 0 to", (-1, *GOOD[1:])),
        (ValueError, "from 0 to", replace(DEPOSIT, amount_gwei=2**64)),
        (ValueError, "used up", FastAggregate(iter([]), *GOOD[1:], scheme="eth-sync")),
        (ValueError, "not both", FastAggregate([0], *GOOD[1:], bits=b"", bitlist=b"")),
        (ValueError, "no scheme named", Single(*GOOD, scheme="rsa")),
        (ValueError, "min-pk-pop for attestations.*eth-sync", Single(*GOOD, scheme="eth")),
        (ValueError, "no scheme named", replace(BEACON, scheme_id="rot13")),
        (ValueError, "null", Single(*GOOD, scheme="eth-sync\0")),
        (ValueError, "z must have 32 bytes", replace(KZG, z=b"short")),
    ],
)
def test_mistakes_raise_and_name_the_item(error, text, wrong):
    with pytest.raises(error, match=f"item 1: .*{text}"):
        pairlane.verify_batch([GOOD, wrong])


@pytest.mark.parametrize("settings", [{"kernel": "z80"}, {"mode": "z80"}, {"multiplier": "z80"}])
def test_unknown_settings(settings):
    with pytest.raises(ValueError, match="z80"):
        pairlane.Verifier(**settings)


def test_groth16_inputs_never_wrap():
    first, *rest = PROOF.inputs
    proofs = [replace(PROOF, inputs=[first + shift, *rest]) for shift in (0, 2**256, -(2**256))]
    reasons = [verdict.reason for verdict in pairlane.verify_batch(proofs)]
    assert reasons == ["valid", "public_out_of_range", "public_out_of_range"]


def negated(point):
    """On bn254."""
    p = 0x30644E72E131A029B85045B68181585D97816A916871CA8D3C208C16D87CFD47
    half = len(point) // 2
    y = (int.from_bytes(point[i : i + 32], "big") for i in range(half, len(point), 32))
    return point[:half] + b"".join((p - residue).to_bytes(32, "big") for residue in y)


@pytest.mark.parametrize("related", [bytes, negated])
@pytest.mark.parametrize(("first", "second"), list(combinations(("beta", "gamma", "delta"), 2)))
def test_forgeable_keys(first, second, related):
    key = replace(PROOF.key, **{second: related(getattr(PROOF.key, first))})
    assert (PROOF.key.forgeable, key.forgeable) == (False, True)
    assert str(pairlane.verify_batch([replace(PROOF, key=key)])[0]) == "malformed: vk_forgeable"


@pytest.mark.parametrize(
    ("settings", "reason"), [({}, "vk_forgeable"), ({"allow_unsafe": True}, "valid")]
)
def test_a_forged_proof_needs_allow_unsafe(settings, reason):
    key = replace(PROOF.key, delta=PROOF.key.gamma, ic=PROOF.key.ic[:1])
    forged = [pairlane.Groth16Proof(key, key.alpha, key.beta, negated(key.ic[0]), [])]
    verifier = pairlane.Verifier(**settings)
    assert verifier.verify_batch(forged)[0].reason == reason
    assert pickle.loads(pickle.dumps(verifier)).verify_batch(forged)[0].reason == reason
    with pairlane.Scheduler(verifier) as scheduler:
        assert scheduler.verify_batch(forged).result()[0].reason == reason


@pytest.mark.parametrize("switch", ["allow_unsafe", "trusted_pairs"])
def test_text_turns_no_check_off(switch):
    with pytest.raises(TypeError, match="True or False"):
        pairlane.Verifier(**{switch: "false"})


def test_snarkjs_points():
    record = first_pitfall("groth16")
    for point in ([*record["proof"]["pi_a"][:2], "2"], ["0", "0", "1"], ["1", "-2", "1"]):
        with pytest.raises(ValueError, match=r"a point must|decimal"):
            pairlane.Groth16Proof.from_snarkjs(PROOF.key, {**record["proof"], "pi_a": point}, [])


@pytest.mark.parametrize(
    ("part", "change", "text"),
    [
        ("vk", {"protocol": "plonk"}, "only groth16"),
        ("vk", {"nPublic": 3}, "nPublic"),
        ("proof", {"protocol": "plonk"}, "only groth16"),
        ("proof", {"curve": "bls12381"}, "curve is bls12381"),
        ("proof", {"publicSignals": ["1", "2"]}, "not be verified.*publicSignals"),
        ("proof", {"pi_a": "121"}, "a list of numbers"),
    ],
)
def test_snarkjs_fields_are_checked_or_refused(part, change, text):
    record = first_pitfall("groth16")
    with pytest.raises(ValueError, match=text):
        item({**record, part: record[part] | change})


@pytest.mark.parametrize("public", ["33", b"33", {"3": "7", "4": "8"}])
def test_public_inputs_are_a_list(public):
    with pytest.raises(ValueError, match="a list of numbers"):
        item({**first_pitfall("groth16"), "public": public})


def test_snarkjs_labels_may_be_absent():
    record = first_pitfall("groth16")
    key = dict(record["vk"])
    del key["protocol"], key["nPublic"]
    proof = {name: record["proof"][name] for name in ("pi_a", "pi_b", "pi_c")}
    assert pairlane.verify_batch([item({**record, "vk": key, "proof": proof})]).all_valid


def test_only_a_chained_beacon_has_a_previous_signature():
    [verdict] = pairlane.verify_batch([replace(BEACON, previous_signature=BEACON.signature)])
    assert verdict.reason == "not_chained"


def test_networks():
    assert pairlane.fork_version("mainnet") == DEPOSIT.fork_version
    assert pairlane.fork_version("ephemery").hex() == "1000101b"
    assert pairlane.fork_version("plataberget").hex() == "10733183"
    elsewhere = replace(DEPOSIT, fork_version=pairlane.fork_version("sepolia"))
    assert pairlane.verify_batch([elsewhere])[0].kind == "invalid"


def test_points():
    mixed = [pairlane.aggregate_keys(KEYS), pairlane.aggregate_signatures(SIGNATURES)]
    assert pairlane.verify(mixed[0], MESSAGE, mixed[1])
    assert list(map(bool, pairlane.validate_keys(mixed))) == [True, False]
    assert list(map(bool, pairlane.validate_signatures(mixed))) == [False, True]
    with pytest.raises(pairlane.NotValidError, match="key_bad_length at position 1"):
        pairlane.aggregate_keys(mixed)


def test_key_tables(tmp_path):
    path = tmp_path / "votes.keys"
    with pytest.raises(OSError, match="cannot be opened"):
        pairlane.KeyTable(path)
    with pytest.raises(ValueError, match="a proof for each key"):
        pairlane.append_keys(path, KEYS, proofs=[])
    with pytest.raises(pairlane.NotValidError, match="invalid"):
        pairlane.append_keys(path, KEYS, proofs=SIGNATURES)
    assert [pairlane.append_keys(path, keys) for keys in (KEYS[:1], KEYS[1:])] == [0, 1]
    assert len(pairlane.KeyTable(path)) == 4

    middle = pairlane.aggregate_signatures(SIGNATURES[1:3])
    verdicts = pairlane.Verifier(key_table=pairlane.KeyTable(path)).verify_batch(
        [
            (2, MESSAGE, SIGNATURES[2]),
            FastAggregate(np.array([1, 2]), MESSAGE, middle),
            FastAggregate(range(4), MESSAGE, middle, bits=bytes([0b0110])),
            Aggregate(range(4), [MESSAGE] * 2, middle, bitlist=bytes([0b10110])),
            (1, MESSAGE, SIGNATURES[2]),
            (4, MESSAGE, SIGNATURES[2]),
        ]
    )
    assert [v.reason for v in verdicts] == ["valid"] * 4 + ["equation_fails", "unknown_key"]


def test_an_open_table_is_immune_to_its_file(tmp_path):
    path, other = tmp_path / "votes.keys", tmp_path / "other.keys"
    pairlane.append_keys(path, KEYS[:2])
    pairlane.append_keys(other, KEYS[2:])
    verifier = pairlane.Verifier(key_table=pairlane.KeyTable(path))
    original = path.read_bytes()

    path.write_bytes(other.read_bytes())
    verdicts = verifier.verify_batch((0, MESSAGE, SIGNATURES[signer]) for signer in (0, 2))
    assert [verdict.kind for verdict in verdicts] == ["valid", "invalid"]
    with pytest.raises(ValueError, match=r"votes\.keys"):
        pairlane.append_keys(path, KEYS)
    path.unlink()
    with pytest.raises(ValueError, match=r"votes\.keys"):
        pairlane.append_keys(path, KEYS)
    path.write_bytes(original)
    assert pairlane.append_keys(path, KEYS) == 2


@pytest.mark.parametrize("replacement", [KEYS[:1], KEYS[1::-1], KEYS[::-1]], ids=len)
def test_a_pickled_table_keeps_its_indices(tmp_path, replacement):
    path, other = tmp_path / "votes.keys", tmp_path / "other.keys"
    pairlane.append_keys(path, KEYS[:2])
    table = pairlane.KeyTable(path)
    pickles = [pickle.dumps(table), pickle.dumps(pairlane.Verifier(key_table=table))]
    pairlane.append_keys(path, KEYS[2:])
    assert pickle.loads(pickles[1]).verify(1, MESSAGE, SIGNATURES[1])

    pairlane.append_keys(other, replacement)
    other.replace(path)
    for pickled in pickles:
        with pytest.raises(ValueError, match="no longer starts with the 2 keys") as refusal:
            pickle.loads(pickled)
    with pytest.raises(ValueError, match=r"votes\.keys"):
        pairlane.append_keys(path, KEYS)
    assert str(path) in str(refusal.value)


def test_a_change_of_credentials_is_bound_to_its_validator_and_chain():
    record = json.loads((ROOT / "tests/vectors/bls_to_execution_change.json").read_text())[0]
    change = pairlane.BlsChange(
        key=unhex(record["message"]["from_bls_pubkey"]),
        validator_index=int(record["message"]["validator_index"]),
        address=unhex(record["message"]["to_execution_address"]),
        signature=unhex(record["signature"]),
        fork_version=pairlane.fork_version("hoodi"),
    )
    changes = [
        change,
        replace(change, validator_index=0),
        replace(change, genesis_validators_root=bytes(32)),
    ]
    assert [v.kind for v in pairlane.verify_batch(changes)] == ["valid", "invalid", "invalid"]
