//! A crate that depends on pairlane. Its arguments are a key, a message and a signature, in hex.

use pairlane::{Error, Item, Verifier};

fn unhex(text: String) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    ("0x".len()..text.len()).step_by(2).map(byte).collect()
}

fn main() -> Result<(), Error> {
    let fields: Vec<_> = std::env::args().skip(1).map(unhex).collect();
    let verdicts = Verifier::new()?.verify_batch(&[
        Item::single(&fields[0], &fields[1], &fields[2]),
        Item::single(&fields[0], b"another message", &fields[2]),
    ]);
    assert!(verdicts[0].is_valid() && !verdicts[1].is_valid());
    println!("{verdicts:?}");
    Ok(())
}
