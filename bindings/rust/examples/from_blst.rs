//! One batch verification, written with blst and then with pairlane.

use blst::min_pk::{PublicKey, SecretKey, Signature};
use blst::{blst_scalar, BLST_ERROR};
use pairlane::{Item, Verdicts, Verifier};

const DST: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// As it comes off the wire.
pub(crate) struct Vote {
    pub key: [u8; 48],
    pub message: [u8; 32],
    pub signature: [u8; 96],
}

/// Says whether all the votes are valid, but not which are not.
pub(crate) fn with_blst(votes: &[Vote]) -> bool {
    let keys: Result<Vec<_>, _> =
        votes.iter().map(|vote| PublicKey::uncompress(&vote.key)).collect();
    let signatures: Result<Vec<_>, _> =
        votes.iter().map(|vote| Signature::uncompress(&vote.signature)).collect();
    let (Ok(keys), Ok(signatures)) = (keys, signatures) else {
        return false;
    };
    let random_weight = |_| {
        let mut weight = blst_scalar::default();
        weight.b[..8].copy_from_slice(&getrandom::u64().unwrap().max(1).to_le_bytes());
        weight
    };
    let status = Signature::verify_multiple_aggregate_signatures(
        &votes.iter().map(|vote| &vote.message[..]).collect::<Vec<_>>(),
        DST,
        &keys.iter().collect::<Vec<_>>(),
        true,
        &signatures.iter().collect::<Vec<_>>(),
        true,
        &votes.iter().map(random_weight).collect::<Vec<_>>(),
        64,
    );
    status == BLST_ERROR::BLST_SUCCESS
}

/// Gives a verdict on each vote.
pub(crate) fn with_pairlane(verifier: &Verifier, votes: &[Vote]) -> Verdicts {
    let items: Vec<_> =
        votes.iter().map(|vote| Item::single(&vote.key, &vote.message, &vote.signature)).collect();
    verifier.verify_batch(&items)
}

/// Uses blst, since pairlane does not sign. The keys protect nothing.
fn signed_votes(count: u8) -> Vec<Vote> {
    let sign = |voter| {
        let message = [voter; 32];
        let secret = SecretKey::key_gen(&message, &[]).unwrap();
        Vote {
            key: secret.sk_to_pk().compress(),
            message,
            signature: secret.sign(&message, DST, &[]).compress(),
        }
    };
    (0..count).map(sign).collect()
}

fn main() -> Result<(), pairlane::Error> {
    let mut votes = signed_votes(3);
    votes[1].message[0] ^= 1;

    let verdicts = with_pairlane(&Verifier::new()?, &votes);
    println!("blst: {}", with_blst(&votes));
    println!("pairlane: {} {verdicts:?}", verdicts.all_valid());
    Ok(())
}

#[test]
fn the_two_agree() {
    let verifier = Verifier::new().unwrap();
    for damaged in 0..12 {
        let mut votes = signed_votes(12);
        for (i, vote) in votes[..damaged].iter_mut().enumerate() {
            let field: &mut [u8] = match i % 3 {
                0 => &mut vote.key,
                1 => &mut vote.message,
                _ => &mut vote.signature,
            };
            field[i * damaged % field.len()] ^= 1 << (damaged % 8);
        }
        let verdicts = with_pairlane(&verifier, &votes);
        assert_eq!(verdicts.all_valid(), damaged == 0);
        assert_eq!(with_blst(&votes), damaged == 0);
        for (verdict, alone) in verdicts.iter().zip(votes.chunks(1)) {
            assert_eq!(verdict.is_valid(), with_blst(alone));
        }
    }
}
