use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::AddAssign;
use std::{fmt, ptr};

use crate::error::{check, check_inputs, Error};
use crate::kind::{Key, Role, Signature, Subgroup};
use crate::loan::Loan;
use crate::{sys, Scheme, Verdicts, Verifier};

type Decode = unsafe extern "C" fn(
    *const sys::pairlane_verifier,
    *mut sys::pairlane_result,
    *mut c_void,
    usize,
    u32,
    *const sys::pairlane_bytes,
    usize,
) -> sys::pairlane_status;

/// For calls that only a defect could fail, since our types rule out their errors.
fn infallible(status: sys::pairlane_status) {
    check(status).expect("the library refuses a value of its own");
}

/// A key or signature that has passed its checks, which items do not repeat. Its usual names are in
/// [`min_pk`](crate::min_pk) and [`min_sig`](crate::min_sig).
///
/// ```
/// use pairlane::min_pk::{PublicKey, Signature};
/// use pairlane::{Item, Verifier};
///
/// # let line = include_str!("../../../examples/signatures.jsonl").lines().next().unwrap();
/// # let record: serde_json::Value = serde_json::from_str(line).unwrap();
/// # let [key_bytes, message, signature_bytes] = ["pubkey", "message", "signature"]
/// #     .map(|name| hex::decode(&record[name].as_str().unwrap()[2..]).unwrap());
/// let verifier = Verifier::new()?;
/// let key = PublicKey::decode(&verifier, &key_bytes)?;
/// let signature = Signature::decode(&verifier, &signature_bytes)?;
/// assert!(verifier.verify(&Item::single(&key, &message, &signature)).is_valid());
/// assert_eq!(PublicKey::restore_trusted(&verifier, &key.uncompressed())?, key);
/// # Ok::<(), pairlane::Error>(())
/// ```
///
/// A signature, which may be infinity, does not pass for a key:
///
/// ```compile_fail,E0277
/// # fn item(signature: &pairlane::min_sig::Signature) -> pairlane::Item {
/// pairlane::Item::single(signature, b"", signature)
/// # }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Decoded<R: Role, G: Subgroup>(G::Words, PhantomData<R>);

impl<R: Role, G: Subgroup> Decoded<R, G> {
    /// Tells the C API the group.
    const SCHEME: u32 =
        if R::IS_KEY == G::IS_G1 { Scheme::MinPkPop } else { Scheme::MinSigPop } as u32;

    /// Room for the C API to write to. It must not reach a user unwritten.
    pub(crate) fn blank() -> Self {
        Self(Default::default(), PhantomData)
    }

    pub(crate) fn address(&self) -> Address<'_> {
        Address(ptr::from_ref(self).cast(), PhantomData)
    }

    fn as_mut_ptr(&mut self) -> *mut c_void {
        ptr::from_mut(self).cast()
    }

    /// Checks the length, encoding, curve and subgroup of a compressed or uncompressed point. A key
    /// may not be infinity. A bad point is [`Error::NotValid`].
    pub fn decode(verifier: &Verifier, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode_batch(verifier, &[bytes]).remove(0)
    }

    /// [`decode`](Self::decode) for many, which costs less for each.
    pub fn decode_batch(
        verifier: &Verifier,
        points: &[impl AsRef<[u8]>],
    ) -> Vec<Result<Self, Error>> {
        let call =
            if R::IS_KEY { sys::pairlane_decode_keys } else { sys::pairlane_decode_signatures };
        Self::read(call, verifier, points)
    }

    /// [`decode`](Self::decode) **without the subgroup check**, for a point that you have decoded
    /// before and kept in a store of your own. Whoever can write that store can forge. Uncompressed
    /// points are the quick ones.
    pub fn restore_trusted(verifier: &Verifier, bytes: &[u8]) -> Result<Self, Error> {
        Self::restore_trusted_batch(verifier, &[bytes]).remove(0)
    }

    /// [`restore_trusted`](Self::restore_trusted) for many.
    pub fn restore_trusted_batch(
        verifier: &Verifier,
        points: &[impl AsRef<[u8]>],
    ) -> Vec<Result<Self, Error>> {
        let call = if R::IS_KEY {
            sys::pairlane_restore_trusted_keys
        } else {
            sys::pairlane_restore_trusted_signatures
        };
        Self::read(call, verifier, points)
    }

    fn read(
        call: Decode,
        verifier: &Verifier,
        points: &[impl AsRef<[u8]>],
    ) -> Vec<Result<Self, Error>> {
        let mut loan = Loan::default();
        let mut values = vec![Self::blank(); points.len()];
        // SAFETY: there is a result and a value for each point, and the loan outlives the call.
        let verdicts = Verdicts::written_by(points.len(), |results| unsafe {
            call(
                verifier.0.get(),
                results,
                values.as_mut_ptr().cast(),
                size_of_val(&values[..]),
                Self::SCHEME,
                loan.list(points),
                points.len(),
            )
        });
        let outcomes = verdicts.into_iter().zip(values);
        outcomes.map(|(verdict, value)| verdict.into_result().map(|()| value)).collect()
    }

    /// The sum. No keys, or keys that sum to infinity, are [`Error::NotValid`]. For values that
    /// arrive one at a time, there is [`RunningSum`].
    pub fn aggregate<'a>(
        verifier: &Verifier,
        values: impl IntoIterator<Item = &'a Self>,
    ) -> Result<Self, Error> {
        let call = if R::IS_KEY {
            sys::pairlane_aggregate_decoded_keys
        } else {
            sys::pairlane_aggregate_decoded_signatures
        };
        let addresses: Vec<_> = values.into_iter().map(Self::address).collect();
        let mut sum = Self::blank();
        // SAFETY: the size is that of the sum, and the values are borrowed throughout.
        check_inputs(|fault| unsafe {
            call(
                verifier.0.get(),
                sum.as_mut_ptr(),
                size_of::<Self>(),
                fault,
                Self::SCHEME,
                addresses.as_ptr().cast(),
                addresses.len(),
            )
        })?;
        Ok(sum)
    }

    /// The encoding for the wire.
    pub fn compressed(&self) -> G::Compressed {
        self.encode()
    }

    /// The encoding for a store, since it is quick to restore.
    pub fn uncompressed(&self) -> G::Uncompressed {
        self.encode()
    }

    fn encode<Array: for<'a> TryFrom<&'a [u8]>>(&self) -> Array {
        let mut room = [0; 192];
        let bytes = &mut room[..size_of::<Array>()];
        // SAFETY: the size is that of the slice.
        infallible(unsafe {
            sys::pairlane_decoded_encode(bytes.as_mut_ptr(), bytes.len(), self.address().0)
        });
        Array::try_from(bytes).ok().expect("the slice has the array's size")
    }
}

impl<R: Role, G: Subgroup> fmt::Debug for Decoded<R, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("0x")?;
        self.compressed().as_ref().iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// A borrowed [`Decoded`] of any kind, as the C API takes it.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Address<'a>(pub(crate) *const c_void, PhantomData<&'a ()>);

// SAFETY: it stands for a shared reference to plain words.
unsafe impl Send for Address<'_> {}
// SAFETY: likewise.
unsafe impl Sync for Address<'_> {}

/// Sums keys or signatures that arrive one at a time. `+=` takes a value, or another sum.
///
/// ```
/// # use pairlane::min_pk::{Signature, SignatureSum};
/// # fn aggregate(arrivals: std::sync::mpsc::Receiver<Signature>) -> Signature {
/// let mut sum = SignatureSum::new();
/// for signature in arrivals {
///     sum += &signature;
/// }
/// sum.to_signature()
/// # }
/// ```
#[derive(Clone, Copy)]
pub struct RunningSum<R: Role, G: Subgroup>(sys::pairlane_running_sum, PhantomData<(R, G)>);

impl<R: Role, G: Subgroup> RunningSum<R, G> {
    /// The empty sum.
    pub fn new() -> Self {
        // SAFETY: it holds only numbers, and all zeros is the empty sum.
        Self(unsafe { std::mem::zeroed() }, PhantomData)
    }
}

impl<G: Subgroup> RunningSum<Key, G> {
    /// The sum so far. No keys, or keys that sum to infinity, are [`Error::NotValid`].
    pub fn to_key(&self) -> Result<Decoded<Key, G>, Error> {
        let mut key = Decoded::<Key, G>::blank();
        let (size, scheme) = (size_of_val(&key), Decoded::<Key, G>::SCHEME);
        // SAFETY: the size is that of the key.
        check_inputs(|fault| unsafe {
            sys::pairlane_running_sum_to_key(&self.0, key.as_mut_ptr(), size, fault, scheme)
        })?;
        Ok(key)
    }
}

impl<G: Subgroup> RunningSum<Signature, G> {
    /// The sum so far. That of no signatures is infinity.
    pub fn to_signature(&self) -> Decoded<Signature, G> {
        let mut signature = Decoded::<Signature, G>::blank();
        let (size, scheme) = (size_of_val(&signature), Decoded::<Signature, G>::SCHEME);
        // SAFETY: the size is that of the signature.
        infallible(unsafe {
            sys::pairlane_running_sum_to_signature(&self.0, signature.as_mut_ptr(), size, scheme)
        });
        signature
    }
}

impl<R: Role, G: Subgroup> Default for RunningSum<R, G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Role, G: Subgroup> AddAssign<&Decoded<R, G>> for RunningSum<R, G> {
    fn add_assign(&mut self, value: &Decoded<R, G>) {
        // SAFETY: both are alive.
        infallible(unsafe { sys::pairlane_running_sum_add(&mut self.0, value.address().0) });
    }
}

impl<R: Role, G: Subgroup> AddAssign<&Self> for RunningSum<R, G> {
    fn add_assign(&mut self, other: &Self) {
        // SAFETY: both are alive.
        infallible(unsafe { sys::pairlane_running_sum_merge(&mut self.0, &other.0) });
    }
}

impl<R: Role, G: Subgroup> fmt::Debug for RunningSum<R, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunningSum").finish_non_exhaustive()
    }
}
