//! blst's verdict on a record: a signature, an aggregate or a fast aggregate.

use crate::suite::{with_variant, Scheme, Suite};
use blst::BLST_ERROR::BLST_SUCCESS;
use serde_json::Value;
use std::collections::HashSet;

pub enum Verdict {
    Valid,
    /// Every point is sound, and the equation fails.
    Invalid,
    Malformed,
}

struct Claim {
    keys: Vec<Vec<u8>>,
    messages: Vec<Vec<u8>>,
    signature: Vec<u8>,
    dst: Option<String>,
    fast_aggregate: bool,
}

fn bytes(value: &Value) -> Option<Vec<u8>> {
    let text = value.as_str()?;
    hex::decode(text.strip_prefix("0x").unwrap_or(text)).ok()
}

impl Claim {
    fn parse(line: &[u8]) -> Option<Claim> {
        let record: Value = serde_json::from_slice(line).ok()?;
        let one_or_many = |one: &str, many: &str| match (record.get(one), record.get(many)) {
            (Some(value), None) => Some(vec![bytes(value)?]),
            (None, Some(list)) => list.as_array()?.iter().map(bytes).collect(),
            _ => None,
        };
        Some(Claim {
            keys: one_or_many("pubkey", "pubkeys")?,
            messages: one_or_many("message", "messages")?,
            signature: bytes(record.get("signature")?)?,
            dst: record.get("dst").and_then(Value::as_str).map(String::from),
            fast_aggregate: record.get("pubkeys").is_some() && record.get("messages").is_none(),
        })
    }

    /// The draft's rules on a claim's shape, which blst leaves to its caller.
    fn is_allowed(&self, scheme: Scheme) -> bool {
        if self.fast_aggregate {
            return !self.keys.is_empty() && scheme == Scheme::ProofOfPossession;
        }
        let messages_differ = self.messages.iter().collect::<HashSet<_>>().len() == self.messages.len();
        !self.keys.is_empty() && self.keys.len() == self.messages.len() && (messages_differ || scheme != Scheme::Basic)
    }
}

pub struct Judge {
    suite: Suite,
    /// Those that blst has validated. A fast aggregate would spend most of its time on doing so again.
    sound_keys: HashSet<Vec<u8>>,
}

impl Judge {
    pub fn new(suite: Suite) -> Judge {
        Judge { suite, sound_keys: HashSet::new() }
    }

    pub fn verdict(&mut self, line: &[u8]) -> Verdict {
        let claim = Claim::parse(line).filter(|claim| claim.is_allowed(self.suite.scheme));
        claim.and_then(|claim| self.verify(&claim)).unwrap_or(Verdict::Malformed)
    }

    /// `None` if blst refuses a point.
    fn verify(&mut self, claim: &Claim) -> Option<Verdict> {
        let dst = claim.dst.as_ref().unwrap_or(&self.suite.dst).as_bytes();
        let result = with_variant!(self.suite, bls, {
            let mut keys = Vec::new();
            for encoded in &claim.keys {
                let key = bls::PublicKey::uncompress(encoded).ok()?;
                if !self.sound_keys.contains(encoded) {
                    key.validate().ok()?;
                    self.sound_keys.insert(encoded.clone());
                }
                keys.push(key);
            }
            let keys: Vec<_> = keys.iter().collect();
            let signature = bls::Signature::uncompress(&claim.signature).ok()?;
            signature.validate(false).ok()?;

            if claim.fast_aggregate {
                let sum = bls::AggregatePublicKey::aggregate(&keys, false).ok()?.to_public_key();
                sum.validate().ok()?;
                signature.fast_aggregate_verify_pre_aggregated(false, &claim.messages[0], dst, &sum)
            } else {
                let signed: Vec<_> = std::iter::zip(&claim.keys, &claim.messages)
                    .map(|(key, message)| [self.suite.prefix(key), message].concat())
                    .collect();
                let signed: Vec<_> = signed.iter().map(Vec::as_slice).collect();
                // From draft 06 on, the keys of one message may not cancel. blst leaves that to its caller.
                for message in &signed {
                    let cosigners = std::iter::zip(&keys, &signed).filter(|(_, other)| *other == message);
                    let cosigners: Vec<_> = cosigners.map(|(key, _)| *key).collect();
                    if cosigners.len() > 1 {
                        bls::AggregatePublicKey::aggregate(&cosigners, false).ok()?.to_public_key().validate().ok()?;
                    }
                }
                signature.aggregate_verify(false, &signed, dst, &keys, false)
            }
        });
        Some(if result == BLST_SUCCESS { Verdict::Valid } else { Verdict::Invalid })
    }
}
