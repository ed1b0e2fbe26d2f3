//! c-kzg on the mainnet setup. A list is the concatenation of its entries, and a check gives one byte.

use c_kzg::{ethereum_kzg_settings, Blob, Bytes32, Bytes48, Cell, Error, KzgSettings, BYTES_PER_CELL};

type Answer = Result<Vec<u8>, Error>;

fn setup() -> &'static KzgSettings {
    ethereum_kzg_settings(0)
}

pub fn commit(blob: &[u8]) -> Answer {
    Ok(setup().blob_to_kzg_commitment(&Blob::from_bytes(blob)?)?.to_vec())
}

/// The proof, and then the value at z.
pub fn open(blob: &[u8], z: &[u8]) -> Answer {
    let (proof, y) = setup().compute_kzg_proof(&Blob::from_bytes(blob)?, &Bytes32::from_bytes(z)?)?;
    Ok([&proof[..], &y[..]].concat())
}

/// Each cell, followed by its proof.
pub fn cells(blob: &[u8]) -> Answer {
    let (cells, proofs) = setup().compute_cells_and_kzg_proofs(&Blob::from_bytes(blob)?)?;
    Ok(cells.iter().zip(proofs.iter()).flat_map(|(cell, proof)| [&cell.to_bytes()[..], &proof[..]].concat()).collect())
}

pub fn verify_opening(commitment: &[u8], z: &[u8], y: &[u8], proof: &[u8]) -> Answer {
    let (commitment, proof) = (Bytes48::from_bytes(commitment)?, Bytes48::from_bytes(proof)?);
    let (z, y) = (Bytes32::from_bytes(z)?, Bytes32::from_bytes(y)?);
    Ok(vec![setup().verify_kzg_proof(&commitment, &z, &y, &proof)?.into()])
}

pub fn verify_blob(blob: &[u8], commitment: &[u8], proof: &[u8]) -> Answer {
    let (commitment, proof) = (Bytes48::from_bytes(commitment)?, Bytes48::from_bytes(proof)?);
    Ok(vec![setup().verify_blob_kzg_proof(&Blob::from_bytes(blob)?, &commitment, &proof)?.into()])
}

/// An index is 8 bytes, big-endian.
pub fn verify_cells(commitments: &[u8], indices: &[u8], cells: &[u8], proofs: &[u8]) -> Answer {
    let points = |list: &[u8]| list.chunks(48).map(Bytes48::from_bytes).collect::<Result<Vec<_>, _>>();
    let indices: Vec<_> = indices.as_chunks().0.iter().copied().map(u64::from_be_bytes).collect();
    let cells: Vec<_> = cells.chunks(BYTES_PER_CELL).map(Cell::from_bytes).collect::<Result<_, _>>()?;
    Ok(vec![setup().verify_cell_kzg_proof_batch(&points(commitments)?, &indices, &cells, &points(proofs)?)?.into()])
}
