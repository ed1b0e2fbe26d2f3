//! The crate, as a user calls it.

mod common;

use std::time::Duration;

use common::{item, list, read, residues, text, votes};
use futures_executor::block_on;
use pairlane::{
    Beacon, Curve, Error, Groth16Key, Groth16Proof, Item, KeyTable, Keys, Pair, Priority, Request,
    Scheduler, SchedulerOptions, Scheme, SubmitOptions, Verdict, Verdicts, Verifier,
};

const POP: Scheme = Scheme::MinPkPop;

fn verifier() -> Verifier {
    Verifier::new().unwrap()
}

fn scheduler(options: SchedulerOptions) -> Scheduler {
    Scheduler::new(&verifier(), options).unwrap()
}

fn good() -> Item<'static> {
    item(&read("examples/signatures.jsonl")[0])
}

fn check_pitfalls(judge: impl Fn(&[Item]) -> Vec<Verdict>) {
    let mut records = read("tests/vectors/pitfalls.jsonl");
    records.extend(read("tests/vectors/scheme-pitfalls.jsonl"));
    // No item can express a record with two shapes.
    records.retain(|record| !text(&record["id"]).starts_with("two-shapes/"));
    let verdicts = judge(&records.iter().map(item).collect::<Vec<_>>());
    assert!(!records.is_empty() && verdicts.len() == records.len());
    for (record, verdict) in records.iter().zip(verdicts) {
        let as_expected = matches!(
            (text(&record["expect"]), verdict),
            ("valid", Verdict::Valid)
                | ("invalid" | "rejected", Verdict::Invalid(_))
                | ("malformed" | "rejected", Verdict::Malformed(_))
        );
        assert!(as_expected, "{} is {verdict}", record["id"]);
    }
}

#[test]
fn pitfalls_on_the_calling_thread() {
    let builder = Verifier::builder();
    for settings in [builder, builder.each(true), builder.kernel("scalar")] {
        check_pitfalls(|items| settings.build().unwrap().verify_batch(items).to_vec());
    }
}

#[test]
fn pitfalls_as_futures() {
    let scheduler = scheduler(SchedulerOptions::default());
    check_pitfalls(|items| {
        let requests: Vec<_> = items
            .chunks(1)
            .map(|one| scheduler.submit_items(one, SubmitOptions::default()).unwrap())
            .collect();
        requests.into_iter().flat_map(block_on).collect()
    });
}

#[test]
fn all_valid_needs_a_verdict_and_no_failure() {
    let records = ["examples/signatures.jsonl", "examples/ciphersuites.jsonl"].map(read).concat();
    let examples: Vec<_> = records.iter().map(item).collect();
    assert!(verifier().verify_batch(&examples).all_valid());
    assert!(!verifier().verify_batch(&[]).all_valid());
    let verdicts = verifier().verify_batch(&[good(), good().with_dst(b"")]);
    assert!(!verdicts.all_valid());
    assert_eq!(verdicts[1].to_string(), "malformed: empty_dst");
    assert_eq!(verdicts[1].into_result(), Err(Error::NotValid(verdicts[1])));
    assert_eq!(pairlane::version(), env!("CARGO_PKG_VERSION"));
}

#[test]
fn only_a_sync_aggregate_needs_no_signer() {
    let infinity = verifier().aggregate_signatures(POP, &[[0; 96]; 0]).unwrap();
    let unsigned = Item::fast_aggregate(Keys::Compressed(vec![]), b"unsigned", &infinity);
    assert_eq!(verifier().verify(&unsigned).to_string(), "malformed: no_keys");
    assert!(verifier().verify(&unsigned.with_scheme(Scheme::EthSync)).is_valid());
    let advice = "eth".parse::<Scheme>().unwrap_err().to_string();
    assert!(advice.contains("min-pk-pop for attestations"), "{advice}");
}

#[test]
fn keys_that_cancel_sign_nothing() {
    let (keys, signatures, message) = votes();
    let mut opposite = keys[1].to_vec();
    opposite[0] ^= 0x20;
    let signers = Keys::compressed([keys[0], keys[1], &opposite]);
    let padded = Item::aggregate(signers, [message, b"unsigned", b"unsigned"], signatures[0]);
    let verdict = verifier().verify(&padded);
    assert_eq!(verdict.to_string(), "malformed: keys_sum_to_infinity at position 1");
}

#[test]
fn a_forged_proof_needs_allow_unsafe() {
    let curve = Curve::find("bn254").unwrap();
    let (g1, _) = curve.generators().unwrap();
    let minus_two = "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd45";
    let minus_g1 = [&g1[..32], &hex::decode(minus_two).unwrap()].concat();
    let vectors = read("tests/vectors/bn254.jsonl");
    let [p, q, r] = [0, 1, 2].map(|line: usize| residues(list(&vectors[line]["g2"]), 32));
    let key = |beta, gamma, delta| Groth16Key::new(curve, &g1, beta, gamma, delta, &[&g1]).unwrap();
    let keys = [key(p, q, q), key(p, p, r), key(p, q, p), key(p, q, r)];
    assert_eq!(keys.each_ref().map(Groth16Key::is_forgeable), [true, true, true, false]);

    let proof = Groth16Proof { key: &keys[0], a: &g1, b: p, c: &minus_g1, inputs: &[] };
    let forged = [Item::groth16(proof)];
    let lenient = Verifier::builder().allow_unsafe(true).build().unwrap();
    for (verifier, expected) in [(verifier(), "malformed: vk_forgeable"), (lenient, "valid")] {
        let scheduler = Scheduler::new(&verifier, SchedulerOptions::default()).unwrap();
        let request = scheduler.submit_items(&forged, SubmitOptions::default()).unwrap();
        assert_eq!(verifier.verify(&forged[0]).to_string(), expected);
        assert_eq!(request.wait()[0].to_string(), expected);
    }
}

#[test]
fn networks() {
    assert_eq!(pairlane::fork_version("ephemery"), Ok([0x10, 0x00, 0x10, 0x1b]));
    assert_eq!(pairlane::fork_version("plataberget"), Ok([0x10, 0x73, 0x31, 0x83]));
}

#[test]
fn the_library_knows_our_drand_schemes() {
    let (keys, signatures, _) = votes();
    let judge = |id: &str| {
        let beacon = Beacon {
            scheme: id.parse().unwrap(),
            key: keys[0],
            round: 2,
            signature: signatures[0],
            previous_signature: signatures[1],
            randomness: None,
        };
        verifier().verify(&Item::beacon(beacon)).to_string()
    };
    assert_eq!(judge("pedersen-bls-chained"), "invalid: equation_fails");
    assert_eq!(judge("pedersen-bls-unchained"), "malformed: not_chained");
}

#[test]
fn errors_are_typed() {
    assert!(matches!(Verifier::builder().kernel("z80").build(), Err(Error::Unsupported(_))));
    assert!(matches!("eip197".parse::<Scheme>(), Err(Error::Unsupported(_))));
    assert!(matches!(Curve::find("bn254\0"), Err(Error::Argument(_))));
    assert!(matches!(KeyTable::open("missing.keys"), Err(Error::System(_))));
    assert!(matches!(KeyTable::open("Cargo.toml"), Err(Error::KeyTable(_))));
    let crowd = SchedulerOptions::default().threads(usize::MAX);
    assert!(matches!(Scheduler::new(&verifier(), crowd), Err(Error::Argument(_))));
}

#[test]
fn threads_share_everything() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(Scheduler, Request<Verdicts>, KeyTable, Curve, Item, Error)>();
    let (verifier, vote) = (verifier(), good());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert!(verifier.verify(&vote).is_valid()));
        }
    });
}

#[test]
fn points() {
    let (verifier, (keys, signatures, message)) = (verifier(), votes());
    let key = verifier.aggregate_keys(POP, &keys).unwrap();
    let signature = verifier.aggregate_signatures(POP, &signatures).unwrap();
    assert!(verifier.verify(&Item::single(&key, message, &signature)).is_valid());

    let mixed = [key, signature];
    let error = verifier.aggregate_keys(POP, &mixed).unwrap_err();
    assert_eq!(error.to_string(), "malformed: key_bad_length at position 1");
    let validity = |verdicts: Verdicts| [verdicts[0].is_valid(), verdicts[1].is_valid()];
    assert_eq!(validity(verifier.validate_keys(POP, &mixed)), [true, false]);
    assert_eq!(validity(verifier.validate_signatures(POP, &mixed)), [false, true]);
}

#[test]
fn key_tables() {
    let (plain, (keys, signatures, message)) = (verifier(), votes());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("votes.keys");
    assert!(matches!(plain.append_keys(&path, POP, &keys, Some(&[])), Err(Error::Argument(_))));
    assert!(matches!(
        plain.append_keys(&path, POP, &keys, Some(&signatures)),
        Err(Error::NotValid(Verdict::Invalid(_)))
    ));
    assert_eq!(plain.append_keys(&path, POP, &keys[..1], None), Ok(0));
    assert_eq!(plain.append_keys(&path, POP, &keys[1..], None), Ok(1));

    let table = KeyTable::open(&path).unwrap();
    assert_eq!(table.key_count(), 4);
    let verifier = Verifier::builder().key_table(&table).build().unwrap();
    let scheduler = scheduler(SchedulerOptions::default());
    scheduler.set_key_table(Some(&table)).unwrap();
    drop(table);

    let middle = plain.aggregate_signatures(POP, &signatures[1..3]).unwrap();
    let items = [
        Item::single_indexed(2, message, signatures[2]),
        Item::fast_aggregate(Keys::Indexed(&[1, 2]), message, &middle),
        Item::fast_aggregate(Keys::Bits(&[0, 1, 2, 3], &[0b0110]), message, &middle),
        Item::fast_aggregate(Keys::Bitlist(&[0, 1, 2, 3], &[0b10110]), message, &middle),
        Item::single_indexed(4, message, signatures[2]),
    ];
    let verdicts = verifier.verify_batch(&items);
    assert_eq!(verdicts[..4], [Verdict::Valid; 4]);
    assert!(matches!(verdicts[4], Verdict::Unprocessed(fault) if fault.reason() == "unknown_key"));
    assert_eq!(scheduler.submit_items(&items, SubmitOptions::default()).unwrap().wait(), verdicts);
}

#[test]
fn an_open_table_is_immune_to_its_file() {
    let (plain, (keys, signatures, message)) = (verifier(), votes());
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["votes.keys", "other.keys"].map(|name| folder.path().join(name));
    plain.append_keys(&path, POP, &keys[..2], None).unwrap();
    plain.append_keys(&other, POP, &keys[2..], None).unwrap();
    let verifier = Verifier::builder().key_table(&KeyTable::open(&path).unwrap()).build().unwrap();
    let append = || plain.append_keys(&path, POP, &keys, None);

    std::fs::copy(&other, &path).unwrap();
    let votes = [0, 2].map(|signer| Item::single_indexed(0, message, signatures[signer]));
    assert!(matches!(verifier.verify_batch(&votes)[..], [Verdict::Valid, Verdict::Invalid(_)]));
    assert!(matches!(append(), Err(Error::KeyTable(_))));
    std::fs::remove_file(&path).unwrap();
    assert!(matches!(append(), Err(Error::KeyTable(_))));
    drop(verifier);
    assert_eq!(append(), Ok(0));
}

#[test]
fn known_pairings() {
    let vector = &read("tests/vectors/bn254.jsonl")[1];
    let field = |name| residues(list(&vector[name]), 32);
    let curve = Curve::find("bn254").unwrap();
    let pairs = [Pair { g1: &[], g2: &[] }, Pair { g1: field("g1"), g2: field("g2") }];
    for (exact, answer) in [(false, "gt"), (true, "gt_exact")] {
        let verifier = Verifier::builder().exact_pairings(exact).build().unwrap();
        let scheduler = Scheduler::new(&verifier, SchedulerOptions::default()).unwrap();
        let request = scheduler.submit_pairings(curve, &pairs, SubmitOptions::default());
        for pairings in [verifier.pair(curve, &pairs), request.unwrap().wait()] {
            let refusal = Error::from(pairings[0].value().unwrap_err());
            assert!(matches!(refusal, Error::NotValid(Verdict::Malformed(_))));
            assert_eq!(pairings[1].value().unwrap(), field(answer));
        }
        assert!(verifier.pair(curve, &[]).is_empty());
    }
}

#[test]
fn products_on_every_curve() {
    assert!(Curve::names().any(|name| name == "bls12-381"));
    assert!(Curve::eta_names().any(|name| name == "eta3-509"));
    let scheduler = scheduler(SchedulerOptions::default());
    for name in Curve::names().chain(Curve::eta_names()) {
        let curve = Curve::find(name).unwrap();
        let (g1, g2) = curve.generators().unwrap();
        let infinity = Pair { g1: &vec![0; g1.len()], g2: &g2 };
        let products: [&[Pair]; 2] = [&[infinity], &[infinity, Pair { g1: &g1, g2: &g2 }]];
        let request = scheduler.submit_products(curve, &products, SubmitOptions::default());
        let verdicts = verifier().check_products(curve, &products);
        assert!(matches!(verdicts[..], [Verdict::Valid, Verdict::Invalid(_)]), "{name}");
        assert_eq!(request.unwrap().wait(), verdicts);
    }
}

#[test]
fn jobs_that_are_not_run() {
    let scheduler = scheduler(SchedulerOptions::default().threads(1).max_batch(1).capacity(1));
    let normal = SubmitOptions::default();
    let last = |request: Result<Request<Verdicts>, Error>| {
        request.unwrap().wait().last().unwrap().to_string()
    };
    let backlog = vec![good(); 50_000];

    let blocking = scheduler.submit_items(&backlog, normal).unwrap();
    assert_eq!(last(scheduler.submit_items(&[good()], normal)), "unprocessed: overloaded");
    let hasty = normal.priority(Priority::High).deadline(Duration::ZERO);
    assert_eq!(last(scheduler.submit_items(&backlog, hasty)), "unprocessed: deadline");
    blocking.cancel();
    assert_eq!(last(Ok(blocking)), "unprocessed: cancelled");

    drop(scheduler.submit_items(&backlog, normal));
    let outliving = scheduler.submit_items(&[good()], normal);
    drop(scheduler);
    assert_eq!(last(outliving), "valid");
}

#[test]
fn the_default_queue_is_long_but_limited() {
    let scheduler = scheduler(SchedulerOptions::default().threads(1).max_batch(1));
    let requests = [16_383, 50_000, 1].map(|count| {
        scheduler.submit_items(&vec![good(); count], SubmitOptions::default()).unwrap()
    });
    requests.iter().rev().for_each(Request::cancel);
    let [_, admitted, late] = requests.map(|request| request.wait().last().unwrap().to_string());
    assert_eq!([admitted, late], ["unprocessed: cancelled", "unprocessed: overloaded"]);
}
