//! Lighthouse's `verify_signature_sets`, written with blst and then with pairlane.

use blst::{blst_scalar, min_pk as blst_pk, BLST_ERROR};
use num_bigint::BigUint;
use pairlane::min_pk::PublicKey;
use pairlane::{AsSignature, Item, Keys, Verifier};

pub(crate) const DST: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// The keys lie in the client's cache, where they were decoded once.
pub(crate) struct SignatureSet<'a, Key, Signature> {
    pub signing_keys: Vec<&'a Key>,
    pub message: [u8; 32],
    pub signature: &'a Signature,
}

/// The signatures may be bytes or decoded. Bytes are best, since the batch decodes them together.
pub(crate) fn verify_signature_sets(
    verifier: &Verifier,
    sets: &[SignatureSet<PublicKey, impl AsSignature>],
) -> bool {
    let items = sets.iter().map(|set| {
        let keys = Keys::decoded(set.signing_keys.iter().copied());
        Item::fast_aggregate(keys, &set.message, set.signature)
    });
    verifier.verify_batch(&items.collect::<Vec<_>>()).all_valid()
}

/// What it replaces.
fn with_blst(sets: &[SignatureSet<blst_pk::PublicKey, [u8; 96]>]) -> bool {
    let prepare = |set: &SignatureSet<_, [u8; 96]>| -> Result<_, BLST_ERROR> {
        let sum = blst_pk::AggregatePublicKey::aggregate(&set.signing_keys, false)?;
        Ok((sum.to_public_key(), blst_pk::Signature::uncompress(set.signature)?))
    };
    let Ok((keys, signatures)) = sets.iter().map(prepare).collect::<Result<(Vec<_>, Vec<_>), _>>()
    else {
        return false;
    };
    let messages: Vec<_> = sets.iter().map(|set| &set.message[..]).collect();
    blst_batch(&keys, &messages, &signatures, true)
}

pub(crate) fn blst_batch(
    keys: &[blst_pk::PublicKey],
    messages: &[&[u8]],
    signatures: &[blst_pk::Signature],
    check_signatures: bool,
) -> bool {
    let mut random = vec![0; 8 * keys.len()];
    getrandom::fill(&mut random).unwrap();
    let weight = |bytes| {
        let mut weight = blst_scalar::default();
        weight.b[..8].copy_from_slice(bytes);
        weight
    };
    let status = blst_pk::Signature::verify_multiple_aggregate_signatures(
        messages,
        DST,
        &keys.iter().collect::<Vec<_>>(),
        false,
        &signatures.iter().collect::<Vec<_>>(),
        check_signatures,
        &random.chunks(8).map(weight).collect::<Vec<_>>(),
        64,
    );
    status == BLST_ERROR::BLST_SUCCESS
}

/// Validators whose keys protect nothing. They sign with blst, since pairlane does not sign.
pub(crate) struct Validators {
    secrets: Vec<blst_pk::SecretKey>,
    pub blst_keys: Vec<blst_pk::PublicKey>,
    pub keys: Vec<PublicKey>,
}

pub(crate) struct Attestation {
    pub signers: Vec<usize>,
    pub message: [u8; 32],
    pub signature: [u8; 96],
}

impl Validators {
    pub fn new(verifier: &Verifier, count: u32) -> Self {
        let secret = |i: u32| blst_pk::SecretKey::key_gen(&i.to_le_bytes().repeat(8), &[]).unwrap();
        let secrets: Vec<_> = (0..count).map(secret).collect();
        let blst_keys: Vec<_> = secrets.iter().map(blst_pk::SecretKey::sk_to_pk).collect();
        let encoded: Vec<_> = blst_keys.iter().map(blst_pk::PublicKey::compress).collect();
        let keys = PublicKey::decode_batch(verifier, &encoded).into_iter().map(Result::unwrap);
        Self { secrets, blst_keys, keys: keys.collect() }
    }

    /// Signs once, with the sum of the secrets.
    pub fn attest(&self, signers: Vec<usize>, message: [u8; 32]) -> Attestation {
        let (_, r) = pairlane::Curve::find("bls12-381").unwrap().primes().unwrap();
        let secrets = signers.iter().map(|&i| BigUint::from_bytes_be(&self.secrets[i].to_bytes()));
        let mut sum = (secrets.sum::<BigUint>() % BigUint::from_bytes_be(&r)).to_bytes_le();
        sum.resize(32, 0);
        sum.reverse();
        let signature = blst_pk::SecretKey::from_bytes(&sum).unwrap().sign(&message, DST, &[]);
        Attestation { signers, message, signature: signature.compress() }
    }
}

pub(crate) fn sets_of<'a, Key, Signature>(
    attestations: &[Attestation],
    cache: &'a [Key],
    signatures: impl IntoIterator<Item = &'a Signature>,
) -> Vec<SignatureSet<'a, Key, Signature>> {
    let set = |(attestation, signature): (&Attestation, _)| SignatureSet {
        signing_keys: attestation.signers.iter().map(|&i| &cache[i]).collect(),
        message: attestation.message,
        signature,
    };
    attestations.iter().zip(signatures).map(set).collect()
}

/// What blst and pairlane say.
fn answers(verifier: &Verifier, validators: &Validators, block: &[Attestation]) -> [bool; 2] {
    let signatures = || block.iter().map(|attestation| &attestation.signature);
    [
        with_blst(&sets_of(block, &validators.blst_keys, signatures())),
        verify_signature_sets(verifier, &sets_of(block, &validators.keys, signatures())),
    ]
}

fn main() -> Result<(), pairlane::Error> {
    let verifier = Verifier::new()?;
    let validators = Validators::new(&verifier, 8);
    let block = [validators.attest(vec![0, 3, 4], [1; 32]), validators.attest(vec![7], [2; 32])];
    println!("blst and pairlane: {:?}", answers(&verifier, &validators, &block));
    Ok(())
}

#[test]
fn the_two_agree() {
    let verifier = Verifier::new().unwrap();
    let validators = Validators::new(&verifier, 40);
    let damages: [fn(&mut Vec<Attestation>); 8] = [
        |_| {},
        |block| block.clear(),
        |block| block[0].signers.clear(),
        |block| block[1].signers.push(0),
        |block| block[2].signers[0] += 1,
        |block| block[2].message[0] ^= 1,
        |block| block[0].signature[95] ^= 1,
        |block| block[1].signature = std::array::from_fn(|i| if i == 0 { 0xc0 } else { 0 }),
    ];
    for (number, damage) in damages.iter().enumerate() {
        let committees = [(0..40).collect(), vec![5], vec![1, 1, 2]].into_iter().zip(0..);
        let mut block =
            committees.map(|(signers, i)| validators.attest(signers, [i; 32])).collect();
        damage(&mut block);
        assert_eq!(answers(&verifier, &validators, &block), [number == 0; 2], "damage {number}");
    }
}
