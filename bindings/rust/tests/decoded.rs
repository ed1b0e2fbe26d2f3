//! Decoded keys and signatures, and key tables in memory.

mod common;

use std::collections::HashSet;

use common::{bytes, read, votes};
use pairlane::min_pk::{KeySum, PublicKey, Signature, SignatureSum};
use pairlane::{
    min_sig, Error, Item, KeyTable, Keys, Scheduler, SchedulerOptions, Scheme, SubmitOptions,
    Verifier,
};

const POP: Scheme = Scheme::MinPkPop;

fn decoded_votes(verifier: &Verifier) -> ([PublicKey; 4], [Signature; 4], &'static [u8]) {
    let (keys, signatures, message) = votes();
    (
        keys.map(|key| PublicKey::decode(verifier, key).unwrap()),
        signatures.map(|signature| Signature::decode(verifier, signature).unwrap()),
        message,
    )
}

/// A compressed point of G1 with these flags and a small x.
fn small_point(flags: u8, x: u8) -> Vec<u8> {
    [&[flags][..], &[0; 46], &[x]].concat()
}

fn outcome<T>(made: &Result<T, Error>) -> String {
    made.as_ref().map_or_else(Error::to_string, |_| "made".to_owned())
}

#[test]
fn values_are_plain_and_encode() {
    fn plain<T: Copy + Send + Sync + 'static>() {}
    plain::<(PublicKey, Signature, min_sig::PublicKey, min_sig::Signature, SignatureSum)>();

    let verifier = Verifier::new().unwrap();
    let ((keys, signatures, _), (key_bytes, signature_bytes, _)) =
        (decoded_votes(&verifier), votes());
    let (key, signature) = (keys[0], signatures[0]);
    assert_eq!(key.compressed(), key_bytes[0]);
    assert_eq!(signature.compressed(), signature_bytes[0]);
    assert_eq!(format!("{key:?}"), format!("0x{}", hex::encode(key_bytes[0])));
    let peer = blst::min_pk::Signature::uncompress(signature_bytes[0]).unwrap();
    assert_eq!(signature.uncompressed(), peer.serialize());
    assert_eq!(Signature::restore_trusted(&verifier, &signature.uncompressed()), Ok(signature));
    let again = PublicKey::decode(&verifier, &key.uncompressed()).unwrap();
    assert_eq!(HashSet::from([key, again, keys[1]]).len(), 2);
}

#[test]
fn only_a_trusted_store_skips_the_subgroup() {
    let verifier = Verifier::new().unwrap();
    let points = [small_point(0x80, 4), votes().0[0].to_vec(), small_point(0xc0, 0), vec![]];
    let [checked, trusted] = [
        PublicKey::decode_batch(&verifier, &points),
        PublicKey::restore_trusted_batch(&verifier, &points),
    ]
    .map(|keys| keys.iter().map(outcome).collect::<Vec<_>>());
    let rest = ["made", "malformed: key_is_infinity", "malformed: key_bad_length"];
    assert_eq!([&checked[0], &trusted[0]], ["malformed: key_not_in_subgroup", "made"]);
    assert_eq!([&checked[1..], &trusted[1..]], [rest; 2]);
    let signature = min_sig::Signature::decode(&verifier, &points[0]);
    assert_eq!(outcome(&signature), "malformed: signature_not_in_subgroup");
}

#[test]
fn items_take_them_wherever_they_take_bytes() {
    let verifier = Verifier::new().unwrap();
    let ((keys, signatures, message), (key_bytes, signature_bytes, _)) =
        (decoded_votes(&verifier), votes());
    let middle = Signature::aggregate(&verifier, &signatures[1..3]).unwrap();
    let items = [
        Item::single(&keys[0], message, &signatures[1]),
        Item::single(&keys[0], message, &signatures[0]),
        Item::single(&keys[0], message, signature_bytes[0]),
        Item::single(key_bytes[0], message, &signatures[0]),
        Item::fast_aggregate(Keys::decoded(&keys[1..3]), message, &middle),
        Item::fast_aggregate(Keys::compressed(key_bytes[1..3].iter()), message, &middle),
        Item::fast_aggregate(Keys::decoded_bits(&keys, &[0b0110]), message, &middle),
        Item::fast_aggregate(Keys::decoded_bitlist(&keys, &[0b10110]), message, &middle),
        Item::aggregate(Keys::decoded([&keys[2], &keys[1]]), [message; 2], &middle),
    ];
    let verdicts = verifier.verify_batch(&items);
    assert_eq!(verdicts[0].to_string(), "invalid: equation_fails");
    assert!(verdicts[1..].iter().all(|verdict| verdict.is_valid()), "{verdicts:?}");
    let scheduler = Scheduler::new(&verifier, SchedulerOptions::default()).unwrap();
    assert_eq!(scheduler.submit_items(&items, SubmitOptions::default()).unwrap().wait(), verdicts);
}

#[test]
fn the_other_group_spoils_only_its_own_item() {
    let verifier = Verifier::new().unwrap();
    let record = &read("examples/ciphersuites.jsonl")[2];
    let key = min_sig::PublicKey::decode(&verifier, bytes(&record["pubkey"])).unwrap();
    let signature = min_sig::Signature::decode(&verifier, bytes(&record["signature"])).unwrap();
    let (message, (keys, signatures, _)) = (bytes(&record["message"]), votes());
    let verdicts = verifier.verify_batch(&[
        Item::single(&key, message, &signature).with_scheme(Scheme::MinSigPop),
        Item::single(&key, message, signatures[0]),
        Item::fast_aggregate(Keys::decoded_bits([&key], &[1]), message, signatures[0]),
        Item::single(keys[0], message, &signature),
    ]);
    let reasons = ["valid", "key_bad_length", "key_bad_length", "signature_bad_length"];
    for (verdict, reason) in verdicts.iter().zip(reasons) {
        assert!(verdict.to_string().contains(reason), "{verdicts:?}");
    }
}

#[test]
fn bits_are_checked_beside_no_keys_of_the_other_group() {
    let (none, infinity): ([min_sig::PublicKey; 0], _) = ([], SignatureSum::new().to_signature());
    let item = Item::fast_aggregate(Keys::decoded_bits(&none, &[0xff]), b"", &infinity);
    let verdict = Verifier::new().unwrap().verify(&item.with_scheme(Scheme::EthSync));
    assert_eq!(verdict.to_string(), "malformed: bad_bits");
}

#[test]
fn sums_in_bulk_and_one_at_a_time() {
    let verifier = Verifier::new().unwrap();
    let (keys, signatures, message) = decoded_votes(&verifier);
    let (mut key_sum, mut halves) = (KeySum::new(), [SignatureSum::default(); 2]);
    assert_eq!(outcome(&key_sum.to_key()), "malformed: no_keys");
    assert_eq!(Signature::aggregate(&verifier, []), Ok(halves[0].to_signature()));
    for i in 0..4 {
        key_sum += &keys[i];
        halves[i % 2] += &signatures[i];
    }
    let [mut sum, other] = halves;
    sum += &other;
    let (key, signature) = (key_sum.to_key().unwrap(), sum.to_signature());
    assert_eq!(PublicKey::aggregate(&verifier, &keys), Ok(key));
    assert_eq!(Signature::aggregate(&verifier, &signatures), Ok(signature));
    assert!(verifier.verify(&Item::single(&key, message, &signature)).is_valid());

    let mut flipped = key.compressed();
    flipped[0] ^= 0x20;
    let opposite = PublicKey::decode(&verifier, &flipped).unwrap();
    key_sum += &opposite;
    for cancelled in [key_sum.to_key(), PublicKey::aggregate(&verifier, [&key, &opposite])] {
        assert_eq!(outcome(&cancelled), "malformed: keys_sum_to_infinity");
    }
}

#[test]
fn a_table_grows_while_it_is_used() {
    let table = KeyTable::in_memory(POP).unwrap();
    let verifier = Verifier::builder().key_table(&table).build().unwrap();
    let scheduler = Scheduler::new(&verifier, SchedulerOptions::default()).unwrap();
    let ((keys, signatures, message), (key_bytes, signature_bytes, _)) =
        (decoded_votes(&verifier), votes());
    let vote = |index, voter: usize| [Item::single_indexed(index, message, &signatures[voter])];
    assert_eq!(verifier.verify_batch(&vote(0, 0))[0].to_string(), "unprocessed: unknown_key");

    let refused = table.add(&verifier, &key_bytes, Some(&signature_bytes));
    assert!(matches!(refused, Err(Error::NotValid(_))));
    assert_eq!(table.add(&verifier, &key_bytes, None), Ok(0));
    std::thread::scope(|scope| {
        for (voter, key) in keys.iter().enumerate() {
            let (table, scheduler) = (&table, &scheduler);
            scope.spawn(move || {
                let index = table.add_decoded([key]).unwrap();
                let request = scheduler.submit_items(&vote(index, voter), SubmitOptions::default());
                assert!(request.unwrap().wait().all_valid());
                assert_eq!(table.key(index), Ok(*key));
            });
        }
    });
    assert_eq!((table.key_count(), table.keys(&[3, 0])), (8, Ok(vec![keys[3], keys[0]])));
    let beyond: Result<PublicKey, _> = table.key(8);
    let other_group: Result<min_sig::PublicKey, _> = table.key(0);
    assert!(matches!((beyond, other_group), (Err(Error::Argument(_)), Err(Error::Argument(_)))));
}
