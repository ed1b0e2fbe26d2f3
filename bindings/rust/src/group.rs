use std::ptr;

use crate::error::{check, Error};
use crate::loan::Loan;
use crate::{raw, sys, Curve, Output, Verdicts, Verifier};

/// G1, G2 or GT of a prime [`Curve`], for the group operations of a [`Verifier`].
///
/// **They run in variable time: a scalar must not be a secret**, so do not sign or derive keys with
/// them. An element is a point as in a [`Pair`](crate::Pair), or a pairing's value, and gets every
/// check. A bad one spoils only its own [`Output`]. An eta curve is [`Error::Unsupported`].
///
/// ```
/// use pairlane::{Curve, Term, Verifier};
///
/// let (verifier, curve) = (Verifier::new()?, Curve::find("bn254")?);
/// let (p, _) = curve.generators()?;
/// let sums = verifier.add(curve.g1(), &[[&p, &p, &p]])?;
/// let multiples = verifier.multiply(curve.g1(), &[Term { element: &p, scalar: &[3] }])?;
/// assert_eq!(sums[0].value()?, multiples[0].value()?);
/// # Ok::<(), pairlane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Group {
    curve: Curve,
    id: sys::pairlane_group_id,
    flags: u32,
    pub(crate) compressed: bool,
}

impl Curve {
    /// The group of a pair's first point.
    pub fn g1(self) -> Group {
        self.group(sys::PAIRLANE_G1)
    }

    /// The group of a pair's second point.
    pub fn g2(self) -> Group {
        self.group(sys::PAIRLANE_G2)
    }

    /// The group of the pairings' values. There, a sum is a product, a negative is an inverse and a
    /// multiple is a power.
    pub fn gt(self) -> Group {
        self.group(sys::PAIRLANE_GT)
    }

    fn group(self, id: sys::pairlane_group_id) -> Group {
        Group { curve: self, id, flags: 0, compressed: false }
    }
}

impl Group {
    /// Skips the subgroup checks, for elements that the library has written or validated before.
    /// One that is outside its subgroup then gives a meaningless value.
    pub fn trusted(self) -> Self {
        Self { flags: sys::PAIRLANE_GROUP_TRUSTED_ELEMENTS, ..self }
    }

    /// Writes compressed points, which only bls12-381 has.
    pub fn compressed(self) -> Self {
        Self { compressed: true, ..self }
    }

    /// The bytes of each output.
    pub fn output_size(self) -> usize {
        let size_in = match self.id {
            sys::PAIRLANE_G1 => sys::pairlane_curve_g1_size,
            sys::PAIRLANE_G2 => sys::pairlane_curve_g2_size,
            _ => sys::pairlane_curve_gt_size,
        };
        // SAFETY: the curve is alive.
        let size = unsafe { size_in(self.curve.get()) };
        size / if self.compressed { 2 } else { 1 }
    }

    pub(crate) fn raw(self) -> sys::pairlane_group {
        sys::pairlane_group {
            struct_size: size_of::<sys::pairlane_group>(),
            curve: self.curve.get(),
            id: self.id,
            flags: self.flags,
        }
    }
}

/// An element, and the number to multiply it by.
#[derive(Clone, Copy, Debug)]
pub struct Term<'a> {
    /// In the [`Group`].
    pub element: &'a [u8],
    /// Big-endian, in at most 80 bytes. It need not be below r, and **must not be a secret**.
    pub scalar: &'a [u8],
}

impl Loan {
    fn terms(&mut self, terms: &[Term]) -> sys::pairlane_terms {
        sys::pairlane_terms {
            elements: self.array(terms.iter().map(|term| term.element.into()).collect()),
            scalars: self.array(terms.iter().map(|term| term.scalar.into()).collect()),
            count: terms.len(),
        }
    }

    pub(crate) fn term_lists<'a>(
        &mut self,
        lists: &[impl AsRef<[Term<'a>]>],
    ) -> *const sys::pairlane_terms {
        let raw = lists.iter().map(|terms| self.terms(terms.as_ref())).collect();
        self.array(raw)
    }
}

/// The C API's group operations that take one array.
type Operation<Input> = unsafe extern "C" fn(
    *const sys::pairlane_verifier,
    *mut sys::pairlane_result,
    *mut u8,
    usize,
    *const sys::pairlane_group,
    *const Input,
    usize,
) -> sys::pairlane_status;

/// The operations of a [`Group`]. Each gives an [`Output`] for each input, or for each list.
impl Verifier {
    /// Checks each element and writes it again, so it also compresses and decompresses.
    pub fn validate_elements(
        &self,
        group: Group,
        elements: &[impl AsRef<[u8]>],
    ) -> Result<Vec<Output>, Error> {
        self.on_each(sys::pairlane_group_validate, group, elements)
    }

    /// The negative of each element.
    pub fn negate(
        &self,
        group: Group,
        elements: &[impl AsRef<[u8]>],
    ) -> Result<Vec<Output>, Error> {
        self.on_each(sys::pairlane_group_negate, group, elements)
    }

    /// The sum of each list.
    pub fn add<T: AsRef<[u8]>>(
        &self,
        group: Group,
        lists: &[impl AsRef<[T]>],
    ) -> Result<Vec<Output>, Error> {
        let mut loan = Loan::default();
        let lend = |elements: &[T]| sys::pairlane_terms {
            elements: loan.list(elements),
            scalars: ptr::null(),
            count: elements.len(),
        };
        let raw: Vec<_> = lists.iter().map(AsRef::as_ref).map(lend).collect();
        // SAFETY: the loan outlives the call, which reads no scalars.
        unsafe { self.operate(sys::pairlane_group_add, group, raw.as_ptr(), raw.len()) }
    }

    /// Each element times its scalar, in variable time.
    pub fn multiply(&self, group: Group, terms: &[Term]) -> Result<Vec<Output>, Error> {
        let mut loan = Loan::default();
        let sys::pairlane_terms { elements, scalars, count } = loan.terms(terms);
        // SAFETY: there is a result and an output for each term, and the loan outlives the call.
        outputs(group, count, |results, output, size, raw| unsafe {
            let verifier = self.0.get();
            sys::pairlane_group_multiply(
                verifier, results, output, size, raw, elements, scalars, count,
            )
        })
    }

    /// The sum of each list's elements times their scalars, in variable time.
    pub fn multi_scalar<'a>(
        &self,
        group: Group,
        lists: &[impl AsRef<[Term<'a>]>],
    ) -> Result<Vec<Output>, Error> {
        let mut loan = Loan::default();
        let raw = loan.term_lists(lists);
        // SAFETY: the loan outlives the call.
        unsafe { self.operate(sys::pairlane_group_multi_scalar, group, raw, lists.len()) }
    }

    /// RFC 9380's `hash_to_curve`: SHA-256 and SSWU in G1 and G2 of bls12-381, and drand's
    /// Keccak-256 and SVDW in G1 of bn254. Any other group is [`Error::Unsupported`].
    pub fn hash_to_curve(
        &self,
        group: Group,
        dst: &[u8],
        messages: &[impl AsRef<[u8]>],
    ) -> Result<Vec<Output>, Error> {
        let mut loan = Loan::default();
        let (list, count) = (loan.list(messages), messages.len());
        // SAFETY: there is a result and an output for each message, and the loan outlives the call.
        outputs(group, count, |results, output, size, raw| unsafe {
            let (verifier, dst) = (self.0.get(), dst.into());
            sys::pairlane_group_hash(verifier, results, output, size, raw, &dst, list, count)
        })
    }

    /// The same suites' `map_to_curve` and then `clear_cofactor`, of field elements that are
    /// written as a point's x is. It is no hash: its points are not uniform.
    pub fn map_to_curve(
        &self,
        group: Group,
        residues: &[impl AsRef<[u8]>],
    ) -> Result<Vec<Output>, Error> {
        self.on_each(sys::pairlane_group_map, group, residues)
    }

    fn on_each(
        &self,
        operation: Operation<sys::pairlane_bytes>,
        group: Group,
        inputs: &[impl AsRef<[u8]>],
    ) -> Result<Vec<Output>, Error> {
        let mut loan = Loan::default();
        // SAFETY: the loan outlives the call.
        unsafe { self.operate(operation, group, loan.list(inputs), inputs.len()) }
    }

    /// # Safety
    /// There are `count` inputs, and what they point to is alive.
    unsafe fn operate<Input>(
        &self,
        operation: Operation<Input>,
        group: Group,
        inputs: *const Input,
        count: usize,
    ) -> Result<Vec<Output>, Error> {
        // SAFETY: there is a result and an output for each input.
        outputs(group, count, |results, output, size, raw| unsafe {
            operation(self.0.get(), results, output, size, raw, inputs, count)
        })
    }
}

/// Runs a call that writes `count` results and elements.
fn outputs(
    group: Group,
    count: usize,
    call: impl FnOnce(
        *mut sys::pairlane_result,
        *mut u8,
        usize,
        &sys::pairlane_group,
    ) -> sys::pairlane_status,
) -> Result<Vec<Output>, Error> {
    let mut results = vec![raw::NOT_JUDGED; count];
    let mut values = vec![0; count * group.output_size()];
    check(call(results.as_mut_ptr(), values.as_mut_ptr(), values.len(), &group.raw()))?;
    Ok(Output::split(Verdicts::from_raw(&results), &values))
}
