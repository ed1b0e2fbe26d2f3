//! Group operations and precompiles.

mod common;

use common::{bytes, read, text, votes};
use num_bigint::BigUint;
use pairlane::{
    Curve, Error, Output, Pair, Precompile, Scheduler, SchedulerOptions, SubmitOptions, Term,
    Verifier,
};

fn values<const N: usize>(outputs: Result<Vec<Output>, Error>) -> [Vec<u8>; N] {
    let outputs: [_; N] = outputs.unwrap().try_into().unwrap();
    outputs.map(|output| output.value().unwrap().to_vec())
}

fn refusal(output: &Output) -> String {
    output.value().unwrap_err().to_string()
}

#[test]
fn the_laws_hold_in_every_group() {
    let verifier = Verifier::new().unwrap();
    let scheduler = Scheduler::new(&verifier, SchedulerOptions::default()).unwrap();
    for name in ["bls12-381", "bn254", "bn158"] {
        let curve = Curve::find(name).unwrap();
        let ((p, q), (_, r)) = (curve.generators().unwrap(), curve.primes().unwrap());
        let [e] = values(Ok(verifier.pair(curve, &[Pair { g1: &p, g2: &q }])));
        let minus_one = (BigUint::from_bytes_be(&r) - 1u8).to_bytes_be();

        let [p3, q3, e3] = [(curve.g1(), p), (curve.g2(), q), (curve.gt(), e)].map(|(group, x)| {
            let term = |scalar| Term { element: &x, scalar };
            let [x3, minus_x, zero] =
                values(verifier.multiply(group, &[term(&[3]), term(&minus_one), term(&r)]));
            assert_eq!(values(verifier.negate(group, &[&x])), [&minus_x[..]]);
            let sums = verifier.add(group.trusted(), &[vec![&x; 3], vec![&x, &minus_x], vec![]]);
            assert_eq!(values(sums), [&x3[..], &zero, &zero]);

            let lists = [vec![term(&[1, 4]), Term { element: &minus_x, scalar: &[1, 1] }], vec![]];
            let request = scheduler.submit_multi_scalar(group, &lists, SubmitOptions::default());
            assert_eq!(values(verifier.multi_scalar(group, &lists)), [&x3[..], &zero]);
            assert_eq!(values(Ok(request.unwrap().wait())), [&x3[..], &zero]);
            x3
        });
        assert_eq!(
            values::<1>(Ok(verifier.pair(curve, &[Pair { g1: &p3, g2: &q3 }]))),
            values(verifier.multiply(curve.gt(), &[Term { element: &e3, scalar: &[3] }])),
        );
    }
}

#[test]
fn hashing_and_compressing() {
    let (verifier, curve) = (Verifier::new().unwrap(), Curve::find("bls12-381").unwrap());
    let ((keys, signatures, message), (g1, _)) = (votes(), curve.generators().unwrap());
    let dst = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
    let [hash] = values(verifier.hash_to_curve(curve.g2(), dst, &[message]));
    let pairs = [Pair { g1: keys[0], g2: &hash }, Pair { g1: &g1, g2: signatures[0] }];
    let [left, right] = values(Ok(verifier.pair(curve, &pairs)));
    assert_eq!(left, right);

    let affine: [_; 4] = values(verifier.validate_elements(curve.g1(), &keys));
    assert_eq!(values::<4>(verifier.validate_elements(curve.g1().compressed(), &affine)), keys);

    let [mapped] = values(verifier.map_to_curve(curve.g1(), &[[7; 48]]));
    let padded = |residue: &[u8]| [&[0; 16], residue].concat();
    let called = verifier.call_precompile(Precompile::Bls12MapFpToG1, &padded(&[7; 48]));
    assert_eq!(called.value().unwrap(), mapped.chunks(48).flat_map(padded).collect::<Vec<_>>());
}

#[test]
fn bad_input_spoils_only_its_own_output() {
    let (verifier, curve) = (Verifier::new().unwrap(), Curve::find("bls12-381").unwrap());
    let good = Term { element: votes().0[0], scalar: &[2] };
    let outside = [&[0x80][..], &[0; 46], &[4]].concat();
    let lists = [
        vec![good, Term { element: &outside, ..good }],
        vec![Term { scalar: &[1; 81], ..good }],
        vec![good],
    ];
    let outputs = verifier.multi_scalar(curve.g1(), &lists).unwrap();
    assert_eq!(refusal(&outputs[0]), "malformed: g1_not_in_subgroup at position 1");
    assert!(refusal(&outputs[1]).starts_with("malformed: scalar_too_long"));
    assert!(outputs[2].value().is_ok());

    let eta = Curve::find("eta3-509").unwrap();
    assert!(matches!(eta.primes(), Err(Error::Unsupported(_))));
    assert!(matches!(verifier.negate(eta.g1(), &[b""]), Err(Error::Unsupported(_))));
    assert!(matches!(verifier.hash_to_curve(curve.g1(), b"", &[b""]), Err(Error::Argument(_))));
    let scheduler = Scheduler::new(&verifier, SchedulerOptions::default()).unwrap();
    let request =
        scheduler.submit_multi_scalar(curve.g1().compressed(), &lists, Default::default());
    assert!(matches!(request, Err(Error::Unsupported(_))));
}

#[test]
fn precompiles_by_name() {
    let verifier = Verifier::new().unwrap();
    // Each one's size of input and of output, for infinity and zero.
    let sizes = [
        ("bn254-add", 128, 64),
        ("bn254-mul", 96, 64),
        ("bn254-pairing", 192, 32),
        ("bls12-g1-add", 256, 128),
        ("bls12-g1-msm", 160, 128),
        ("bls12-g2-add", 512, 256),
        ("bls12-g2-msm", 288, 256),
        ("bls12-pairing", 384, 32),
        ("bls12-map-fp-to-g1", 64, 128),
        ("bls12-map-fp2-to-g2", 128, 256),
    ];
    for (name, input_size, output_size) in sizes {
        let precompile: Precompile = name.parse().unwrap();
        let calls = [0xff, 0].map(|byte| (precompile, vec![byte; input_size]));
        let outputs = verifier.call_precompiles(&calls);
        assert!(refusal(&outputs[0]).starts_with("malformed"), "{name}");
        assert_eq!(outputs[1].value().unwrap().len(), output_size, "{name}");
    }
    assert_eq!(Precompile::PointEvaluation.to_string(), "point-evaluation");
    assert!(matches!("sha256".parse::<Precompile>(), Err(Error::Unsupported(_))));

    for record in read("examples/precompiles.jsonl") {
        let on_bn254 = text(&record["scheme"]) == "eip197";
        let check = if on_bn254 { Precompile::Bn254Pairing } else { Precompile::Bls12Pairing };
        assert_eq!(
            verifier.call_precompile(check, bytes(&record["input"])).value().unwrap()[31],
            1
        );
    }
}
