"""The items of Ethereum's data: blobs, and their cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from ._items import Batch, Item
from ._types import Buffer, not_used_up


@dataclass(frozen=True, slots=True)
class KzgBlob(Item):
    """The arguments of EIP-4844's `verify_blob_kzg_proof`, on the mainnet setup.

    That the commitment is the block's, or has a transaction's versioned hash, is for the caller to
    check.
    """

    blob: Buffer
    commitment: Buffer
    proof: Buffer

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_kzg_blob(self.blob, self.commitment, self.proof)


@dataclass(frozen=True, slots=True)
class KzgCells(Item):
    """The arguments of EIP-7594's `verify_cell_kzg_proof_batch`, on the mainnet setup.

    They get one verdict, whose `position` is the first cell at fault: so give each sender an item.
    Lists that differ in length are malformed, and empty ones are valid.
    """

    commitments: Sequence[Buffer]
    indices: Sequence[int]
    cells: Sequence[Buffer]
    proofs: Sequence[Buffer]

    def _add_to(self, batch: Batch) -> None:
        cells = not_used_up(self.cells)
        batch.native.add_kzg_cells(self.commitments, self.indices, cells, self.proofs)


@dataclass(frozen=True, slots=True)
class KzgColumn(Item):
    """A data column: `KzgCells` with one index. An empty column is malformed.

    Its sidecar's inclusion proof and header are for the caller to check.
    """

    commitments: Sequence[Buffer]
    index: int
    cells: Sequence[Buffer]
    proofs: Sequence[Buffer]

    def _add_to(self, batch: Batch) -> None:
        batch.native.add_kzg_column(self.commitments, self.index, self.cells, self.proofs)
