"""A program that depends on pairlane. It reads a valid record of a signature."""

import json

import pairlane

record = json.loads(input())
key, message, signature = (
    bytes.fromhex(record[name].removeprefix("0x")) for name in ("pubkey", "message", "signature")
)
items = [(key, message, signature), (key, b"another message", signature)]
with pairlane.Scheduler() as scheduler:
    verdicts = scheduler.verify_batch(items).result()
assert [verdict.kind for verdict in verdicts] == ["valid", "invalid"]
print(verdicts)
