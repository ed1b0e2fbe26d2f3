//! The precompiles of EIP-2537, from blst's primitives. A call that fails gives `None`.

use blst::*;
use std::collections::HashSet;

const RESIDUE_BYTES: usize = 64;
const PADDING_BYTES: usize = 16;
const SCALAR_BYTES: usize = 32;

/// What a function of blst writes through its first argument.
fn written<T: Default>(write: impl FnOnce(&mut T)) -> T {
    let mut value = T::default();
    write(&mut value);
    value
}

pub trait Field: Sized {
    fn encode(&self) -> Vec<u8>;
    fn decode(bytes: &[u8]) -> Option<Self>;
}

impl Field for blst_fp {
    fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![0; RESIDUE_BYTES];
        unsafe { blst_bendian_from_fp(bytes[PADDING_BYTES..].as_mut_ptr(), self) };
        bytes
    }

    /// Only the bytes of a residue below p, padded with zeros, come back as they were.
    fn decode(bytes: &[u8]) -> Option<Self> {
        let bytes: &[u8; RESIDUE_BYTES] = bytes.try_into().ok()?;
        let residue: Self = written(|out| unsafe { blst_fp_from_bendian(out, bytes[PADDING_BYTES..].as_ptr()) });
        (residue.encode() == bytes).then_some(residue)
    }
}

impl Field for blst_fp2 {
    fn encode(&self) -> Vec<u8> {
        self.fp.iter().flat_map(Field::encode).collect()
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (real, imaginary) = bytes.split_at_checked(RESIDUE_BYTES)?;
        Some(blst_fp2 { fp: [Field::decode(real)?, Field::decode(imaginary)?] })
    }
}

/// The encoded points that have passed their subgroup check. Long products repeat their points.
pub type Members = HashSet<Vec<u8>>;

/// Defines a group's precompiles. For blst too, the affine point (0, 0) is infinity.
macro_rules! define_group {
    ($name:ident, $degree:expr, $affine:ident, $from_affine:ident, $to_affine:ident, $on_curve:ident,
     $in_group:ident, $add:ident, $map:ident, $uncompress:ident) => {
        pub mod $name {
            use super::*;

            pub const POINT_BYTES: usize = 2 * $degree * RESIDUE_BYTES;

            fn encode(point: $affine) -> Vec<u8> {
                [point.x.encode(), point.y.encode()].concat()
            }

            fn decode(bytes: &[u8]) -> Option<$affine> {
                let (x, y) = bytes.split_at_checked(POINT_BYTES / 2)?;
                let point = $affine { x: Field::decode(x)?, y: Field::decode(y)? };
                unsafe { $on_curve(&point) }.then_some(point)
            }

            pub fn member(bytes: &[u8], members: &mut Members) -> Option<$affine> {
                let point = decode(bytes)?;
                if !members.contains(bytes) {
                    unsafe { $in_group(&point) }.then(|| members.insert(bytes.to_vec()))?;
                }
                Some(point)
            }

            pub fn add(input: &[u8]) -> Option<Vec<u8>> {
                let (a, b) = input.split_at_checked(POINT_BYTES)?;
                let (a, b) = (decode(a)?, decode(b)?);
                let a = written(|out| unsafe { $from_affine(out, &a) });
                let sum = written(|out| unsafe { $add(out, &a, &b) });
                Some(encode(written(|out| unsafe { $to_affine(out, &sum) })))
            }

            pub fn msm(input: &[u8], members: &mut Members) -> Option<Vec<u8>> {
                let (mut points, mut scalars) = (Vec::new(), Vec::new());
                for (point, scalar) in items(input, POINT_BYTES, SCALAR_BYTES)? {
                    let point = member(point, members)?;
                    if point != $affine::default() {
                        points.push(point);
                        scalars.extend(scalar.iter().rev());
                    }
                }
                let sum = if points.is_empty() { Default::default() } else { points.mult(&scalars, 8 * SCALAR_BYTES) };
                Some(encode(written(|out| unsafe { $to_affine(out, &sum) })))
            }

            pub fn map(input: &[u8]) -> Option<Vec<u8>> {
                let element = Field::decode(input)?;
                let point = written(|out| unsafe { $map(out, &element, std::ptr::null()) });
                Some(encode(written(|out| unsafe { $to_affine(out, &point) })))
            }

            /// A compressed point of the curve, in or outside the subgroup, as the precompiles take it.
            pub fn uncompress(compressed: &[u8]) -> Option<Vec<u8>> {
                let compressed: &[u8; 48 * $degree] = compressed.try_into().ok()?;
                let mut point = $affine::default();
                is_decoded(unsafe { $uncompress(&mut point, compressed.as_ptr()) }).then(|| encode(point))
            }
        }
    };
}
#[rustfmt::skip]
define_group!(g1, 1, blst_p1_affine, blst_p1_from_affine, blst_p1_to_affine, blst_p1_affine_on_curve,
    blst_p1_affine_in_g1, blst_p1_add_or_double_affine, blst_map_to_g1, blst_p1_uncompress);
#[rustfmt::skip]
define_group!(g2, 2, blst_p2_affine, blst_p2_from_affine, blst_p2_to_affine, blst_p2_affine_on_curve,
    blst_p2_affine_in_g2, blst_p2_add_or_double_affine, blst_map_to_g2, blst_p2_uncompress);

/// blst decodes the points with x = 0, which have order 3, and then objects to them.
pub fn is_decoded(status: BLST_ERROR) -> bool {
    matches!(status, BLST_ERROR::BLST_SUCCESS | BLST_ERROR::BLST_POINT_NOT_IN_GROUP)
}

/// One or more items, each of two parts with these lengths.
fn items(input: &[u8], first: usize, second: usize) -> Option<impl Iterator<Item = (&[u8], &[u8])>> {
    let fits = !input.is_empty() && input.len() % (first + second) == 0;
    fits.then(|| input.chunks(first + second).map(move |item| item.split_at(first)))
}

pub fn pairing(input: &[u8], members: &mut Members) -> Option<Vec<u8>> {
    let mut product = blst_fp12::default(); // It is 1.
    for (p, q) in items(input, g1::POINT_BYTES, g2::POINT_BYTES)? {
        let (p, q) = (g1::member(p, members)?, g2::member(q, members)?);
        if p != blst_p1_affine::default() && q != blst_p2_affine::default() {
            product *= blst_fp12::miller_loop(&q, &p);
        }
    }
    let mut word = vec![0; 32];
    word[31] = u8::from(unsafe { blst_fp12_is_one(&product.final_exp()) });
    Some(word)
}
