//! The six ciphersuites of the IETF BLS signature draft.

#[derive(Clone, Copy, PartialEq)]
pub enum Scheme {
    Basic,
    /// The public key is prepended to the message before hashing.
    Augmented,
    ProofOfPossession,
}

pub struct Suite {
    pub min_pk: bool,
    pub scheme: Scheme,
    pub dst: String,
}

impl Suite {
    pub fn parse(name: &str) -> Option<Suite> {
        let (variant, scheme) = name.rsplit_once('-')?;
        let group = match variant {
            "min-pk" => "G2",
            "min-sig" => "G1",
            _ => return None,
        };
        let (scheme, tag) = match scheme {
            "basic" => (Scheme::Basic, "NUL"),
            "aug" => (Scheme::Augmented, "AUG"),
            "pop" => (Scheme::ProofOfPossession, "POP"),
            _ => return None,
        };
        let dst = format!("BLS_SIG_BLS12381{group}_XMD:SHA-256_SSWU_RO_{tag}_");
        Some(Suite { min_pk: group == "G2", scheme, dst })
    }

    pub fn prefix<'a>(&self, pubkey: &'a [u8]) -> &'a [u8] {
        if self.scheme == Scheme::Augmented {
            pubkey
        } else {
            &[]
        }
    }
}

/// Evaluates `$body` with `$bls` naming blst's module for the suite's variant.
macro_rules! with_variant {
    ($suite:expr, $bls:ident, $body:expr) => {
        if $suite.min_pk {
            use blst::min_pk as $bls;
            $body
        } else {
            use blst::min_sig as $bls;
            $body
        }
    };
}
pub(crate) use with_variant;
