//! The type parameters of a [`Decoded`](crate::Decoded) value. [`min_pk`](crate::min_pk) and
//! [`min_sig`](crate::min_sig) name their four combinations.

use std::fmt::Debug;
use std::hash::Hash;

use crate::sys;

/// A public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {}

/// A signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signature {}

/// G1 of BLS12-381.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum G1 {}

/// G2 of BLS12-381.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum G2 {}

/// [`Key`] or [`Signature`].
pub trait Role: sealed::Role {}
impl Role for Key {}
impl Role for Signature {}

/// [`G1`] or [`G2`].
pub trait Subgroup: sealed::Subgroup {
    /// An array of 48 bytes in G1, and 96 in G2.
    type Compressed: AsRef<[u8]> + for<'a> TryFrom<&'a [u8]>;
    /// An array of twice as many.
    type Uncompressed: AsRef<[u8]> + for<'a> TryFrom<&'a [u8]>;
}

impl Subgroup for G1 {
    type Compressed = [u8; 48];
    type Uncompressed = [u8; 96];
}

impl Subgroup for G2 {
    type Compressed = [u8; 96];
    type Uncompressed = [u8; 192];
}

/// No other crate can name these, so none can add a kind whose layout the C API does not know.
mod sealed {
    use super::{sys, Debug, Hash, Key, Signature, G1, G2};

    pub trait Role: Copy + Debug + Eq + Hash + Send + Sync + 'static {
        const IS_KEY: bool;
    }

    impl Role for Key {
        const IS_KEY: bool = true;
    }

    impl Role for Signature {
        const IS_KEY: bool = false;
    }

    pub trait Subgroup: Copy + Debug + Eq + Hash + Send + Sync + 'static {
        const IS_G1: bool;
        type Words: Copy + Default + Eq + Hash + Send + Sync;
    }

    impl Subgroup for G1 {
        const IS_G1: bool = true;
        type Words = [u64; size_of::<sys::pairlane_decoded_g1>() / 8];
    }

    impl Subgroup for G2 {
        const IS_G1: bool = false;
        type Words = [u64; size_of::<sys::pairlane_decoded_g2>() / 8];
    }
}
