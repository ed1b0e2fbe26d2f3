//! Reads the project's records. Their bytes are leaked, so that items can be `'static`.
#![allow(dead_code)] // Each test program uses a part.

use num_bigint::BigUint;
use pairlane::{Beacon, Curve, Deposit, Groth16Key, Groth16Proof, Item, Keys, KzgOpening};
use serde_json::Value;

pub fn read(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR")));
    let parse = |line| serde_json::from_str(line).unwrap();
    text.as_deref().unwrap().lines().map(parse).collect()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn bytes(value: &Value) -> &'static [u8] {
    hex::decode(text(value).trim_start_matches("0x")).unwrap().leak()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Four keys, their signatures, and the one message.
pub fn votes() -> ([&'static [u8]; 4], [&'static [u8]; 4], &'static [u8]) {
    let records = read("examples/signatures.jsonl");
    let column = |name| [8, 9, 10, 11].map(|line: usize| bytes(&records[line][name]));
    (column("pubkey"), column("signature"), column("message")[0])
}

fn word(value: &Value) -> &'static [u8; 32] {
    bytes(value).try_into().unwrap()
}

/// Numbers, in lists of any depth, as big-endian residues.
pub fn residues(values: &[Value], size: usize) -> &'static [u8] {
    let encode = |value: &Value| match value {
        Value::Array(values) => residues(values, size).to_vec(),
        _ => {
            let (digits, radix) =
                text(value).strip_prefix("0x").map_or((text(value), 10), |digits| (digits, 16));
            let number = BigUint::parse_bytes(digits.as_bytes(), radix).unwrap().to_bytes_be();
            [vec![0; size - number.len()], number].concat()
        }
    };
    values.iter().flat_map(encode).collect::<Vec<_>>().leak()
}

fn groth16(record: &Value) -> Groth16Proof<'static> {
    let (vk, proof) = (&record["vk"], &record["proof"]);
    let (name, size) = if vk["curve"] == "bn128" { ("bn254", 32) } else { ("bls12-381", 48) };
    let point = |value: &Value| residues(&list(value)[..2], size);
    let [alpha, beta, gamma, delta] =
        ["vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2"].map(|name| point(&vk[name]));
    let ic: Vec<_> = list(&vk["IC"]).iter().map(point).collect();
    let key = Groth16Key::new(Curve::find(name).unwrap(), alpha, beta, gamma, delta, &ic).unwrap();
    let inputs = residues(list(&record["public"]), 32).chunks(32);
    Groth16Proof {
        key: Box::leak(Box::new(key)),
        a: point(&proof["pi_a"]),
        b: point(&proof["pi_b"]),
        c: point(&proof["pi_c"]),
        inputs: inputs.map(|input| input.try_into().unwrap()).collect::<Vec<_>>().leak(),
    }
}

fn signed(record: &Value) -> Item<'static> {
    let signature = bytes(&record["signature"]);
    let rows = |value| list(value).iter().map(bytes);
    let item = match (record.get("pubkeys"), record.get("messages")) {
        (Some(keys), Some(messages)) => {
            Item::aggregate(Keys::compressed(rows(keys)), rows(messages), signature)
        }
        (Some(keys), None) => {
            Item::fast_aggregate(Keys::compressed(rows(keys)), bytes(&record["message"]), signature)
        }
        (None, _) => Item::single(bytes(&record["pubkey"]), bytes(&record["message"]), signature),
    };
    let item = item.with_scheme(text(&record["scheme"]).parse().unwrap());
    match record.get("dst") {
        Some(dst) => item.with_dst(text(dst).as_bytes().to_vec().leak()),
        None => item,
    }
}

pub fn item(record: &Value) -> Item<'static> {
    match text(&record["scheme"]) {
        "eth-deposit" => Item::deposit(Deposit {
            key: bytes(&record["pubkey"]),
            signature: bytes(&record["signature"]),
            withdrawal_credentials: word(&record["withdrawal_credentials"]),
            amount_gwei: record["amount"].as_u64().unwrap(),
            fork_version: bytes(&record["fork_version"]).try_into().unwrap(),
            message_root: record.get("deposit_message_root").map(word),
            data_root: record.get("deposit_data_root").map(word),
        }),
        "drand" => Item::beacon(Beacon {
            scheme: text(&record["chain"]["schemeID"]).parse().unwrap(),
            key: bytes(&record["chain"]["public_key"]),
            round: record["round"].as_u64().unwrap(),
            signature: bytes(&record["signature"]),
            previous_signature: record.get("previous_signature").map_or(&[], bytes),
            randomness: record.get("randomness").map(word),
        }),
        "eip197" => Item::eip197(bytes(&record["input"])),
        "eip2537" => Item::eip2537(bytes(&record["input"])),
        "groth16" => Item::groth16(groth16(record)),
        "kzg" => Item::kzg(KzgOpening {
            commitment: bytes(&record["commitment"]),
            z: word(&record["z"]),
            y: word(&record["y"]),
            proof: bytes(&record["proof"]),
        }),
        _ => signed(record),
    }
}
