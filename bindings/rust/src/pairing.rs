use std::ptr;

use crate::error::{c_string, check, Error};
use crate::loan::Loan;
use crate::{raw, sys, Output, Verdicts, Verifier};

/// A curve to compute pairings on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Curve(*const sys::pairlane_curve);

// SAFETY: a curve never changes, and is never freed.
unsafe impl Send for Curve {}
// SAFETY: likewise.
unsafe impl Sync for Curve {}

impl Curve {
    /// The built-in prime curves.
    pub fn names() -> impl Iterator<Item = &'static str> {
        // SAFETY: any index gives a static string.
        unsafe {
            (0..sys::pairlane_built_in_curve_count())
                .map(|index| raw::text(sys::pairlane_built_in_curve_name(index)))
        }
    }

    /// The curves of characteristic 2 and 3, which are broken for security.
    pub fn eta_names() -> impl Iterator<Item = &'static str> {
        // SAFETY: any index gives a static string.
        unsafe {
            (0..sys::pairlane_eta_curve_count())
                .map(|index| raw::text(sys::pairlane_eta_curve_name(index)))
        }
    }

    /// Finds a built-in curve, such as `bls12-381` or `bn254`.
    pub fn find(name: &str) -> Result<Self, Error> {
        let name = c_string(name)?;
        let mut curve = ptr::null();
        // SAFETY: the name outlives the call.
        check(unsafe { sys::pairlane_curve_find(&mut curve, name.as_ptr()) })?;
        Ok(Self(curve))
    }

    /// The affine generators of G1 and G2.
    pub fn generators(self) -> Result<(Vec<u8>, Vec<u8>), Error> {
        // SAFETY: the curve is alive, and the sizes are those of the arrays.
        unsafe {
            let mut g1 = vec![0; sys::pairlane_curve_g1_size(self.0)];
            let mut g2 = vec![0; sys::pairlane_curve_g2_size(self.0)];
            check(sys::pairlane_curve_generators(
                self.0,
                g1.as_mut_ptr(),
                g1.len(),
                g2.as_mut_ptr(),
                g2.len(),
            ))?;
            Ok((g1, g2))
        }
    }

    /// The prime p of the field and the order r of the groups, big-endian, each in the size of a
    /// residue. An eta curve is [`Error::Unsupported`].
    pub fn primes(self) -> Result<(Vec<u8>, Vec<u8>), Error> {
        let size = self.g1().output_size() / 2;
        let (mut p, mut r) = (vec![0; size], vec![0; size]);
        // SAFETY: the curve is alive, and the sizes are those of the arrays.
        check(unsafe {
            sys::pairlane_curve_primes(self.0, p.as_mut_ptr(), size, r.as_mut_ptr(), size)
        })?;
        Ok((p, r))
    }

    pub(crate) fn get(self) -> *const sys::pairlane_curve {
        self.0
    }
}

/// Two points: affine, all zero for infinity, or compressed on bls12-381. The layout is in
/// docs/reference/library.md.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    /// In G1.
    pub g1: &'a [u8],
    /// In G2.
    pub g2: &'a [u8],
}

/// What came of a [`Pair`].
pub type Pairing = Output;

impl Verifier {
    /// Computes a pairing for each pair.
    ///
    /// ```
    /// use pairlane::{Curve, Pair, Verifier};
    ///
    /// let curve = Curve::find("bn254")?;
    /// let (g1, g2) = curve.generators()?;
    /// let pairings = Verifier::new()?.pair(curve, &[Pair { g1: &g1, g2: &g2 }]);
    /// assert_eq!(pairings[0].value()?.len(), 12 * 32);
    /// # Ok::<(), pairlane::Error>(())
    /// ```
    #[must_use]
    pub fn pair(&self, curve: Curve, pairs: &[Pair]) -> Vec<Pairing> {
        let mut loan = Loan::default();
        let mut values = vec![0; pairs.len() * curve.gt().output_size()];
        // SAFETY: there is a result and a value for each pair, and the loan outlives the call.
        let verdicts = Verdicts::written_by(pairs.len(), |results| unsafe {
            sys::pairlane_compute_pairings(
                self.0.get(),
                results,
                values.as_mut_ptr(),
                values.len(),
                curve.0,
                loan.pairs(pairs),
                pairs.len(),
            )
        });
        Pairing::split(verdicts, &values)
    }

    /// A product is valid if its pairings multiply to 1, as those of an empty one do.
    pub fn check_products(&self, curve: Curve, products: &[&[Pair]]) -> Verdicts {
        let mut loan = Loan::default();
        // SAFETY: there is a result for each product, and the loan outlives the call.
        Verdicts::written_by(products.len(), |results| unsafe {
            sys::pairlane_check_products(
                self.0.get(),
                results,
                curve.0,
                loan.products(products),
                products.len(),
            )
        })
    }
}
