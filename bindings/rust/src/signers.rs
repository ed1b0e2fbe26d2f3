//! The forms in which an item takes its keys and its signature.

use std::ffi::c_void;
use std::ptr;

use crate::decoded::Address;
use crate::kind::{Key, Role, Signature, Subgroup};
use crate::loan::Loan;
use crate::{sys, Decoded, Scheme};

/// A key or signature of an item.
#[derive(Clone, Copy, Debug)]
pub enum Point<'a> {
    Compressed(&'a [u8]),
    Decoded { address: Address<'a>, compressed_size: usize },
}

impl<'a> Point<'a> {
    fn decoded<R: Role, G: Subgroup>(value: &'a Decoded<R, G>) -> Self {
        Self::Decoded { address: value.address(), compressed_size: size_of::<G::Compressed>() }
    }

    /// The C API would refuse the whole batch for a value of the other group. So that is lent as no
    /// bytes, and has a bad length, as its encoding would.
    pub(crate) fn lend(self, wanted_size: usize) -> (sys::pairlane_bytes, *const c_void) {
        let nothing = b""[..].into();
        match self {
            Self::Compressed(bytes) => (bytes.into(), ptr::null()),
            Self::Decoded { address, compressed_size } if compressed_size == wanted_size => {
                (nothing, address.0)
            }
            Self::Decoded { .. } => (nothing, ptr::null()),
        }
    }
}

/// Compressed bytes, or a [`Decoded`] key.
pub trait AsKey {
    #[doc(hidden)]
    fn point(&self) -> Point<'_>;
}

impl<T: AsRef<[u8]> + ?Sized> AsKey for T {
    fn point(&self) -> Point<'_> {
        Point::Compressed(self.as_ref())
    }
}

impl<G: Subgroup> AsKey for Decoded<Key, G> {
    fn point(&self) -> Point<'_> {
        Point::decoded(self)
    }
}

/// Compressed bytes, or a [`Decoded`] signature.
pub trait AsSignature {
    #[doc(hidden)]
    fn point(&self) -> Point<'_>;
}

impl<T: AsRef<[u8]> + ?Sized> AsSignature for T {
    fn point(&self) -> Point<'_> {
        Point::Compressed(self.as_ref())
    }
}

impl<G: Subgroup> AsSignature for Decoded<Signature, G> {
    fn point(&self) -> Point<'_> {
        Point::decoded(self)
    }
}

/// References to decoded keys, in [`Keys`].
#[derive(Clone, Debug)]
pub struct DecodedKeys<'a> {
    addresses: Vec<Address<'a>>,
    compressed_size: usize,
    source: sys::pairlane_key_source,
    bits: &'a [u8],
}

/// The signers of an aggregate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Keys<'a> {
    /// The keys themselves. [`Keys::compressed`] gathers them.
    Compressed(Vec<&'a [u8]>),
    /// Indices into the [`KeyTable`](crate::KeyTable).
    Indexed(&'a [u64]),
    /// Those of the indices that the bits choose, least significant bit first. There must be
    /// exactly enough bytes, with zero padding.
    Bits(&'a [u64], &'a [u8]),
    /// The same, with SSZ's closing 1 bit.
    Bitlist(&'a [u64], &'a [u8]),
    /// From [`Keys::decoded`] and its like.
    Decoded(DecodedKeys<'a>),
}

pub(crate) fn slices<'a, T: AsRef<[u8]> + ?Sized + 'a>(
    rows: impl IntoIterator<Item = &'a T>,
) -> Vec<&'a [u8]> {
    rows.into_iter().map(AsRef::as_ref).collect()
}

impl<'a> Keys<'a> {
    /// Borrows keys from any collection of them.
    pub fn compressed<T: AsRef<[u8]> + ?Sized + 'a>(keys: impl IntoIterator<Item = &'a T>) -> Self {
        Self::Compressed(slices(keys))
    }

    /// Borrows decoded keys from wherever they lie. Only their addresses are gathered.
    pub fn decoded<G: Subgroup>(keys: impl IntoIterator<Item = &'a Decoded<Key, G>>) -> Self {
        Self::gather(keys, sys::PAIRLANE_KEYS_DECODED, &[])
    }

    /// Those of the decoded keys that the bits choose, as in [`Keys::Bits`].
    pub fn decoded_bits<G: Subgroup>(
        keys: impl IntoIterator<Item = &'a Decoded<Key, G>>,
        bits: &'a [u8],
    ) -> Self {
        Self::gather(keys, sys::PAIRLANE_KEYS_DECODED_BITS, bits)
    }

    /// The same, with SSZ's closing 1 bit.
    pub fn decoded_bitlist<G: Subgroup>(
        keys: impl IntoIterator<Item = &'a Decoded<Key, G>>,
        bitlist: &'a [u8],
    ) -> Self {
        Self::gather(keys, sys::PAIRLANE_KEYS_DECODED_BITLIST, bitlist)
    }

    fn gather<G: Subgroup>(
        keys: impl IntoIterator<Item = &'a Decoded<Key, G>>,
        source: sys::pairlane_key_source,
        bits: &'a [u8],
    ) -> Self {
        let addresses = keys.into_iter().map(Decoded::address).collect();
        let compressed_size = size_of::<G::Compressed>();
        Self::Decoded(DecodedKeys { addresses, compressed_size, source, bits })
    }

    pub(crate) fn lend(&self, scheme: Scheme, loan: &mut Loan, raw: &mut sys::pairlane_item) {
        let (source, indices, bits) = match *self {
            Self::Decoded(ref keys) => {
                raw.key_count = keys.addresses.len();
                if keys.addresses.is_empty() || keys.compressed_size == scheme.key_size() {
                    (raw.key_source, raw.bits) = (keys.source, keys.bits.into());
                    raw.decoded_keys = keys.addresses.as_ptr().cast();
                } else {
                    raw.keys = loan.list(&vec![b""; raw.key_count]); // As in `Point::lend`.
                }
                return;
            }
            Self::Compressed(ref keys) => {
                (raw.keys, raw.key_count) = (loan.list(keys), keys.len());
                return;
            }
            Self::Indexed(indices) => (sys::PAIRLANE_KEYS_INDEXED, indices, &[][..]),
            Self::Bits(indices, bits) => (sys::PAIRLANE_KEYS_BITS, indices, bits),
            Self::Bitlist(indices, bits) => (sys::PAIRLANE_KEYS_BITLIST, indices, bits),
        };
        raw.key_source = source;
        (raw.key_indices, raw.key_count) = (indices.as_ptr(), indices.len());
        raw.bits = bits.into();
    }
}
