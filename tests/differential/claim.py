"""A BLS record, and its two spellings: with its keys, and with their indices in a table."""

import json
import random
from dataclasses import dataclass
from enum import Enum


class Shape(Enum):
    SINGLE = "single"
    AGGREGATE = "aggregate"
    FAST_AGGREGATE = "fast aggregate"


@dataclass(frozen=True)
class Claim:
    shape: Shape
    keys: tuple[bytes, ...]
    messages: tuple[bytes, ...]
    signature: bytes
    dst: str = ""

    def _line(self, suite: str, key_fields: dict[str, object]) -> str:
        fields = {"scheme": suite, **key_fields, "signature": self.signature.hex()}
        if self.shape is Shape.AGGREGATE:
            fields["messages"] = [message.hex() for message in self.messages]
        else:
            fields["message"] = self.messages[0].hex()
        if self.dst:
            fields["dst"] = self.dst
        return json.dumps(fields, separators=(",", ":"))

    def with_keys(self, suite: str) -> str:
        keys = [key.hex() for key in self.keys]
        single = self.shape is Shape.SINGLE
        return self._line(suite, {"pubkey": keys[0]} if single else {"pubkeys": keys})

    def with_indices(self, suite: str, table: dict[bytes, int], rng: random.Random) -> str | None:
        if not self.keys or any(key not in table for key in self.keys):
            return None
        indices = [table[key] for key in self.keys]
        if self.shape is Shape.SINGLE:
            return self._line(suite, {"key": indices[0]})
        selection = rng.choice([None, "bits", "bitlist"])
        if selection is None:
            return self._line(suite, {"keys": indices})

        chosen = [True] * len(indices)
        for _ in range(rng.randrange(12)):
            place = rng.randint(0, len(indices))
            indices.insert(place, rng.randrange(len(table)))
            chosen.insert(place, False)
        if selection == "bitlist":
            chosen.append(True)
        bits = sum(bit << place for place, bit in enumerate(chosen))
        encoded = bits.to_bytes((len(chosen) + 7) // 8, "little")
        return self._line(suite, {"keys": indices, selection: encoded.hex()})
