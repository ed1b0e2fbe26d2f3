"""Things to judge. A batch may mix them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NoReturn, TypeAlias, cast

from . import _native
from ._types import Buffer, Encoded, Tag, not_used_up


class Batch:
    """Items as the library takes them, and the scheme and tag of the signatures that name none."""

    def __init__(self, scheme: str, dst: Tag) -> None:
        self.native = _native.Items()
        self.groth16_keys: dict[object, int] = {}
        self._scheme = scheme
        self._dst = dst

    def suite(self, scheme: str | None, dst: Tag) -> tuple[str, Buffer | None]:
        tag = self._dst if dst is None else dst
        if isinstance(tag, str):
            tag = tag.encode()
        return self._scheme if scheme is None else scheme, tag


class Item(ABC):
    """The base class of everything that `verify_batch` judges. Its truth raises `TypeError`."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("an item is no verdict: pass it to verify_batch")

    @abstractmethod
    def _add_to(self, batch: Batch) -> None: ...


Items: TypeAlias = Iterable[Item | tuple[Encoded | int, Buffer, Encoded]]


def gather(items: Items, scheme: str, dst: Tag) -> _native.Items:
    batch = Batch(scheme, dst)
    scheme, tag = batch.suite(None, None)
    for index, item in enumerate(items):
        try:
            if isinstance(item, tuple):
                key, message, signature = item
                batch.native.add_single(scheme, tag, key, message, signature)
            elif isinstance(item, Item):
                item._add_to(batch)
            else:
                raise TypeError(
                    f"expected an Item or (key, message, signature), not {type(item).__name__}"
                )
        except TypeError as error:
            raise TypeError(f"item {index}: {error}") from error
        except ValueError as error:
            raise ValueError(f"item {index}: {error}") from error
    return batch.native


@dataclass(frozen=True, slots=True)
class Single(Item):
    """One key's signature of one message. The key may be decoded, or a key table's index."""

    key: Encoded | int
    message: Buffer
    signature: Encoded
    _: KW_ONLY
    scheme: str | None = None
    dst: Tag = None

    def _add_to(self, batch: Batch) -> None:
        scheme, dst = batch.suite(self.scheme, self.dst)
        batch.native.add_single(scheme, dst, self.key, self.message, self.signature)


@dataclass(frozen=True, slots=True)
class FastAggregate(Item):
    """Several keys' signature of one message, under a `-pop` scheme or `eth-sync`.

    This is sound only for keys whose proofs of possession have been checked. Keys may be decoded,
    or indices into the key table, and then `bits` (least significant first, with zero padding) or
    `bitlist` (the same, with SSZ's closing 1 bit) may choose among them.
    """

    keys: Sequence[Encoded] | Sequence[int]
    message: Buffer
    signature: Encoded
    _: KW_ONLY
    bits: Buffer | None = None
    bitlist: Buffer | None = None
    scheme: str | None = None
    dst: Tag = None

    def _add_to(self, batch: Batch) -> None:
        scheme, dst = batch.suite(self.scheme, self.dst)
        keys = not_used_up(cast(Iterable[Any], self.keys))
        batch.native.add_aggregate(
            scheme, dst, keys, self.bits, self.bitlist, True, self.message, self.signature
        )


@dataclass(frozen=True, slots=True)
class Aggregate(Item):
    """Several keys' signature of a message each. Keys are as in `FastAggregate`."""

    keys: Sequence[Encoded] | Sequence[int]
    messages: Sequence[Buffer]
    signature: Encoded
    _: KW_ONLY
    bits: Buffer | None = None
    bitlist: Buffer | None = None
    scheme: str | None = None
    dst: Tag = None

    def _add_to(self, batch: Batch) -> None:
        scheme, dst = batch.suite(self.scheme, self.dst)
        batch.native.add_aggregate(
            scheme, dst, self.keys, self.bits, self.bitlist, False, self.messages, self.signature
        )


def fork_version(network: str) -> bytes:
    """The genesis fork version of an Ethereum network, such as `mainnet`."""
    return _native.fork_version(network)


@dataclass(frozen=True, slots=True, kw_only=True)
class Deposit(Item):
    """An Ethereum deposit, judged by the consensus rule. The roots, if given, must match.

    Valid says that the key's owner signed these fields, whatever they are. To check a deposit
    before paying it, use `pairlane verify`, which also refuses those that would lose their money.
    """

    key: Encoded
    withdrawal_credentials: Buffer
    amount_gwei: int
    signature: Encoded
    fork_version: Buffer
    message_root: Buffer | None = None
    data_root: Buffer | None = None

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_deposit(
            self.key,
            self.withdrawal_credentials,
            self.amount_gwei,
            self.signature,
            self.fork_version,
            self.message_root,
            self.data_root,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class BlsChange(Item):
    """A validator's change from a BLS withdrawal key to an address.

    Valid says that the key's owner signed it: that `key` is the validator's withdrawal key is for
    the caller to check. The root is by default the one that is built in for the network.
    """

    key: Encoded
    validator_index: int
    address: Buffer
    signature: Encoded
    fork_version: Buffer
    genesis_validators_root: Buffer | None = None

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_bls_change(
            self.key,
            self.validator_index,
            self.address,
            self.signature,
            self.fork_version,
            self.genesis_validators_root,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Beacon(Item):
    """A drand beacon, with the scheme and key of its chain. `randomness`, if given, must match."""

    scheme_id: str
    key: Encoded
    round: int
    signature: Encoded
    previous_signature: Buffer = b""
    randomness: Buffer | None = None

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_beacon(
            self.scheme_id,
            self.key,
            self.round,
            self.signature,
            self.previous_signature,
            self.randomness,
        )


@dataclass(frozen=True, slots=True)
class Eip197(Item):
    """The input of Ethereum's pairing precompile on bn254. An empty one is valid."""

    input: Buffer

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_eip197(self.input)


@dataclass(frozen=True, slots=True)
class Eip2537(Item):
    """The input of Ethereum's pairing precompile on BLS12-381."""

    input: Buffer

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_eip2537(self.input)


@dataclass(frozen=True, slots=True)
class KzgOpening(Item):
    """The arguments of EIP-4844's `verify_kzg_proof`, on the mainnet setup."""

    commitment: Buffer
    z: Buffer
    y: Buffer
    proof: Buffer

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_kzg(self.commitment, self.z, self.y, self.proof)
