//! The precompiles of EIP-196, from arkworks. A call that fails gives `None`.

use ark_bn254::{Fq, Fr, G1Affine, G1Projective};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{BigInteger, PrimeField};

const WORD_BYTES: usize = 32;

/// The input is padded with zeros, or cut, to fit.
fn words<const N: usize>(input: &[u8]) -> [[u8; WORD_BYTES]; N] {
    let mut bytes = input.iter().copied();
    std::array::from_fn(|_| std::array::from_fn(|_| bytes.next().unwrap_or(0)))
}

fn residue(word: [u8; WORD_BYTES]) -> Option<Fq> {
    let residue = Fq::from_be_bytes_mod_order(&word);
    (residue.into_bigint().to_bytes_be() == word).then_some(residue)
}

fn point(x: [u8; WORD_BYTES], y: [u8; WORD_BYTES]) -> Option<G1Affine> {
    if [x, y] == [[0; WORD_BYTES]; 2] {
        return Some(G1Affine::identity());
    }
    let point = G1Affine::new_unchecked(residue(x)?, residue(y)?);
    point.is_on_curve().then_some(point)
}

fn encode(point: G1Projective) -> Vec<u8> {
    let (x, y) = point.into_affine().xy().unwrap_or_default();
    [x, y].map(|coordinate| coordinate.into_bigint().to_bytes_be()).concat()
}

pub fn add(input: &[u8]) -> Option<Vec<u8>> {
    let [x1, y1, x2, y2] = words(input);
    Some(encode(point(x1, y1)? + point(x2, y2)?))
}

pub fn mul(input: &[u8]) -> Option<Vec<u8>> {
    let [x, y, scalar] = words(input);
    Some(encode(point(x, y)? * Fr::from_be_bytes_mod_order(&scalar)))
}
