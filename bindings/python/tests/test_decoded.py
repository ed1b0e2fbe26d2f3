import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pairlane
import pytest
from pairlane import Aggregate, FastAggregate, KeyTable, PublicKey, RunningSum, Signature

from records import KEYS, MESSAGE, OUTSIDE_G1, SIGNATURES, first_pitfall, item, read, triple

MIN_SIG = "min-sig-pop"
keys, signatures = PublicKey.decode_batch(KEYS), Signature.decode_batch(SIGNATURES)


def test_values_are_plain():
    for value, encoded in ((keys[0], KEYS[0]), (signatures[0], SIGNATURES[0])):
        kind = type(value)
        same = [kind(value.uncompressed()), kind.restore_trusted(encoded), copy.deepcopy(value)]
        assert {value, *same, pickle.loads(pickle.dumps(value))} == {value}
        assert bytes(value) == encoded
        with pytest.raises(AttributeError):
            value.note = ""
    assert keys[0] != keys[1]
    assert keys[0] != Signature(KEYS[0], scheme=MIN_SIG)


def test_only_a_trusted_store_skips_the_subgroup():
    outside, key, infinity = PublicKey.decode_batch([OUTSIDE_G1, KEYS[0], b"\xc0" + bytes(47)])
    assert (outside.reason, infinity.reason) == ("key_not_in_subgroup", "key_is_infinity")
    assert [bool(outside), bool(key)] == [False, True]
    with pytest.raises(TypeError, match="Verdict"):
        pairlane.verify(outside, MESSAGE, SIGNATURES[0])
    with pytest.raises(pairlane.NotValidError, match="signature_not_in_subgroup"):
        Signature(OUTSIDE_G1, scheme=MIN_SIG)
    assert bytes(PublicKey.restore_trusted(OUTSIDE_G1)) == OUTSIDE_G1


def test_items_take_them_wherever_they_take_bytes():
    middle = signatures[1] + signatures[2]
    deposit = item(first_pitfall("eth-deposit"))
    items = [
        (keys[0], MESSAGE, signatures[1]),
        (keys[0], MESSAGE, signatures[0]),
        (keys[0], MESSAGE, SIGNATURES[0]),
        (KEYS[0], MESSAGE, signatures[0]),
        FastAggregate(keys[1:3], MESSAGE, middle),
        FastAggregate([keys[1], KEYS[2]], MESSAGE, middle),
        FastAggregate(keys, MESSAGE, middle, bits=b"\x06"),
        FastAggregate(keys, MESSAGE, middle, bitlist=b"\x16"),
        Aggregate(keys[1:3], [MESSAGE] * 2, middle),
        replace(deposit, key=PublicKey(deposit.key), signature=Signature(deposit.signature)),
    ]
    verdicts = pairlane.verify_batch(pickle.loads(pickle.dumps(items)))
    assert verdicts[0].kind == "invalid"
    assert verdicts[1:].all_valid
    with pairlane.Scheduler() as scheduler:
        assert scheduler.verify_batch(items).result() == verdicts


def test_values_live_as_long_as_their_batch():
    fleeting = (
        (PublicKey(key), MESSAGE, Signature(signature))
        for key, signature in zip(KEYS, SIGNATURES[:3] + SIGNATURES[:1], strict=True)
    )
    assert list(map(bool, pairlane.verify_batch(fleeting))) == [True, True, True, False]


def test_kinds_do_not_mix():
    key, message, signature = triple(read("examples/ciphersuites.jsonl")[2])
    key, signature = PublicKey(key, scheme=MIN_SIG), Signature(signature, scheme=MIN_SIG)
    assert pairlane.verify(pickle.loads(pickle.dumps(key)), message, signature, scheme=MIN_SIG)
    with pytest.raises(TypeError, match="group of this scheme"):
        pairlane.verify(key, message, signature)
    with pytest.raises(ValueError, match="key"):
        pairlane.verify(signature, message, signatures[0])
    total = RunningSum(PublicKey)
    for other in (key, signature, KEYS[0], RunningSum(Signature)):
        with pytest.raises(TypeError):
            total += other
        with pytest.raises(TypeError):
            _ = keys[0] + other


def test_sums_in_bulk_and_one_at_a_time():
    for kind, values, expected in (
        (PublicKey, keys, pairlane.aggregate_keys(KEYS)),
        (Signature, signatures, pairlane.aggregate_signatures(SIGNATURES)),
    ):
        halves = [RunningSum(kind), RunningSum(kind)]
        for i, value in enumerate(values):
            halves[i % 2] += value
        total = copy.copy(halves[0])
        total += halves[1]
        assert total.value() == kind.aggregate(values) == kind(expected)
        assert halves[0].value() == values[0] + values[2]
    assert bytes(RunningSum(Signature).value()) == b"\xc0" + bytes(95)
    with pytest.raises(pairlane.NotValidError, match="no_keys"):
        RunningSum(PublicKey).value()
    with pytest.raises(pairlane.NotValidError, match="keys_sum_to_infinity"):
        _ = keys[0] + PublicKey(bytes([KEYS[0][0] ^ 0x20]) + KEYS[0][1:])


def test_a_table_grows_while_it_is_used():
    def join_and_vote(key, signature):
        index = table.add([key])
        return table[index] == key and scheduler.verify(index, MESSAGE, signature).result()

    table = KeyTable.in_memory()
    verifier = pairlane.Verifier(key_table=table)
    assert verifier.verify(0, MESSAGE, SIGNATURES[0]).reason == "unknown_key"
    for bad in ({"keys": [KEYS[0], OUTSIDE_G1]}, {"keys": keys, "proofs": signatures}):
        with pytest.raises(pairlane.NotValidError):
            table.add(**bad)
    assert table.add(KEYS) == 0
    assert list(table) == keys
    with pairlane.Scheduler(verifier) as scheduler, ThreadPoolExecutor(4) as pool:
        assert all(pool.map(join_and_vote, keys, signatures))
    assert len(table) == 8
    with pytest.raises(IndexError):
        table[-1]
    assert pickle.loads(pickle.dumps(verifier)).verify(3, MESSAGE, signatures[3])


def test_a_table_from_a_file_gives_keys_and_takes_none(tmp_path):
    pairlane.append_keys(tmp_path / "votes.keys", keys)
    table = KeyTable(tmp_path / "votes.keys")
    assert list(table) == keys
    with pytest.raises(ValueError, match="file"):
        table.add(keys)
