//! Verifies BLS signatures and computes pairings, in batches across SIMD lanes.
//!
//! A [`Verifier`] works on the calling thread. A [`Scheduler`] gathers the requests of many threads
//! or tasks into batches, on workers of its own. Bytes from strangers, however wrong, get a
//! [`Verdict`]; the calls that judge return no `Result`, so `is_ok()` cannot pass for success.
//!
//! ```
//! use pairlane::{Item, Verifier};
//!
//! # let line = include_str!("../../../examples/signatures.jsonl").lines().next().unwrap();
//! # let record: serde_json::Value = serde_json::from_str(line).unwrap();
//! # let [key, message, signature] = ["pubkey", "message", "signature"]
//! #     .map(|name| hex::decode(&record[name].as_str().unwrap()[2..]).unwrap());
//! let verifier = Verifier::new()?;
//! let verdicts = verifier.verify_batch(&[
//!     Item::single(&key, &message, &signature),
//!     Item::single(&key, b"another message", &signature),
//! ]);
//! assert!(verdicts[0].is_valid());
//! assert_eq!(verdicts[1].to_string(), "invalid: equation_fails");
//! assert!(!verdicts.all_valid());
//! # Ok::<(), pairlane::Error>(())
//! ```
//!
//! Items also take [`Decoded`] keys and signatures, which are checked once. A verifier also has the
//! operations of a [`Group`], and Ethereum's [`Precompile`]s. Every type is `Send` and `Sync`.
//!
//! The code is unaudited and runs in variable time: give it public inputs only.

mod blobs;
mod decoded;
mod error;
mod group;
mod handle;
mod item;
mod key_table;
pub mod kind;
mod loan;
mod output;
mod pairing;
mod precompile;
mod raw;
mod request;
mod scheduler;
mod schemes;
mod signers;
mod sys;
mod verdict;
mod verifier;

pub use decoded::{Decoded, RunningSum};
pub use error::Error;
pub use group::{Group, Term};
pub use item::{Item, Scheme};
pub use key_table::KeyTable;
pub use output::{Output, Refused};
pub use pairing::{Curve, Pair, Pairing};
pub use precompile::Precompile;
pub use request::Request;
pub use scheduler::{Priority, Scheduler, SchedulerOptions, SubmitOptions};
pub use schemes::*;
pub use signers::{AsKey, AsSignature, DecodedKeys, Keys};
pub use verdict::{Fault, Verdict, Verdicts};
pub use verifier::{Mode, Verifier, VerifierBuilder};

/// Decoded values of the schemes with keys in G1, which are Ethereum's.
pub mod min_pk {
    use crate::{kind, Decoded, RunningSum};

    /// 48 bytes when compressed.
    pub type PublicKey = Decoded<kind::Key, kind::G1>;
    /// 96 bytes when compressed.
    pub type Signature = Decoded<kind::Signature, kind::G2>;
    /// Sums keys one at a time.
    pub type KeySum = RunningSum<kind::Key, kind::G1>;
    /// Sums signatures one at a time.
    pub type SignatureSum = RunningSum<kind::Signature, kind::G2>;
}

/// Decoded values of the schemes with keys in G2. Their items need [`Item::with_scheme`].
pub mod min_sig {
    use crate::{kind, Decoded, RunningSum};

    /// 96 bytes when compressed.
    pub type PublicKey = Decoded<kind::Key, kind::G2>;
    /// 48 bytes when compressed.
    pub type Signature = Decoded<kind::Signature, kind::G1>;
    /// Sums keys one at a time.
    pub type KeySum = RunningSum<kind::Key, kind::G2>;
    /// Sums signatures one at a time.
    pub type SignatureSum = RunningSum<kind::Signature, kind::G1>;
}

/// The release of the C library, as "MAJOR.MINOR.PATCH".
pub fn version() -> &'static str {
    // SAFETY: the string is static.
    unsafe { raw::text(sys::pairlane_version()) }
}
