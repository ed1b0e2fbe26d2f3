use std::ptr;

use crate::error::{c_string, check_inputs, Error};
use crate::handle::Handle;
use crate::loan::Loan;
use crate::{raw, sys, Item, KeyTable, Scheme, Verdict, Verdicts};

type Validate = unsafe extern "C" fn(
    *const sys::pairlane_verifier,
    *mut sys::pairlane_result,
    u32,
    *const sys::pairlane_bytes,
    usize,
) -> sys::pairlane_status;
type Aggregate = unsafe extern "C" fn(
    *const sys::pairlane_verifier,
    *mut u8,
    usize,
    *mut sys::pairlane_result,
    u32,
    *const sys::pairlane_bytes,
    usize,
) -> sys::pairlane_status;

/// How work is laid across a register. Results are the same in every mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// For each batch, whichever finishes first.
    #[default]
    Auto = 0,
    /// One job a lane.
    Vertical = 1,
    /// One job across the lanes.
    Horizontal = 2,
    /// One job, with the residues of each number across the lanes.
    Rns = 3,
}

/// The settings of a [`Verifier`].
///
/// ```
/// let verifier = pairlane::Verifier::builder().kernel("scalar").each(true).build()?;
/// assert_eq!(verifier.kernel(), "scalar");
/// # Ok::<(), pairlane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct VerifierBuilder<'a> {
    kernel: Option<&'a str>,
    mode: Mode,
    key_table: Option<&'a KeyTable>,
    flags: u64,
}

impl<'a> VerifierBuilder<'a> {
    /// `avx512`, `avx2`, `scalar`... By default, the fastest that this CPU has.
    pub fn kernel(self, name: &'a str) -> Self {
        Self { kernel: Some(name), ..self }
    }

    /// A kernel that lacks the mode is [`Error::Unsupported`].
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// For items that name keys by index. The table may be dropped once the verifier is built.
    pub fn key_table(self, table: &'a KeyTable) -> Self {
        Self { key_table: Some(table), ..self }
    }

    /// Gives each item its own pairing check, with no random combination. Slower; same verdicts.
    pub fn each(self, on: bool) -> Self {
        self.flag(sys::PAIRLANE_VERIFIER_EACH, on)
    }

    /// Skips the subgroup checks of pairings and products, but never those of items.
    pub fn trusted_pairs(self, on: bool) -> Self {
        self.flag(sys::PAIRLANE_VERIFIER_TRUSTED_PAIRS, on)
    }

    /// Raises pairings to exactly (p^12 - 1)/r, not to the multiple that is faster to reach.
    pub fn exact_pairings(self, on: bool) -> Self {
        self.flag(sys::PAIRLANE_VERIFIER_EXACT_PAIRINGS, on)
    }

    /// Judges a Groth16 proof by its equation alone, even on a key for which anyone can forge.
    pub fn allow_unsafe(self, on: bool) -> Self {
        self.flag(sys::PAIRLANE_VERIFIER_ALLOW_UNSAFE, on)
    }

    fn flag(self, flag: u32, on: bool) -> Self {
        let flag = u64::from(flag);
        let flags = if on { self.flags | flag } else { self.flags & !flag };
        Self { flags, ..self }
    }

    /// Makes the verifier.
    pub fn build(self) -> Result<Verifier, Error> {
        let kernel = c_string(self.kernel.unwrap_or("auto"))?;
        let options = sys::pairlane_verifier_options {
            struct_size: size_of::<sys::pairlane_verifier_options>(),
            kernel: kernel.as_ptr(),
            key_table: self.key_table.map_or(ptr::null(), |table| table.0.get()),
            flags: self.flags,
            coordinates: 0,
            reserved: 0,
            mode: self.mode as u32,
            multiplier: 0,
        };
        // SAFETY: the options and what they point to outlive the call.
        unsafe {
            Handle::new(
                |out| sys::pairlane_verifier_new(out, &options),
                sys::pairlane_verifier_free,
            )
        }
        .map(Verifier)
    }
}

/// Judges batches on the calling thread. Threads may share it. Keep it between calls: it learns
/// whether bad signatures are common, and then spends less on them.
#[derive(Debug)]
pub struct Verifier(pub(crate) Handle<sys::pairlane_verifier>);

impl Verifier {
    /// A verifier with the default settings.
    pub fn new() -> Result<Self, Error> {
        Self::builder().build()
    }

    /// The default settings, to be changed.
    pub fn builder<'a>() -> VerifierBuilder<'a> {
        VerifierBuilder::default()
    }

    /// The instruction set in use.
    pub fn kernel(&self) -> &str {
        // SAFETY: the string is static.
        unsafe { raw::text(sys::pairlane_verifier_kernel(self.0.get())) }
    }

    /// Judges one item.
    pub fn verify(&self, item: &Item) -> Verdict {
        self.verify_batch(std::slice::from_ref(item))[0]
    }

    /// Judges each item as if it were alone, and gives bytes every check: encoding, curve and
    /// subgroup. The more items a call has, up to about a thousand, the less each costs.
    pub fn verify_batch(&self, items: &[Item]) -> Verdicts {
        let mut loan = Loan::default();
        let mut results = vec![raw::NOT_JUDGED; items.len()];
        let mut judge = |results: &mut [sys::pairlane_result], items: &[Item]| {
            let list = loan.items(items);
            // SAFETY: there is a result for each item, and the loan outlives the call.
            unsafe { sys::pairlane_verify(self.0.get(), results.as_mut_ptr(), list, items.len()) }
        };
        // The C API refuses a whole batch for a `BlsChange` that lacks its root, and this call has
        // no error to return.
        if judge(&mut results, items) == sys::PAIRLANE_ERROR_ARGUMENT {
            for (result, item) in results.chunks_mut(1).zip(items.chunks(1)) {
                judge(result, item);
            }
        }
        Verdicts::from_raw(&results)
    }

    /// Checks length, encoding, curve and subgroup. A key may not be infinity.
    pub fn validate_keys(&self, scheme: Scheme, keys: &[impl AsRef<[u8]>]) -> Verdicts {
        self.validate(sys::pairlane_validate_keys, scheme, keys)
    }

    /// Checks length, encoding, curve and subgroup. A signature may be infinity.
    pub fn validate_signatures(&self, scheme: Scheme, signatures: &[impl AsRef<[u8]>]) -> Verdicts {
        self.validate(sys::pairlane_validate_signatures, scheme, signatures)
    }

    /// Validates the keys and sums them. A bad key, no keys, or a sum of infinity is
    /// [`Error::NotValid`].
    pub fn aggregate_keys(
        &self,
        scheme: Scheme,
        keys: &[impl AsRef<[u8]>],
    ) -> Result<Vec<u8>, Error> {
        self.aggregate(sys::pairlane_aggregate_keys, scheme.key_size(), scheme, keys)
    }

    /// Validates the signatures and sums them. A bad one is [`Error::NotValid`].
    pub fn aggregate_signatures(
        &self,
        scheme: Scheme,
        signatures: &[impl AsRef<[u8]>],
    ) -> Result<Vec<u8>, Error> {
        self.aggregate(
            sys::pairlane_aggregate_signatures,
            scheme.signature_size(),
            scheme,
            signatures,
        )
    }

    fn validate(&self, call: Validate, scheme: Scheme, points: &[impl AsRef<[u8]>]) -> Verdicts {
        let mut loan = Loan::default();
        // SAFETY: there is a result for each point, and the loan outlives the call.
        Verdicts::written_by(points.len(), |results| unsafe {
            call(self.0.get(), results, scheme as u32, loan.list(points), points.len())
        })
    }

    fn aggregate(
        &self,
        call: Aggregate,
        size: usize,
        scheme: Scheme,
        points: &[impl AsRef<[u8]>],
    ) -> Result<Vec<u8>, Error> {
        let mut loan = Loan::default();
        let mut sum = vec![0; size];
        // SAFETY: the sizes are those of the arrays, and the loan outlives the call.
        check_inputs(|fault| unsafe {
            call(
                self.0.get(),
                sum.as_mut_ptr(),
                size,
                fault,
                scheme as u32,
                loan.list(points),
                points.len(),
            )
        })?;
        Ok(sum)
    }
}
