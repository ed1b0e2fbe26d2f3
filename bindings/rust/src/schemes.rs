//! The items that are no plain signatures.

use std::ffi::CStr;
use std::ptr;
use std::str::FromStr;

use crate::blobs::{Blob, Cells};
use crate::error::{c_string, check, Error};
use crate::loan::Loan;
use crate::{sys, Curve, Item};

#[derive(Clone, Debug)]
pub(crate) enum Other<'a> {
    Deposit(Deposit<'a>),
    BlsChange(BlsChange<'a>),
    Beacon(Beacon<'a>),
    Precompile { scheme: u32, input: &'a [u8] },
    Groth16(Groth16Proof<'a>),
    Kzg(KzgOpening<'a>),
    Blob(Blob<'a>),
    Cells(Cells<'a>),
}

impl Other<'_> {
    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        match self {
            Self::Deposit(deposit) => deposit.lend(loan),
            Self::BlsChange(change) => change.lend(loan),
            Self::Beacon(beacon) => beacon.lend(loan),
            &Self::Precompile { scheme, input } => {
                sys::pairlane_item { input: input.into(), ..sys::pairlane_item::new(scheme) }
            }
            Self::Groth16(proof) => proof.lend(loan),
            Self::Kzg(opening) => opening.lend(loan),
            Self::Blob(blob) => blob.lend(loan),
            Self::Cells(cells) => cells.lend(loan),
        }
    }
}

impl<'a> Item<'a> {
    /// An Ethereum deposit.
    pub fn deposit(deposit: Deposit<'a>) -> Self {
        Self::other(Other::Deposit(deposit))
    }

    /// A validator's change to a withdrawal address.
    pub fn bls_change(change: BlsChange<'a>) -> Self {
        Self::other(Other::BlsChange(change))
    }

    /// A drand beacon.
    pub fn beacon(beacon: Beacon<'a>) -> Self {
        Self::other(Other::Beacon(beacon))
    }

    /// The input of Ethereum's pairing precompile on bn254. An empty one is valid.
    pub fn eip197(input: &'a [u8]) -> Self {
        Self::other(Other::Precompile { scheme: sys::PAIRLANE_SCHEME_EIP197, input })
    }

    /// The input of Ethereum's pairing precompile on BLS12-381.
    pub fn eip2537(input: &'a [u8]) -> Self {
        Self::other(Other::Precompile { scheme: sys::PAIRLANE_SCHEME_EIP2537, input })
    }

    /// A Groth16 proof.
    pub fn groth16(proof: Groth16Proof<'a>) -> Self {
        Self::other(Other::Groth16(proof))
    }

    /// A KZG opening.
    pub fn kzg(opening: KzgOpening<'a>) -> Self {
        Self::other(Other::Kzg(opening))
    }
}

fn stated(digest: Option<&[u8; 32]>) -> *const u8 {
    digest.map_or(ptr::null(), |bytes| bytes.as_ptr())
}

/// An Ethereum deposit, judged by the consensus rule: valid says that the key's owner signed these
/// fields, whatever they are. To check a deposit before paying it, use `pairlane verify`, which
/// also refuses those that would lose their money.
#[derive(Clone, Copy, Debug)]
pub struct Deposit<'a> {
    /// The validator's key.
    pub key: &'a [u8],
    /// Its signature.
    pub signature: &'a [u8],
    /// Where withdrawals go.
    pub withdrawal_credentials: &'a [u8; 32],
    /// The amount.
    pub amount_gwei: u64,
    /// That of the network's genesis: see [`fork_version`].
    pub fork_version: [u8; 4],
    /// If given, it must match.
    pub message_root: Option<&'a [u8; 32]>,
    /// If given, it must match.
    pub data_root: Option<&'a [u8; 32]>,
}

impl Deposit<'_> {
    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let deposit = loan.one(sys::pairlane_deposit {
            struct_size: size_of::<sys::pairlane_deposit>(),
            key: self.key.into(),
            signature: self.signature.into(),
            withdrawal_credentials: *self.withdrawal_credentials,
            amount_gwei: self.amount_gwei,
            fork_version: self.fork_version,
            reserved: 0,
            message_root: stated(self.message_root),
            data_root: stated(self.data_root),
        });
        sys::pairlane_item { deposit, ..sys::pairlane_item::new(sys::PAIRLANE_SCHEME_ETH_DEPOSIT) }
    }
}

/// A validator's change from a BLS withdrawal key to an address. Valid says that the key's owner
/// signed it: that the key is the validator's withdrawal key is for the caller to check.
#[derive(Clone, Copy, Debug)]
pub struct BlsChange<'a> {
    /// The withdrawal key.
    pub key: &'a [u8],
    /// Its signature.
    pub signature: &'a [u8],
    /// The validator.
    pub validator_index: u64,
    /// Where withdrawals will go.
    pub address: [u8; 20],
    /// That of the network's genesis: see [`fork_version`].
    pub fork_version: [u8; 4],
    /// By default, the one that is built in for that network. Where there is none, a verifier leaves
    /// the change unprocessed, and a scheduler gives [`Error::Argument`].
    pub genesis_validators_root: Option<&'a [u8; 32]>,
}

impl BlsChange<'_> {
    fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let bls_change = loan.one(sys::pairlane_bls_change {
            struct_size: size_of::<sys::pairlane_bls_change>(),
            key: self.key.into(),
            signature: self.signature.into(),
            validator_index: self.validator_index,
            address: self.address,
            fork_version: self.fork_version,
            genesis_validators_root: stated(self.genesis_validators_root),
        });
        let item = sys::pairlane_item::new(sys::PAIRLANE_SCHEME_ETH_BLS_CHANGE);
        sys::pairlane_item { bls_change, ..item }
    }
}

/// The genesis fork version of an Ethereum network.
///
/// ```
/// assert_eq!(pairlane::fork_version("sepolia"), Ok([0x90, 0, 0, 0x69]));
/// assert!(pairlane::fork_version("moon").is_err());
/// ```
pub fn fork_version(network: &str) -> Result<[u8; 4], Error> {
    let name = c_string(network)?;
    let mut version = [0; 4];
    // SAFETY: the call writes four bytes.
    check(unsafe { sys::pairlane_network_find(version.as_mut_ptr(), name.as_ptr()) })?;
    Ok(version)
}

/// One of drand's schemes, parsed from a chain's `schemeID`.
///
/// ```
/// # use pairlane::DrandScheme;
/// for id in ["pedersen-bls-chained", "bls-unchained-g1-rfc9380"] {
///     assert!(id.parse::<DrandScheme>().is_ok());
/// }
/// assert!("rot13".parse::<DrandScheme>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrandScheme(&'static CStr);

impl FromStr for DrandScheme {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        let known = [
            c"pedersen-bls-chained",
            c"pedersen-bls-unchained",
            c"bls-unchained-on-g1",
            c"bls-unchained-g1-rfc9380",
            c"bls-bn254-unchained-on-g1",
        ];
        let found = known.into_iter().find(|name| name.to_bytes() == id.as_bytes());
        found
            .map(Self)
            .ok_or_else(|| Error::Unsupported(format!("drand has no scheme named {id:?}")))
    }
}

/// A drand beacon, with the scheme and key of its chain.
#[derive(Clone, Copy, Debug)]
pub struct Beacon<'a> {
    /// The chain's scheme.
    pub scheme: DrandScheme,
    /// The chain's key.
    pub key: &'a [u8],
    /// The round.
    pub round: u64,
    /// The round's signature.
    pub signature: &'a [u8],
    /// Empty unless the scheme is chained.
    pub previous_signature: &'a [u8],
    /// If given, it must match.
    pub randomness: Option<&'a [u8; 32]>,
}

impl Beacon<'_> {
    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let beacon = loan.one(sys::pairlane_beacon {
            struct_size: size_of::<sys::pairlane_beacon>(),
            scheme_id: self.scheme.0.as_ptr(),
            key: self.key.into(),
            round: self.round,
            signature: self.signature.into(),
            previous_signature: self.previous_signature.into(),
            randomness: stated(self.randomness),
        });
        sys::pairlane_item { beacon, ..sys::pairlane_item::new(sys::PAIRLANE_SCHEME_DRAND) }
    }
}

/// A Groth16 verification key. A bad point makes every proof under it malformed.
#[derive(Clone, Debug)]
pub struct Groth16Key {
    curve: Curve,
    alpha_beta_gamma_delta: [Vec<u8>; 4],
    ic: Vec<Vec<u8>>,
    forgeable: bool,
}

impl Groth16Key {
    /// The curve is bn254 or bls12-381, and the points are affine, as in a [`Pair`](crate::Pair).
    /// `ic` has one more point than there are public inputs.
    pub fn new(
        curve: Curve,
        alpha: &[u8],
        beta: &[u8],
        gamma: &[u8],
        delta: &[u8],
        ic: &[impl AsRef<[u8]>],
    ) -> Result<Self, Error> {
        let key = Self {
            curve,
            alpha_beta_gamma_delta: [alpha, beta, gamma, delta].map(<[u8]>::to_vec),
            ic: ic.iter().map(|point| point.as_ref().to_vec()).collect(),
            forgeable: true,
        };
        let mut loan = Loan::default();
        let mut forgeable = 1;
        // SAFETY: the loan and the key outlive the call.
        check(unsafe {
            sys::pairlane_groth16_key_is_forgeable(&mut forgeable, key.lend(&mut loan))
        })?;
        Ok(Self { forgeable: forgeable != 0, ..key })
    }

    /// Whether two of beta, gamma and delta are equal or opposite, or all of IC is infinity, so
    /// that anyone can prove anything. Every proof on such a key is malformed, unless the
    /// verifier has
    /// [`allow_unsafe`](crate::VerifierBuilder::allow_unsafe).
    ///
    /// `false` does not show that the setup was honest.
    pub fn is_forgeable(&self) -> bool {
        self.forgeable
    }

    fn lend(&self, loan: &mut Loan) -> *const sys::pairlane_groth16_key {
        if let Some(&lent) = loan.groth16_keys.get(&ptr::from_ref(self)) {
            return lent;
        }
        let [alpha, beta, gamma, delta] =
            self.alpha_beta_gamma_delta.each_ref().map(|point| point[..].into());
        let raw = sys::pairlane_groth16_key {
            struct_size: size_of::<sys::pairlane_groth16_key>(),
            curve: self.curve.get(),
            alpha,
            beta,
            gamma,
            delta,
            ic: loan.list(&self.ic),
            ic_count: self.ic.len(),
        };
        let lent = loan.one(raw);
        loan.groth16_keys.insert(self, lent);
        lent
    }
}

/// A Groth16 proof. Its points are affine, as in a [`Pair`](crate::Pair).
#[derive(Clone, Copy, Debug)]
pub struct Groth16Proof<'a> {
    /// The verification key.
    pub key: &'a Groth16Key,
    /// In G1.
    pub a: &'a [u8],
    /// In G2.
    pub b: &'a [u8],
    /// In G1.
    pub c: &'a [u8],
    /// The public inputs, big-endian.
    pub inputs: &'a [[u8; 32]],
}

impl Groth16Proof<'_> {
    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let raw = sys::pairlane_groth16_proof {
            struct_size: size_of::<sys::pairlane_groth16_proof>(),
            key: self.key.lend(loan),
            a: self.a.into(),
            b: self.b.into(),
            c: self.c.into(),
            inputs: self.inputs.as_ptr().cast(),
            input_count: self.inputs.len(),
        };
        sys::pairlane_item {
            groth16: loan.one(raw),
            ..sys::pairlane_item::new(sys::PAIRLANE_SCHEME_GROTH16)
        }
    }
}

/// The arguments of EIP-4844's `verify_kzg_proof`, on the mainnet setup.
#[derive(Clone, Copy, Debug)]
pub struct KzgOpening<'a> {
    /// The commitment to a polynomial, compressed.
    pub commitment: &'a [u8],
    /// Where it is opened, big-endian.
    pub z: &'a [u8; 32],
    /// Its value there, big-endian.
    pub y: &'a [u8; 32],
    /// The proof, compressed.
    pub proof: &'a [u8],
}

impl KzgOpening<'_> {
    pub(crate) fn lend(&self, loan: &mut Loan) -> sys::pairlane_item {
        let kzg = loan.one(sys::pairlane_kzg_opening {
            struct_size: size_of::<sys::pairlane_kzg_opening>(),
            commitment: self.commitment.into(),
            proof: self.proof.into(),
            z: *self.z,
            y: *self.y,
        });
        sys::pairlane_item { kzg, ..sys::pairlane_item::new(sys::PAIRLANE_SCHEME_KZG) }
    }
}
