//! blst's arithmetic, one line at a time, for scripts that make records of their own.

use crate::suite::{with_variant, Suite};
use crate::Result;
use blst::BLST_ERROR::{BLST_POINT_NOT_IN_GROUP, BLST_SUCCESS};
use blst::*;

/// Defines the sum of compressed points, in or outside the subgroup. It is `None` if one is off the curve.
macro_rules! define_sum {
    ($name:ident, $bytes:expr, $point:ty, $affine:ty, $uncompress:ident, $add:ident, $compress:ident) => {
        fn $name(points: &[Vec<u8>]) -> Option<Vec<u8>> {
            let mut sum = <$point>::default();
            for encoded in points {
                let encoded: &[u8; $bytes] = encoded.as_slice().try_into().ok()?;
                let mut point = <$affine>::default();
                // blst decodes the points with x = 0, which have order 3, and then objects to them.
                let status = unsafe { $uncompress(&mut point, encoded.as_ptr()) };
                if !matches!(status, BLST_SUCCESS | BLST_POINT_NOT_IN_GROUP) {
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

pub fn answer(suite: &Suite, line: &str) -> Result<Vec<u8>> {
    let mut words = line.split(' ');
    let command = words.next().unwrap_or_default();
    let operands = words.map(hex::decode).collect::<std::result::Result<Vec<_>, _>>()?;
    with_variant!(suite, bls, {
        let secret_key = |bytes| bls::SecretKey::from_bytes(bytes).map_err(|_| "a secret must be from 1 to r - 1");
        match (command, operands.as_slice()) {
            ("key", [secret]) => Ok(secret_key(secret)?.sk_to_pk().compress().to_vec()),
            ("sign", [secret, message, dst]) => {
                let dst = if dst.is_empty() { suite.dst.as_bytes() } else { dst };
                Ok(secret_key(secret)?.sign(message, dst, &[]).compress().to_vec())
            }
            ("add", points) => Ok(sum_g1(points).or_else(|| sum_g2(points)).unwrap_or_default()),
            _ => Err(format!("cannot calculate {line}").into()),
        }
    })
}
