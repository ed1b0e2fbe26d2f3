"""Validated keys, which items name by index."""

import operator
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias, cast

from . import _native
from ._decoded import PublicKey, scheme_of_key_size
from ._default import native_verifier
from ._types import DEFAULT_SCHEME, Encoded, Path
from ._verdict import unless_refused

if TYPE_CHECKING:
    from ._verifier import Verifier

# A file's path, count and checksum; or the scheme and uncompressed keys of a table in memory.
_State: TypeAlias = tuple[bytes, int, int] | tuple[str, list[bytes]]


class KeyTable:
    """Validated keys, which items name by index. `table[index]` gives one back.

    `append_keys` makes the file, which is trusted input. It is copied into memory, so nothing that
    happens to it changes the table, and later appends need another `KeyTable`. Unpickling opens the
    file again, and raises `ValueError` unless it still starts with these keys.
    """

    def __init__(self, path: Path) -> None:
        self._path: bytes | None = os.path.abspath(os.fsencode(path))
        self._native = _native.open_key_table(os.fsencode(path))

    @staticmethod
    def in_memory(*, scheme: str = DEFAULT_SCHEME) -> "KeyTable":
        """An empty table with no file. It may grow while verifiers and schedulers use it.

        A pickle holds the keys that it has at that time.
        """
        table = KeyTable.__new__(KeyTable)
        table.__setstate__((scheme, []))
        return table

    def add(
        self,
        keys: Iterable[Encoded],
        *,
        proofs: Iterable[Encoded] | None = None,
        verifier: "Verifier | None" = None,
    ) -> int:
        """Adds all the keys or none to a table in memory, and returns the index of the first.

        Bytes and proofs are checked as by `append_keys`, and a `PublicKey` is not checked again.
        """
        keys = tuple(keys)
        if proofs is None and all(isinstance(key, PublicKey) for key in keys):
            return self._native.add_decoded(keys)
        return unless_refused(*self._native.add(native_verifier(verifier), keys, proofs))

    @property
    def _scheme(self) -> str:
        return scheme_of_key_size(self._native.key_size())

    def __len__(self) -> int:
        return self._native.count()

    def __getitem__(self, index: int) -> PublicKey:
        if not 0 <= operator.index(index) < len(self):
            raise IndexError(f"a table of {len(self)} keys has no index {index}")
        return PublicKey._adopt(self._scheme, self._native.get(operator.index(index)))

    def __getstate__(self) -> _State:
        if self._path is None:
            return self._scheme, [self[index].uncompressed() for index in range(len(self))]
        return self._path, len(self), self._native.checksum(len(self))

    def __setstate__(self, state: _State) -> None:
        if len(state) == 2:
            scheme, keys = state
            self._path, self._native = None, _native.new_key_table(scheme)
            self.add(cast(list[PublicKey], PublicKey.restore_trusted_batch(keys, scheme=scheme)))
            return
        self._path, count, checksum = state
        self._native = _native.open_key_table(self._path)
        if len(self) < count or self._native.checksum(count) != checksum:
            del self._native  # While it is open, appends to the replacement are allowed.
            raise ValueError(
                f"the key table {os.fsdecode(self._path)} was replaced: "
                f"it no longer starts with the {count} keys that were pickled"
            )


def native_table(table: KeyTable | None) -> _native.KeyTable | None:
    if table is not None and not isinstance(table, KeyTable):
        raise TypeError(f"key_table must be a KeyTable, not {type(table).__name__}")
    return None if table is None else table._native
