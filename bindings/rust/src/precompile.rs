use std::fmt;
use std::str::FromStr;

use crate::{raw, sys, Error, Output, Verdicts, Verifier};

/// Ethereum's precompiles on bn254 and BLS12-381. The numbers are not the contracts' addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precompile {
    /// EIP-196's `ECADD`.
    Bn254Add = 0,
    /// EIP-196's `ECMUL`.
    Bn254Mul = 1,
    /// EIP-197's pairing check.
    Bn254Pairing = 2,
    /// EIP-4844's point evaluation.
    PointEvaluation = 3,
    /// EIP-2537's `BLS12_G1ADD`.
    Bls12G1Add = 4,
    /// EIP-2537's `BLS12_G1MSM`.
    Bls12G1Msm = 5,
    /// EIP-2537's `BLS12_G2ADD`.
    Bls12G2Add = 6,
    /// EIP-2537's `BLS12_G2MSM`.
    Bls12G2Msm = 7,
    /// EIP-2537's `BLS12_PAIRING_CHECK`.
    Bls12Pairing = 8,
    /// EIP-2537's `BLS12_MAP_FP_TO_G1`.
    Bls12MapFpToG1 = 9,
    /// EIP-2537's `BLS12_MAP_FP2_TO_G2`.
    Bls12MapFp2ToG2 = 10,
}

impl Precompile {
    const ALL: [Self; 11] = [
        Self::Bn254Add,
        Self::Bn254Mul,
        Self::Bn254Pairing,
        Self::PointEvaluation,
        Self::Bls12G1Add,
        Self::Bls12G1Msm,
        Self::Bls12G2Add,
        Self::Bls12G2Msm,
        Self::Bls12Pairing,
        Self::Bls12MapFpToG1,
        Self::Bls12MapFp2ToG2,
    ];

    /// A name such as `bls12-g1-msm`.
    pub fn name(self) -> &'static str {
        // SAFETY: any number gives a static string.
        unsafe { raw::text(sys::pairlane_precompile_name(self as u32)) }
    }
}

impl fmt::Display for Precompile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Precompile {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|precompile| precompile.name() == name);
        found.ok_or_else(|| Error::Unsupported(format!("there is no precompile named {name:?}")))
    }
}

impl Verifier {
    /// Runs one call, as [`call_precompiles`](Self::call_precompiles) does.
    pub fn call_precompile(&self, precompile: Precompile, input: &[u8]) -> Output {
        self.call_precompiles(&[(precompile, input)]).remove(0)
    }

    /// Runs each call as if it were alone. A pairing check succeeds whether its output is 0 or 1.
    ///
    /// A call that fails has no value, and its verdict is invalid or malformed. One that is
    /// unprocessed, for lack of memory or of the verifier's mode on its curve, has not failed: do
    /// not put that on a chain. Gas is for the caller to charge, beforehand.
    ///
    /// ```
    /// use pairlane::{Precompile, Verifier};
    ///
    /// let calls = [(Precompile::Bn254Add, b""), (Precompile::Bls12G1Add, b"")];
    /// let outputs = Verifier::new()?.call_precompiles(&calls);
    /// assert_eq!(outputs[0].value()?, [0; 64]);
    /// assert!(outputs[1].value().is_err());
    /// # Ok::<(), pairlane::Error>(())
    /// ```
    #[must_use]
    pub fn call_precompiles(&self, calls: &[(Precompile, impl AsRef<[u8]>)]) -> Vec<Output> {
        let lend = |(precompile, input): &(Precompile, _)| sys::pairlane_call {
            precompile: *precompile as u32,
            reserved: 0,
            input: AsRef::<[u8]>::as_ref(input).into(),
        };
        let raw: Vec<_> = calls.iter().map(lend).collect();
        let mut outputs = vec![sys::pairlane_call_output { size: 0, data: [0; 256] }; raw.len()];
        // SAFETY: there is a result and an output for each call.
        let verdicts = Verdicts::written_by(raw.len(), |results| unsafe {
            let (verifier, outputs) = (self.0.get(), outputs.as_mut_ptr());
            sys::pairlane_call_precompiles(verifier, results, outputs, raw.as_ptr(), raw.len())
        });
        let values = outputs.iter().map(|output| output.data[..output.size].to_vec());
        verdicts.into_iter().zip(values).map(|(verdict, value)| Output(verdict, value)).collect()
    }
}
