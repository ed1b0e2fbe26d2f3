//! Times signature sets and sums beside the blst crate, for bindings/overhead/run.

use std::hint::black_box;
use std::time::{Duration, Instant};

use blst::{blst_p1, min_pk as blst_pk, BLST_ERROR};
use pairlane::min_pk::{Signature, SignatureSum};
use pairlane::Verifier;

#[allow(dead_code)]
#[path = "lighthouse.rs"]
mod lighthouse;

use lighthouse::{
    blst_batch, sets_of, verify_signature_sets, Attestation, SignatureSet, Validators, DST,
};

/// Sets, and the keys of each.
const GRID: [(usize, usize); 3] = [(64, 400), (1, 512), (1, 1)];
const VALIDATORS: usize = 64 * 400;
const LEAST_TURNS: usize = 7;
const LEAST_TIME: Duration = Duration::from_millis(300);

/// Does the work once, and says whether its result is right.
type Contender<'a> = Box<dyn Fn() -> bool + 'a>;
type SumKeys = fn(&[&blst_pk::PublicKey]) -> blst_pk::PublicKey;

/// As Lighthouse does.
fn sum_one_by_one(keys: &[&blst_pk::PublicKey]) -> blst_pk::PublicKey {
    match keys {
        [only] => **only,
        _ => blst_pk::AggregatePublicKey::aggregate(keys, false).unwrap().to_public_key(),
    }
}

/// With shared inversions. The crate's safe form of this would have us copy the keys together.
fn sum_in_bulk(keys: &[&blst_pk::PublicKey]) -> blst_pk::PublicKey {
    let mut sum = blst_p1::default();
    // SAFETY: a key is a transparent wrapper of its affine point.
    unsafe { blst::blst_p1s_add(&mut sum, keys.as_ptr().cast(), keys.len()) };
    blst_pk::AggregatePublicKey::from(sum).to_public_key()
}

/// One set needs no random weight.
fn with_blst(sets: &[SignatureSet<blst_pk::PublicKey, [u8; 96]>], sum: SumKeys) -> bool {
    let keys: Vec<_> = sets.iter().map(|set| sum(&set.signing_keys)).collect();
    let messages: Vec<_> = sets.iter().map(|set| &set.message[..]).collect();
    let signatures: Vec<_> = sets.iter().map(|set| blst_signature(set.signature)).collect();
    match signatures[..] {
        [only] => {
            only.verify(true, messages[0], DST, &[], &keys[0], false) == BLST_ERROR::BLST_SUCCESS
        }
        _ => blst_batch(&keys, &messages, &signatures, true),
    }
}

fn blst_signature(bytes: &[u8; 96]) -> blst_pk::Signature {
    blst_pk::Signature::uncompress(bytes).unwrap()
}

/// The signatures, as each library holds them.
fn decoded(verifier: &Verifier, all: &[Attestation]) -> (Vec<blst_pk::Signature>, Vec<Signature>) {
    let both = |one: &Attestation| {
        (blst_signature(&one.signature), Signature::decode(verifier, &one.signature).unwrap())
    };
    all.iter().map(both).unzip()
}

/// That of all threads, so neither a busy machine nor a hidden thread changes the result much.
fn cpu_time_us() -> f64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call writes one timespec.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut now) }, 0);
    now.tv_sec as f64 * 1e6 + now.tv_nsec as f64 / 1e3
}

/// All take turns, and the best turn of each counts. blst has the best of its methods.
fn print_times<'a>(
    work: &str,
    blst: impl IntoIterator<Item = Contender<'a>>,
    verifiers: &'a [Verifier],
    ours: &'a dyn Fn(&Verifier) -> bool,
) {
    let mut all: Vec<_> = blst.into_iter().collect();
    let methods = all.len();
    all.extend(verifiers.iter().map(|verifier| Box::new(move || ours(verifier)) as Contender));
    let mut best_us = vec![f64::INFINITY; all.len()];
    let (began, mut turns) = (Instant::now(), 0);
    while turns < LEAST_TURNS || began.elapsed() < LEAST_TIME {
        for (contender, best) in all.iter().zip(&mut best_us) {
            let start_us = cpu_time_us();
            assert!(contender(), "{work}: a wrong result");
            *best = best.min(cpu_time_us() - start_us);
        }
        turns += 1;
    }
    println!("{work}\tblst\t{}", best_us[..methods].iter().copied().fold(f64::INFINITY, f64::min));
    for (verifier, us) in verifiers.iter().zip(&best_us[methods..]) {
        println!("{work}\t{}\t{us}", verifier.kernel());
    }
}

/// Both sides hold decoded keys, and decompress each signature and check its subgroup.
fn time_sets(verifiers: &[Verifier], validators: &Validators, (sets, keys): (usize, usize)) {
    // A stride that is prime to their number scatters each committee over the validators.
    let signers = |set| (set * keys..(set + 1) * keys).map(|i| i * 7919 % VALIDATORS).collect();
    let block: Vec<_> =
        (0..sets).map(|set| validators.attest(signers(set), [set as u8; 32])).collect();
    let methods: [SumKeys; 2] = [sum_one_by_one, sum_in_bulk];

    let bytes = || block.iter().map(|attestation| &attestation.signature);
    let theirs = &sets_of(&block, &validators.blst_keys, bytes());
    let ours = &sets_of(&block, &validators.keys, bytes());
    print_times(
        &format!("{sets} × {keys}"),
        methods.map(|sum| Box::new(move || with_blst(theirs, sum)) as _),
        verifiers,
        &|verifier| verify_signature_sets(verifier, ours),
    );
}

/// Both sides start from checked signatures, and end with compressed bytes. A running sum has no
/// kernel, so each verifier times the same code.
fn time_running_sum(verifiers: &[Verifier], validators: &Validators) {
    let votes: Vec<_> = (0..256).map(|voter| validators.attest(vec![voter], [0; 32])).collect();
    let expected = validators.attest((0..256).collect(), [0; 32]).signature;
    let (theirs, ours) = decoded(&verifiers[0], &votes);
    let with_blst = || {
        let mut sum = blst_pk::AggregateSignature::from_signature(&theirs[0]);
        theirs[1..].iter().for_each(|next| sum.add_signature(black_box(next), false).unwrap());
        sum.to_signature().compress() == expected
    };
    let with_pairlane = |_: &Verifier| {
        let mut sum = SignatureSum::new();
        ours.iter().for_each(|next| sum += black_box(next));
        sum.to_signature().compressed() == expected
    };
    print_times("Adding 256 signatures", [Box::new(with_blst) as _], verifiers, &with_pairlane);
}

fn main() -> Result<(), pairlane::Error> {
    let on = |kernel| Verifier::builder().kernel(kernel).build().ok();
    let mut verifiers: Vec<_> = ["avx512", "avx512f", "avx2"].into_iter().filter_map(on).collect();
    let fastest = Verifier::new()?;
    if verifiers.iter().all(|verifier| verifier.kernel() != fastest.kernel()) {
        verifiers.insert(0, fastest);
    }
    let validators = Validators::new(&verifiers[0], VALIDATORS as u32);
    for shape in GRID {
        time_sets(&verifiers, &validators, shape);
    }
    time_running_sum(&verifiers, &validators);
    Ok(())
}
