//! A client's checks of blobs and data columns, with pairlane in place of c-kzg.

use c_kzg::{Blob, Bytes48, BYTES_PER_CELL};
use pairlane::{Error, Item, Verdict, Verdicts, Verifier};

#[cfg(test)]
mod tests;

/// c-kzg's own `Cell` lends its bytes only by copying them.
type Cell = [u8; BYTES_PER_CELL];

/// As c-kzg answers: malformed input is an error, and an empty batch is true.
fn like_c_kzg(verdicts: Verdicts) -> Result<bool, Error> {
    verdicts.into_iter().try_fold(true, |all, verdict| match verdict {
        Verdict::Valid => Ok(all),
        Verdict::Invalid(_) => Ok(false),
        Verdict::Malformed(_) | Verdict::Unprocessed(_) => Err(Error::NotValid(verdict)),
    })
}

fn points(list: &[Bytes48]) -> impl Iterator<Item = &[u8]> {
    list.iter().map(|point| &point[..])
}

fn verify_blob_kzg_proof_batch(
    verifier: &Verifier,
    blobs: &[Blob],
    commitments: &[Bytes48],
    proofs: &[Bytes48],
) -> Result<bool, Error> {
    if commitments.len() != blobs.len() || proofs.len() != blobs.len() {
        return Err(Error::Argument("each blob needs a commitment and a proof".into()));
    }
    let item = |i: usize| Item::kzg_blob(&blobs[i][..], &commitments[i][..], &proofs[i][..]);
    like_c_kzg(verifier.verify_batch(&(0..blobs.len()).map(item).collect::<Vec<_>>()))
}

fn verify_cell_kzg_proof_batch(
    verifier: &Verifier,
    commitments: &[Bytes48],
    indices: &[u64],
    cells: &[Cell],
    proofs: &[Bytes48],
) -> Result<bool, Error> {
    let item = Item::kzg_cells(points(commitments), indices, cells, points(proofs));
    like_c_kzg(verifier.verify_batch(&[item]))
}

/// The part of a data column sidecar that KZG judges.
#[derive(Clone)]
struct Sidecar {
    index: u64,
    column: Vec<Cell>,
    commitments: Vec<Bytes48>,
    proofs: Vec<Bytes48>,
}

/// The sidecars share one pairing check, and each gets a verdict of its own.
fn verify_columns(verifier: &Verifier, sidecars: &[Sidecar]) -> Verdicts {
    let items = sidecars
        .iter()
        .map(|s| Item::kzg_column(points(&s.commitments), s.index, &s.column, points(&s.proofs)));
    verifier.verify_batch(&items.collect::<Vec<_>>())
}

/// Blobs, with all that a proposer makes for them. That work stays with c-kzg.
#[derive(Clone, Default)]
struct Block {
    blobs: Vec<Blob>,
    commitments: Vec<Bytes48>,
    proofs: Vec<Bytes48>,
    sidecars: Vec<Sidecar>,
}

impl Block {
    fn new(blobs: Vec<Blob>) -> Result<Self, c_kzg::Error> {
        let setup = c_kzg::ethereum_kzg_settings(0);
        let mut block = Self::default();
        let mut rows = Vec::new();
        for blob in &blobs {
            let commitment = setup.blob_to_kzg_commitment(blob)?.to_bytes();
            block.proofs.push(setup.compute_blob_kzg_proof(blob, &commitment)?.to_bytes());
            block.commitments.push(commitment);
            rows.push(setup.compute_cells_and_kzg_proofs(blob)?);
        }
        let sidecar = |i: usize| Sidecar {
            index: i as u64,
            column: rows.iter().map(|(cells, _)| cells[i].to_bytes()).collect(),
            commitments: block.commitments.clone(),
            proofs: rows.iter().map(|(_, proofs)| proofs[i].to_bytes()).collect(),
        };
        block.sidecars = (0..c_kzg::CELLS_PER_EXT_BLOB).map(sidecar).collect();
        Ok(Self { blobs, ..block })
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut blobs = vec![Blob::default(); 2];
    blobs[0][1..6].copy_from_slice(b"hello");
    blobs[1][1..6].copy_from_slice(b"world");
    let Block { blobs, commitments, proofs, mut sidecars } = Block::new(blobs)?;

    let verifier = Verifier::new()?;
    println!("blobs: {}", verify_blob_kzg_proof_batch(&verifier, &blobs, &commitments, &proofs)?);
    let Sidecar { column, proofs, .. } = &sidecars[5];
    let valid = verify_cell_kzg_proof_batch(&verifier, &commitments, &[5, 5], column, proofs)?;
    println!("cells: {valid}");

    sidecars[77].column[1][31] ^= 1;
    for (peer, verdict) in verify_columns(&verifier, &sidecars).into_iter().enumerate() {
        match verdict {
            Verdict::Valid => {}
            Verdict::Invalid(fault) | Verdict::Malformed(fault) => println!("peer {peer}: {fault}"),
            Verdict::Unprocessed(fault) => println!("not judged, so blame no one: {fault}"),
        }
    }
    Ok(())
}
