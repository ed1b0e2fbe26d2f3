"""Reads the project's records as items."""

import json
from pathlib import Path

import pairlane

ROOT = Path(__file__).parents[3]


def read(path):
    return [json.loads(line) for line in (ROOT / path).read_text().splitlines()]


def unhex(value):
    if isinstance(value, list):
        return [unhex(element) for element in value]
    return None if value is None else bytes.fromhex(value.removeprefix("0x"))


def item(record):
    def field(name):
        return unhex(record.get(name))

    match record["scheme"]:
        case "eth-deposit":
            return pairlane.Deposit(
                key=field("pubkey"),
                withdrawal_credentials=field("withdrawal_credentials"),
                amount_gwei=record["amount"],
                signature=field("signature"),
                fork_version=field("fork_version"),
                message_root=field("deposit_message_root"),
                data_root=field("deposit_data_root"),
            )
        case "drand":
            return pairlane.Beacon(
                scheme_id=record["chain"]["schemeID"],
                key=unhex(record["chain"]["public_key"]),
                round=record["round"],
                signature=field("signature"),
                previous_signature=field("previous_signature") or b"",
                randomness=field("randomness"),
            )
        case "eip197":
            return pairlane.Eip197(field("input"))
        case "eip2537":
            return pairlane.Eip2537(field("input"))
        case "groth16":
            key = pairlane.Groth16Key.from_snarkjs(record["vk"])
            return pairlane.Groth16Proof.from_snarkjs(key, record["proof"], record["public"])
        case "kzg":
            return pairlane.KzgOpening(*map(field, ("commitment", "z", "y", "proof")))

    suite = {"scheme": record["scheme"], "dst": record.get("dst")}
    if "messages" in record:
        return pairlane.Aggregate(*map(field, ("pubkeys", "messages", "signature")), **suite)
    if "pubkeys" in record:
        return pairlane.FastAggregate(*map(field, ("pubkeys", "message", "signature")), **suite)
    return pairlane.Single(*map(field, ("pubkey", "message", "signature")), **suite)


def triple(record):
    return tuple(unhex(record[name]) for name in ("pubkey", "message", "signature"))


EXAMPLES = read("examples/signatures.jsonl") + read("examples/ciphersuites.jsonl")
GOOD = triple(EXAMPLES[0])
BAD = (GOOD[0], b"another message", GOOD[2])
# Four signatures of one message.
KEYS, (MESSAGE, *_), SIGNATURES = zip(*map(triple, EXAMPLES[8:12]), strict=True)
# On the curve, and not in its subgroup.
OUTSIDE_G1 = b"\x80" + (4).to_bytes(47, "big")
# No item can express a record with two shapes.
PITFALLS = [
    record
    for name in ("pitfalls", "scheme-pitfalls")
    for record in read(f"tests/vectors/{name}.jsonl")
    if "two-shapes" not in record["id"]
]


def first_pitfall(scheme):
    return next(r for r in PITFALLS if r["scheme"] == scheme and r["expect"] == "valid")


def check_pitfalls(verdicts):
    for record, verdict in zip(PITFALLS, verdicts, strict=True):
        allowed = ("invalid", "malformed") if record["expect"] == "rejected" else [record["expect"]]
        assert verdict.kind in allowed, record["id"]
        assert bool(verdict) == (record["expect"] == "valid")
