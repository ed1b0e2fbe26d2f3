//! The items of Ethereum's data: blobs, and their cells.

use std::ptr;

use crate::loan::Loan;
use crate::schemes::Other;
use crate::signers::slices;
use crate::{sys, Item};

impl<'a> Item<'a> {
    /// The arguments of EIP-4844's `verify_blob_kzg_proof`, on the mainnet setup. That the
    /// commitment is the block's, or has a transaction's versioned hash, is for the caller to check.
    pub fn kzg_blob(blob: &'a [u8], commitment: &'a [u8], proof: &'a [u8]) -> Self {
        Self::other(Other::Blob(Blob { blob, commitment, proof }))
    }

    /// The arguments of EIP-7594's `verify_cell_kzg_proof_batch`, on the mainnet setup.
    ///
    /// They get one verdict, whose [position](crate::Fault::position) is the first cell at fault:
    /// so give each sender an item. Lists that differ in length are malformed, and empty ones are
    /// valid.
    pub fn kzg_cells(
        commitments: impl IntoIterator<Item = &'a (impl AsRef<[u8]> + ?Sized + 'a)>,
        indices: &'a [u64],
        cells: impl IntoIterator<Item = &'a (impl AsRef<[u8]> + ?Sized + 'a)>,
        proofs: impl IntoIterator<Item = &'a (impl AsRef<[u8]> + ?Sized + 'a)>,
    ) -> Self {
        Cells::item(slices(commitments), Indices::Each(indices), slices(cells), slices(proofs))
    }

    /// The same for a data column, whose cells have one index. An empty column is malformed. Its
    /// sidecar's inclusion proof and header are for the caller to check.
    pub fn kzg_column(
        commitments: impl IntoIterator<Item = &'a (impl AsRef<[u8]> + ?Sized + 'a)>,
        index: u64,
        cells: impl IntoIterator<Item = &'a (impl AsRef<[u8]> + ?Sized + 'a)>,
        proofs: impl IntoIterator<Item = &'a (impl AsRef<[u8]> + ?Sized + 'a)>,
    ) -> Self {
        Cells::item(slices(commitments), Indices::Column(index), slices(cells), slices(proofs))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blob<'a> {
    blob: &'a [u8],
    commitment: &'a [u8],
    proof: &'a [u8],
}

impl Blob<'_> {
    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let blob = loan.one(sys::pairlane_kzg_blob {
            struct_size: size_of::<sys::pairlane_kzg_blob>(),
            blob: self.blob.into(),
            commitment: self.commitment.into(),
            proof: self.proof.into(),
        });
        sys::pairlane_item { blob, ..sys::pairlane_item::new(sys::PAIRLANE_SCHEME_KZG_BLOB) }
    }
}

#[derive(Clone, Copy, Debug)]
enum Indices<'a> {
    Each(&'a [u64]),
    Column(u64),
}

#[derive(Clone, Debug)]
pub(crate) struct Cells<'a> {
    commitments: Vec<&'a [u8]>,
    indices: Indices<'a>,
    cells: Vec<&'a [u8]>,
    proofs: Vec<&'a [u8]>,
}

impl<'a> Cells<'a> {
    fn item(
        commitments: Vec<&'a [u8]>,
        indices: Indices<'a>,
        cells: Vec<&'a [u8]>,
        proofs: Vec<&'a [u8]>,
    ) -> Item<'a> {
        Item::other(Other::Cells(Self { commitments, indices, cells, proofs }))
    }

    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let (indices, column) = match self.indices {
            Indices::Each(indices) => (indices, ptr::null()),
            Indices::Column(index) => (&[][..], loan.one(index)),
        };
        let raw = sys::pairlane_kzg_cells {
            struct_size: size_of::<sys::pairlane_kzg_cells>(),
            commitments: loan.list(&self.commitments),
            commitment_count: self.commitments.len(),
            indices: indices.as_ptr(),
            index_count: indices.len(),
            cells: loan.list(&self.cells),
            cell_count: self.cells.len(),
            proofs: loan.list(&self.proofs),
            proof_count: self.proofs.len(),
            column,
        };
        let item = sys::pairlane_item::new(sys::PAIRLANE_SCHEME_KZG_CELLS);
        sys::pairlane_item { cells: loan.one(raw), ..item }
    }
}
