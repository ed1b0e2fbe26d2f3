use std::fmt;
use std::ops::Deref;

use crate::{raw, sys, Error};

/// What became of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// It verifies.
    Valid,
    /// It is well formed, and the equation fails.
    Invalid(Fault),
    /// A length, encoding, range, curve, subgroup or rule is wrong.
    Malformed(Fault),
    /// It was not judged. This says nothing against the sender.
    Unprocessed(Fault),
}

impl Verdict {
    /// Whether the input verifies.
    #[must_use]
    pub fn is_valid(self) -> bool {
        self == Self::Valid
    }

    /// `Ok` only if the input verifies, for use with `?`.
    pub fn into_result(self) -> Result<(), Error> {
        match self {
            Self::Valid => Ok(()),
            other => Err(Error::NotValid(other)),
        }
    }

    pub(crate) fn from_raw(raw: sys::pairlane_result) -> Self {
        let fault = Fault { reason: raw.reason, position: raw.position };
        match raw.verdict {
            sys::PAIRLANE_VALID => Self::Valid,
            sys::PAIRLANE_INVALID => Self::Invalid(fault),
            sys::PAIRLANE_MALFORMED => Self::Malformed(fault),
            _ => Self::Unprocessed(fault),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Valid => f.write_str("valid"),
            Self::Invalid(fault) => write!(f, "invalid: {fault}"),
            Self::Malformed(fault) => write!(f, "malformed: {fault}"),
            Self::Unprocessed(fault) => write!(f, "unprocessed: {fault}"),
        }
    }
}

/// Why an input is not valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fault {
    reason: u32,
    position: u64,
}

impl Fault {
    /// A code that never changes, such as `signature_not_in_subgroup`.
    pub fn reason(self) -> &'static str {
        // SAFETY: any number gives a static string.
        unsafe { raw::text(sys::pairlane_reason_name(self.reason)) }
    }

    /// A sentence for people.
    pub fn description(self) -> &'static str {
        // SAFETY: any number gives a static string.
        unsafe { raw::text(sys::pairlane_reason_description(self.reason)) }
    }

    /// Which of several keys, messages, pairs, inputs or cells is at fault.
    pub fn position(self) -> Option<u64> {
        (self.position != raw::NO_POSITION).then_some(self.position)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position() {
            Some(position) => write!(f, "{} at position {position}", self.reason()),
            None => f.write_str(self.reason()),
        }
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A verdict for each input of a batch, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Verdicts(Vec<Verdict>);

impl Verdicts {
    /// Whether there is a verdict and all are valid.
    #[must_use]
    pub fn all_valid(&self) -> bool {
        !self.is_empty() && self.iter().all(|verdict| verdict.is_valid())
    }

    pub(crate) fn from_raw(raw: &[sys::pairlane_result]) -> Self {
        Self(raw.iter().copied().map(Verdict::from_raw).collect())
    }

    /// Runs a call that writes `count` results. Our types rule out every error but a lack of
    /// memory or a defect, and after an error the results are unprocessed.
    pub(crate) fn written_by(
        count: usize,
        call: impl FnOnce(*mut sys::pairlane_result) -> sys::pairlane_status,
    ) -> Self {
        let mut raw = vec![raw::NOT_JUDGED; count];
        call(raw.as_mut_ptr());
        Self::from_raw(&raw)
    }
}

impl Deref for Verdicts {
    type Target = [Verdict];

    fn deref(&self) -> &[Verdict] {
        &self.0
    }
}

impl IntoIterator for Verdicts {
    type Item = Verdict;
    type IntoIter = std::vec::IntoIter<Verdict>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Verdicts {
    type Item = &'a Verdict;
    type IntoIter = std::slice::Iter<'a, Verdict>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
