use std::fmt;
use std::str::FromStr;

use crate::error::{c_string, check};
use crate::loan::Loan;
use crate::schemes::Other;
use crate::signers::{slices, Point};
use crate::{raw, sys, AsKey, AsSignature, Error, Keys};

/// A BLS12-381 ciphersuite of draft-irtf-cfrg-bls-signature. Points are compressed.
///
/// ```
/// # use pairlane::Scheme;
/// let scheme: Scheme = "min-sig-basic".parse()?;
/// assert_eq!((scheme.key_size(), scheme.signature_size()), (96, 48));
/// # Ok::<(), pairlane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// Keys in G1, with proofs of possession. This is Ethereum's, for attestations too.
    #[default]
    MinPkPop = 0,
    /// Keys in G1, and the messages of an aggregate must differ.
    MinPkBasic = 1,
    /// Keys in G1, and each message is prefixed with its key.
    MinPkAug = 2,
    /// Keys in G2, with proofs of possession.
    MinSigPop = 3,
    /// Keys in G2, and the messages of an aggregate must differ.
    MinSigBasic = 4,
    /// Keys in G2, and each message is prefixed with its key.
    MinSigAug = 5,
    /// For Ethereum's sync aggregates alone: `MinPkPop`, except that no keys and the infinity
    /// signature are a valid fast aggregate.
    EthSync = 6,
}

impl Scheme {
    const ALL: [Self; 7] = [
        Self::MinPkPop,
        Self::MinPkBasic,
        Self::MinPkAug,
        Self::MinSigPop,
        Self::MinSigBasic,
        Self::MinSigAug,
        Self::EthSync,
    ];

    /// A name such as `min-pk-pop`.
    pub fn name(self) -> &'static str {
        // SAFETY: any number gives a static string.
        unsafe { raw::text(sys::pairlane_scheme_name(self as u32)) }
    }

    /// In bytes.
    pub fn key_size(self) -> usize {
        // SAFETY: any number will do.
        unsafe { sys::pairlane_key_size(self as u32) }
    }

    /// In bytes.
    pub fn signature_size(self) -> usize {
        // SAFETY: any number will do.
        unsafe { sys::pairlane_signature_size(self as u32) }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let text = c_string(name)?;
        let mut number = 0;
        // SAFETY: the name outlives the call.
        check(unsafe { sys::pairlane_scheme_find(&mut number, text.as_ptr()) })?;
        let found = Self::ALL.into_iter().find(|&scheme| scheme as u32 == number);
        found.ok_or_else(|| {
            Error::Unsupported(format!("there is no BLS ciphersuite named {name:?}"))
        })
    }
}

#[derive(Clone, Debug)]
enum Shape<'a> {
    Single(Point<'a>, &'a [u8]),
    SingleIndexed(u64, &'a [u8]),
    FastAggregate(Keys<'a>, &'a [u8]),
    Aggregate(Keys<'a>, Vec<&'a [u8]>),
}

#[derive(Clone, Debug)]
struct Signed<'a> {
    scheme: Scheme,
    shape: Shape<'a>,
    signature: Point<'a>,
    dst: Option<&'a [u8]>,
}

impl Signed<'_> {
    fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let mut raw = sys::pairlane_item::new(self.scheme as u32);
        (raw.signature, raw.decoded_signature) = self.signature.lend(self.scheme.signature_size());
        if let Some(dst) = self.dst {
            raw.dst = dst.into();
        }
        match self.shape {
            Shape::Single(key, message) => {
                (raw.key, raw.decoded_key) = key.lend(self.scheme.key_size());
                if !raw.decoded_key.is_null() {
                    raw.key_source = sys::PAIRLANE_KEYS_DECODED;
                }
                raw.message = message.into();
            }
            Shape::SingleIndexed(index, message) => {
                (raw.key_source, raw.key_index) = (sys::PAIRLANE_KEYS_INDEXED, index);
                raw.message = message.into();
            }
            Shape::FastAggregate(ref keys, message) => {
                raw.shape = sys::PAIRLANE_SHAPE_FAST_AGGREGATE;
                keys.lend(self.scheme, loan, &mut raw);
                raw.message = message.into();
            }
            Shape::Aggregate(ref keys, ref messages) => {
                raw.shape = sys::PAIRLANE_SHAPE_AGGREGATE;
                keys.lend(self.scheme, loan, &mut raw);
                (raw.messages, raw.message_count) = (loan.list(messages), messages.len());
            }
        }
        raw
    }
}

#[derive(Clone, Debug)]
enum Claim<'a> {
    Signed(Signed<'a>),
    Other(Other<'a>),
}

/// Something to judge, which borrows its bytes or [`Decoded`](crate::Decoded) values. A batch may
/// mix schemes and shapes.
///
/// Signatures are under [`Scheme::MinPkPop`] unless [`Item::with_scheme`] says otherwise. A decoded
/// value of another group than its scheme needs is malformed, as its bytes would be.
#[derive(Clone, Debug)]
#[must_use]
pub struct Item<'a>(Claim<'a>);

impl<'a> Item<'a> {
    fn signed(shape: Shape<'a>, signature: &'a (impl AsSignature + ?Sized)) -> Self {
        let signature = signature.point();
        Self(Claim::Signed(Signed { scheme: Scheme::default(), shape, signature, dst: None }))
    }

    pub(crate) fn other(other: Other<'a>) -> Self {
        Self(Claim::Other(other))
    }

    /// One key's signature of one message.
    pub fn single(
        key: &'a (impl AsKey + ?Sized),
        message: &'a [u8],
        signature: &'a (impl AsSignature + ?Sized),
    ) -> Self {
        Self::signed(Shape::Single(key.point(), message), signature)
    }

    /// The same, for a key of the [`KeyTable`](crate::KeyTable).
    pub fn single_indexed(
        index: u64,
        message: &'a [u8],
        signature: &'a (impl AsSignature + ?Sized),
    ) -> Self {
        Self::signed(Shape::SingleIndexed(index, message), signature)
    }

    /// Several keys' signature of one message, under a `Pop` scheme or `EthSync`. This is sound
    /// only for keys whose proofs of possession have been checked.
    pub fn fast_aggregate(
        keys: Keys<'a>,
        message: &'a [u8],
        signature: &'a (impl AsSignature + ?Sized),
    ) -> Self {
        Self::signed(Shape::FastAggregate(keys, message), signature)
    }

    /// Several keys' signature of a message each.
    pub fn aggregate<T: AsRef<[u8]> + ?Sized + 'a>(
        keys: Keys<'a>,
        messages: impl IntoIterator<Item = &'a T>,
        signature: &'a (impl AsSignature + ?Sized),
    ) -> Self {
        Self::signed(Shape::Aggregate(keys, slices(messages)), signature)
    }

    /// Sets a signature's ciphersuite. Other items have none.
    pub fn with_scheme(mut self, scheme: Scheme) -> Self {
        if let Claim::Signed(signed) = &mut self.0 {
            signed.scheme = scheme;
        }
        self
    }

    /// Sets a signature's domain separation tag, in place of its scheme's. Other items have none.
    pub fn with_dst(mut self, dst: &'a [u8]) -> Self {
        if let Claim::Signed(signed) = &mut self.0 {
            signed.dst = Some(dst);
        }
        self
    }

    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        match &self.0 {
            Claim::Signed(signed) => signed.lend(loan),
            Claim::Other(other) => other.lend(loan),
        }
    }
}
