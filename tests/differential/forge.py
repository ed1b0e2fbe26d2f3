"""Makes records: honest, spoiled, and with errors that cancel. It never says what they deserve.

Each kind of record is a method that returns a family: records that are most dangerous together.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import Enum

from claim import Claim, Shape
from compressed import Spoiler
from oracle import Calculator, R, infinity, negated

TABLE_KEYS = 512

Family = list[Claim]


class Theme(Enum):
    """What records share, and so which of their terms a verifier can merge."""

    NOTHING = "nothing shared"
    ONE_MESSAGE = "one message"
    THREE_KEYS = "three keys"
    COMMITTEES = "table keys on a few messages"


def table_secrets(seed: int) -> list[int]:
    rng = random.Random(f"table {seed}")
    return [rng.randrange(1, R) for _ in range(TABLE_KEYS)]


class Forge:
    def __init__(self, suite: str, blst: Calculator, seed: int) -> None:
        self.theme = Theme.NOTHING
        self.rng = random.Random(f"{suite} {seed}")
        self._suite = suite
        self._blst = blst
        self._table_secrets = table_secrets(seed)
        self._table_keys = {secret: blst.key(secret) for secret in self._table_secrets}
        self.table = {key: index for index, key in enumerate(self._table_keys.values())}
        # The same in every suite, where only the tag keeps their hashes apart.
        self._common_messages = [bytes([number]) * 32 for number in range(24)]
        self._spoiler = Spoiler(blst, self.rng)

    def kinds(self) -> dict[str, dict[Callable[[], Family], float]]:
        """How often each kind is made. Only `pop` allows fast aggregates, so others try few."""
        fast = 1 if self._suite.endswith("pop") else 0.05
        return {
            "honest": {
                self.single: 90,
                self.other_tag: 3,
                self.aggregate: 4,
                self.fast_aggregate: 16 * fast,
                self.opposite_keys: 1,
            },
            "spoiled": {
                self.flipped_bit: 8,
                self.wrong_flags: 2,
                self.out_of_range: 2,
                self.random_x: 2,
                self.small_order_added: 8,
                self.small_order_alone: 1,
                self.at_infinity: 1,
                self.wrong_length: 0.5,
                self.key_for_signature: 0.3,
                self.wrong_message: 4,
                self.wrong_tag: 1,
                self.wrong_signers: 2,
                self.keys_sum_to_infinity: 0.5,
                self.twin_of_a_good_one: 2,
            },
            "cancelling": {
                self.signature_errors: 3,
                self.errors_in_small_ratio: 1,
                self.errors_in_one_record: 1,
                self.swapped_signatures: 2,
                self.swapped_keys: 1,
                self.key_errors: 2,
                self.small_order_errors: 1.5,
                self.small_order_errors_in_a_sum: fast,
            },
        }

    # Ingredients.

    def _scalar(self) -> int:
        return self.rng.randrange(1, R)

    def _secret(self) -> int:
        if self.theme is Theme.THREE_KEYS:
            return self.rng.choice(self._table_secrets[:3])
        if self.theme is Theme.COMMITTEES:
            return self.rng.choice(self._table_secrets)
        return self._scalar()

    def _message(self) -> bytes:
        if self.theme is Theme.ONE_MESSAGE:
            return self._common_messages[0]
        if self.theme is Theme.COMMITTEES:
            return self.rng.choice(self._common_messages)
        return self.rng.randbytes(self.rng.choice([32, 32, self.rng.randrange(260)]))

    def _key(self, secret: int) -> bytes:
        return self._table_keys.get(secret) or self._blst.key(secret)

    def _sign(self, secret: int, key: bytes, message: bytes, dst: str = "") -> bytes:
        return self._blst.sign(secret, key + message if "aug" in self._suite else message, dst)

    def _signed(self, secret: int, message: bytes, dst: str = "") -> Claim:
        key = self._key(secret)
        return Claim(Shape.SINGLE, (key,), (message,), self._sign(secret, key, message, dst), dst)

    def _aggregated(self, parts: Family) -> Claim:
        keys = tuple(part.keys[0] for part in parts)
        messages = tuple(part.messages[0] for part in parts)
        signature = self._blst.add(*(part.signature for part in parts))
        return Claim(Shape.AGGREGATE, keys, messages, signature)

    def _signed_by_all(self, secrets: list[int]) -> Claim:
        message = self._message()
        signature = self._blst.sign(sum(secrets), message)
        return Claim(Shape.FAST_AGGREGATE, tuple(map(self._key, secrets)), (message,), signature)

    def _any_shape(self) -> Claim:
        fast = 3 if self._suite.endswith("pop") else 0
        kinds = [self.single, self.aggregate, self.fast_aggregate]
        return self.rng.choices(kinds, weights=[16, 1, fast])[0]()[0]

    def _with_point(self, claim: Claim, change: Callable[[bytes], bytes]) -> Claim:
        """Changes the signature, or one key."""
        if self.rng.random() < 0.5:
            return replace(claim, signature=change(claim.signature))
        return self._with_key(claim, self.rng.randrange(len(claim.keys)), change)

    def _with_key(self, claim: Claim, place: int, change: Callable[[bytes], bytes]) -> Claim:
        keys = list(claim.keys)
        keys[place] = change(keys[place])
        return replace(claim, keys=tuple(keys))

    def _shifted(self, claim: Claim, error: bytes) -> Claim:
        return replace(claim, signature=self._blst.add(claim.signature, error))

    def _random_error(self) -> bytes:
        return self._blst.sign(self._scalar(), b"")

    # Honest records. Their suite may still forbid them.

    def single(self) -> Family:
        return [self._signed(self._secret(), self._message())]

    def other_tag(self) -> Family:
        """A tag of more than 255 bytes is hashed first."""
        dst = "T" * self.rng.choice([1, 43, 255, 256, 300])
        return [self._signed(self._secret(), self._message(), dst)]

    def aggregate(self) -> Family:
        count = self.rng.choice([1, 2, 2, 3, 3, 4, 9])
        return [self._aggregated([self.single()[0] for _ in range(count)])]

    def fast_aggregate(self) -> Family:
        """Repeated and opposite keys reach the special cases of addition."""
        count = self.rng.choice([1, 2, 3, self.rng.randint(4, 17), self.rng.randint(4, 130)])
        secrets = self.rng.choices(self._table_secrets, k=count)
        secret = self._secret()
        secrets += self.rng.choice([[], [], [secret], [secret, secret], [secret, -secret]])
        return [self._signed_by_all(secrets[:: self.rng.choice([1, -1])])]

    def opposite_keys(self) -> Family:
        """Except under `aug`, their signatures are opposite too, and aggregate to infinity."""
        secret, message = self._secret(), self._message()
        pair = [self._signed(secret, message), self._signed(-secret, message)]
        return [*pair, self._aggregated(pair)]

    # Spoiled records.

    def flipped_bit(self) -> Family:
        return [self._with_point(self._any_shape(), self._spoiler.flipped)]

    def wrong_flags(self) -> Family:
        return [self._with_point(self._any_shape(), self._spoiler.wrong_flags)]

    def out_of_range(self) -> Family:
        return [self._with_point(self._any_shape(), self._spoiler.out_of_range)]

    def random_x(self) -> Family:
        return [self._with_point(self._any_shape(), lambda old: self._spoiler.random_x(len(old)))]

    def small_order_added(self) -> Family:
        change = self._spoiler.small_order_added
        if self.rng.random() < 0.5 or "aug" not in self._suite:
            return [self._with_point(self._any_shape(), change)]
        # Under `aug`, it is the spoiled key that must be signed.
        secret, message = self._secret(), self._message()
        key = change(self._key(secret))
        return [Claim(Shape.SINGLE, (key,), (message,), self._sign(secret, key, message))]

    def small_order_alone(self) -> Family:
        return [
            self._with_point(self._any_shape(), lambda point: self._spoiler.small_order(len(point)))
        ]

    def at_infinity(self) -> Family:
        """The equation holds with both points there, or with such a key as one more signer."""
        claim = self._any_shape()
        no_key, no_signature = infinity(len(claim.keys[0])), infinity(len(claim.signature))
        shape = Shape.AGGREGATE if claim.shape is Shape.SINGLE else claim.shape
        messages = (*claim.messages, b"more") if shape is Shape.AGGREGATE else claim.messages
        choices = [
            self._with_point(claim, lambda point: infinity(len(point))),
            self._with_point(claim, lambda point: self._spoiler.flipped(infinity(len(point)))),
            Claim(Shape.SINGLE, (no_key,), claim.messages[:1], no_signature),
            Claim(shape, (*claim.keys, no_key), messages, claim.signature),
            Claim(shape, (), () if shape is Shape.AGGREGATE else messages, no_signature),
        ]
        return [self.rng.choice(choices)]

    def wrong_length(self) -> Family:
        def change(point: bytes) -> bytes:
            return self.rng.choice([b"", point[:-1], point + b"\0", point + point])

        return [self._with_point(self._any_shape(), change)]

    def key_for_signature(self) -> Family:
        claim = self.single()[0]
        return [replace(claim, keys=(claim.signature,), signature=claim.keys[0])]

    def wrong_message(self) -> Family:
        claim = self._any_shape()
        last = claim.messages[-1]
        choices = [
            (*claim.messages[:-1], other) for other in (self._spoiler.flipped(last), last + b"\0")
        ]
        if len(claim.messages) > 1:
            choices.append(claim.messages[::-1])
        return [replace(claim, messages=self.rng.choice(choices))]

    def wrong_tag(self) -> Family:
        claim = self.other_tag()[0]
        return [claim, replace(claim, dst=self.rng.choice(["", claim.dst + "T"]))]

    def wrong_signers(self) -> Family:
        claim = self._any_shape()
        stranger = self._key(self.rng.choice(self._table_secrets))
        choices = [(*claim.keys[1:], stranger)]
        if claim.shape is not Shape.SINGLE:
            choices += [claim.keys[1:], (*claim.keys, claim.keys[0])]
        return [replace(claim, keys=self.rng.choice(choices))]

    def keys_sum_to_infinity(self) -> Family:
        secrets = [self._secret() for _ in range(self.rng.randint(1, 4))]
        claim = self._signed_by_all(secrets)
        keys = (*claim.keys, self._key(-sum(secrets)))
        return [replace(claim, keys=keys, signature=infinity(len(claim.signature)))]

    def twin_of_a_good_one(self) -> Family:
        """Catches a verifier that takes nearly equal points or messages for equal ones."""
        claim = self._any_shape()
        twins = [
            self._with_point(claim, negated),
            self._with_point(claim, lambda point: point[:-1] + self._spoiler.flipped(point[-1:])),
            replace(claim, messages=(claim.messages[0] + b"\0", *claim.messages[1:])),
        ]
        return [claim, self.rng.choice(twins)]

    # Records whose errors cancel if their weights are equal, or nearly so.

    def signature_errors(self) -> Family:
        errors = [self._random_error() for _ in range(self.rng.choice([1, 1, 1, 2, 7]))]
        errors.append(negated(self._blst.add(*errors)))
        return [self._shifted(self._any_shape(), error) for error in errors]

    def errors_in_small_ratio(self) -> Family:
        error = self._random_error()
        a, b = self.rng.sample([1, 2, 3], 2)
        errors = [self._blst.multiple(error, a), self._blst.multiple(negated(error), b)]
        return [self._shifted(self.single()[0], error) for error in errors]

    def errors_in_one_record(self) -> Family:
        claim, error = self._any_shape(), self._random_error()
        return [self._shifted(claim, error), self._shifted(claim, negated(error))]

    def swapped_signatures(self) -> Family:
        claims = [self._any_shape() for _ in range(self.rng.choice([2, 2, 3]))]
        return [replace(claim, signature=claims[i - 1].signature) for i, claim in enumerate(claims)]

    def swapped_keys(self) -> Family:
        message = self._message()
        one, other = (self._signed(self._secret(), message) for _ in range(2))
        return [replace(one, keys=other.keys), replace(other, keys=one.keys)]

    def key_errors(self) -> Family:
        """They cancel on one message, so not under `aug`."""
        message, error = self._message(), self._scalar()
        return [
            replace(self._signed(secret, message), keys=(self._key(secret + sign * error),))
            for secret, sign in ((self._secret(), 1), (self._secret(), -1))
        ]

    def small_order_errors(self) -> Family:
        """The sum of the signatures, or of the keys, is in the subgroup."""
        one, other = self.single()[0], self.single()[0]
        if self.rng.random() < 0.5:
            error = self._spoiler.small_order(len(one.signature))
            return [self._shifted(one, error), self._shifted(other, negated(error))]
        error = self._spoiler.small_order(len(one.keys[0]))
        return [
            self._with_key(one, 0, lambda key: self._blst.add(key, error)),
            self._with_key(other, 0, lambda key: self._blst.add(key, negated(error))),
        ]

    def small_order_errors_in_a_sum(self) -> Family:
        claim = self._signed_by_all([self._secret() for _ in range(self.rng.randint(2, 5))])
        error = self._spoiler.small_order(len(claim.keys[0]))
        claim = self._with_key(claim, 0, lambda key: self._blst.add(key, error))
        return [self._with_key(claim, 1, lambda key: self._blst.add(key, negated(error)))]
