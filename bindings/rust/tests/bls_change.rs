//! A change of withdrawal credentials is bound to its validator and its chain.

use pairlane::{fork_version, BlsChange, Item, Verifier};
use serde_json::Value;

#[test]
fn every_field_reaches_the_library() {
    let file = include_str!("../../../tests/vectors/bls_to_execution_change.json");
    let record = &serde_json::from_str::<Value>(file).unwrap()[0];
    let bytes = |value: &Value| hex::decode(&value.as_str().unwrap()[2..]).unwrap();
    let (key, signature) =
        (bytes(&record["message"]["from_bls_pubkey"]), bytes(&record["signature"]));
    let change = BlsChange {
        key: &key,
        signature: &signature,
        validator_index: 1_234_567,
        address: [0x11; 20],
        fork_version: fork_version("hoodi").unwrap(),
        genesis_validators_root: None,
    };
    let changes = [
        change,
        BlsChange { validator_index: 0, ..change },
        BlsChange { genesis_validators_root: Some(&[0; 32]), ..change },
        // No root is built in for it, which must not spoil the others.
        BlsChange { fork_version: [0xff; 4], ..change },
    ];
    let verdicts = Verifier::new().unwrap().verify_batch(&changes.map(Item::bls_change));
    let verdicts: Vec<_> = verdicts.iter().map(ToString::to_string).collect();
    let fails = "invalid: equation_fails";
    assert_eq!(verdicts, ["valid", fails, fails, "unprocessed: not_judged"]);
}
