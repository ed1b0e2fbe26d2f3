use std::fmt;

use crate::{Error, Verdict, Verdicts};

/// What came of a pairing, a group operation or a precompile's call. It has no `==`, under which
/// two that were refused would be equal.
#[derive(Clone, Debug)]
#[must_use]
pub struct Output(pub(crate) Verdict, pub(crate) Vec<u8>);

/// The verdict on an input that has no value. `?` turns it into [`Error::NotValid`].
///
/// It has no `==` either, so two values must be unwrapped before they are compared:
///
/// ```
/// # fn equal(a: pairlane::Output, b: pairlane::Output) -> Result<bool, pairlane::Error> {
/// Ok(a.value()? == b.value()?)
/// # }
/// ```
///
/// ```compile_fail
/// # fn equal(a: pairlane::Output, b: pairlane::Output) -> Result<bool, pairlane::Error> {
/// Ok(a.value() == b.value())
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Refused(pub Verdict);

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refused {}

impl From<Refused> for Error {
    fn from(refused: Refused) -> Self {
        Self::NotValid(refused.0)
    }
}

impl Output {
    /// The bytes, unless the input was refused.
    pub fn value(&self) -> Result<&[u8], Refused> {
        self.0.is_valid().then_some(&self.1[..]).ok_or(Refused(self.0))
    }

    pub(crate) fn split(verdicts: Verdicts, values: &[u8]) -> Vec<Self> {
        let size = (values.len() / verdicts.len().max(1)).max(1);
        let outcomes = verdicts.into_iter().zip(values.chunks(size));
        outcomes.map(|(verdict, value)| Self(verdict, value.to_vec())).collect()
    }
}
