//! The peers' arithmetic, one line at a time, for scripts that make records of their own.

use crate::eip2537::{self, g1, g2, is_decoded, Members};
use crate::suite::{with_variant, Suite};
use crate::{eip196, kzg, Result};
use blst::*;

/// Defines the sum of compressed points, in or outside the subgroup. It is `None` if one is off the curve.
macro_rules! define_sum {
    ($name:ident, $bytes:expr, $point:ty, $affine:ty, $uncompress:ident, $add:ident, $compress:ident) => {
        fn $name(points: &[Vec<u8>]) -> Option<Vec<u8>> {
            let mut sum = <$point>::default();
            for encoded in points {
                let encoded: &[u8; $bytes] = encoded.as_slice().try_into().ok()?;
                let mut point = <$affine>::default();
                if !is_decoded(unsafe { $uncompress(&mut point, encoded.as_ptr()) }) {
                    return None;
                }
                let before = sum;
                unsafe { $add(&mut sum, &before, &point) };
            }
            let mut encoded = vec![0; $bytes];
            unsafe { $compress(encoded.as_mut_ptr(), &sum) };
            Some(encoded)
        }
    };
}
define_sum!(sum_g1, 48, blst_p1, blst_p1_affine, blst_p1_uncompress, blst_p1_add_or_double_affine, blst_p1_compress);
define_sum!(sum_g2, 96, blst_p2, blst_p2_affine, blst_p2_uncompress, blst_p2_add_or_double_affine, blst_p2_compress);

fn with_secret(suite: &Suite, command: &str, operands: &[Vec<u8>]) -> Result<Vec<u8>> {
    with_variant!(suite, bls, {
        let secret_key = |bytes| bls::SecretKey::from_bytes(bytes).map_err(|_| "a secret must be from 1 to r - 1");
        match (command, operands) {
            ("key", [secret]) => Ok(secret_key(secret)?.sk_to_pk().compress().to_vec()),
            ("sign", [secret, message, dst]) => {
                let dst = if dst.is_empty() { suite.dst.as_bytes() } else { dst };
                Ok(secret_key(secret)?.sign(message, dst, &[]).compress().to_vec())
            }
            _ => Err(format!("cannot calculate {command} of {} operands", operands.len()).into()),
        }
    })
}

/// The answer is empty if the peer refuses the operands.
pub fn answer(suite: &Suite, members: &mut Members, line: &str) -> Result<Vec<u8>> {
    let mut words = line.split(' ');
    let command = words.next().unwrap_or_default();
    let operands = words.map(hex::decode).collect::<std::result::Result<Vec<_>, _>>()?;
    let answer = match (command, operands.as_slice()) {
        ("add", points) => sum_g1(points).or_else(|| sum_g2(points)),
        ("uncompress", [point]) => g1::uncompress(point).or_else(|| g2::uncompress(point)),

        ("bn254-add", [input]) => eip196::add(input),
        ("bn254-mul", [input]) => eip196::mul(input),
        ("bls12-g1-add", [input]) => g1::add(input),
        ("bls12-g2-add", [input]) => g2::add(input),
        ("bls12-g1-msm", [input]) => g1::msm(input, members),
        ("bls12-g2-msm", [input]) => g2::msm(input, members),
        ("bls12-pairing", [input]) => eip2537::pairing(input, members),
        ("bls12-map-fp-to-g1", [input]) => g1::map(input),
        ("bls12-map-fp2-to-g2", [input]) => g2::map(input),

        ("commit", [blob]) => kzg::commit(blob).ok(),
        ("open", [blob, z]) => kzg::open(blob, z).ok(),
        ("cells", [blob]) => kzg::cells(blob).ok(),
        ("kzg", [commitment, z, y, proof]) => kzg::verify_opening(commitment, z, y, proof).ok(),
        ("kzg-blob", [blob, commitment, proof]) => kzg::verify_blob(blob, commitment, proof).ok(),
        ("kzg-cells", [commitments, indices, cells, proofs]) => {
            kzg::verify_cells(commitments, indices, cells, proofs).ok()
        }

        _ => Some(with_secret(suite, command, &operands)?),
    };
    Ok(answer.unwrap_or_default())
}
