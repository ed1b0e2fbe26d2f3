//! pairlane and c-kzg agree on what c-kzg makes, whole and spoiled.

use std::sync::LazyLock;

use c_kzg::{ethereum_kzg_settings, BYTES_PER_BLOB};
use fastrand::Rng;

use super::*;

const R: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";
const R_LESS_1: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000000";
const DENSE: usize = 2;

/// The dense blobs, then a constant one, whose proofs are infinity, and zero, whose commitment is.
static BLOCK: LazyLock<Block> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(1);
    let mut blobs = vec![Blob::default(); DENSE + 2];
    for element in blobs[..DENSE].iter_mut().flat_map(|blob| blob.chunks_mut(32)) {
        rng.fill(element);
        element[0] %= 0x73;
    }
    blobs[DENSE].copy_from_slice(&hex::decode(R_LESS_1).unwrap().repeat(BYTES_PER_BLOB / 32));
    Block::new(blobs).unwrap()
});

/// True, false, or `None` for an error.
type Answer = Option<bool>;

fn answer(verdict: Verdict) -> Answer {
    assert!(!matches!(verdict, Verdict::Unprocessed(_)), "{verdict}");
    (!matches!(verdict, Verdict::Malformed(_))).then_some(verdict.is_valid())
}

const WAYS: usize = 8;

fn spoil_elements(bytes: &mut Vec<u8>, way: usize, rng: &mut Rng) {
    let last = bytes.len() - 32;
    let any = 32 * rng.usize(..last / 32);
    match way {
        0 => bytes[31] ^= 1,
        1 => bytes[any + rng.usize(..32)] ^= 1 << rng.u8(..8),
        2 => hex::decode_to_slice(R_LESS_1, &mut bytes[any..][..32]).unwrap(),
        3 => hex::decode_to_slice(R, &mut bytes[last..]).unwrap(),
        4 => bytes[any..][..32].fill(0xff),
        5 => bytes.rotate_left(32),
        6 => bytes.truncate(last),
        _ => bytes.push(0),
    }
}

fn spoil_point(bytes: &mut Vec<u8>, way: usize, rng: &mut Rng) {
    let point = |flags, x| [&[flags][..], &[0; 46], &[x]].concat();
    match way {
        0 => bytes[0] ^= 0x20,        // Its negative.
        1 => bytes[0] ^= 0x80,        // Not compressed.
        2 => *bytes = point(0xc0, 0), // Infinity.
        3 => *bytes = point(0xc0, 1), // Infinity, with an x.
        4 => *bytes = point(0x80, 4), // Outside the subgroup.
        5 => *bytes = vec![0x9f; 48], // Above p.
        6 => bytes[rng.usize(1..48)] ^= 1,
        _ => bytes.truncate(47),
    }
}

/// A blob or cell, its commitment and its proof.
type Parts = [Vec<u8>; 3];

/// The parts as they are, and with each spoiled in each way.
fn variants(whole: [&[u8]; 3], rng: &mut Rng) -> Vec<Parts> {
    let mut all = vec![whole.map(<[u8]>::to_vec); 1 + 3 * WAYS];
    for (i, parts) in all[1..].iter_mut().enumerate() {
        let spoil = if i < WAYS { spoil_elements } else { spoil_point };
        spoil(&mut parts[i / WAYS], i % WAYS, rng);
    }
    all
}

fn expect_agreement(items: &[Item], theirs: &[Answer]) {
    let verdicts = Verifier::new().unwrap().verify_batch(items);
    for (i, &verdict) in verdicts.iter().enumerate() {
        assert_eq!(answer(verdict), theirs[i], "item {i}: {verdict}");
    }
    for kind in [Some(true), Some(false), None] {
        assert!(theirs.contains(&kind), "no item is {kind:?}");
    }
}

fn blob_with_c_kzg([blob, commitment, proof]: &Parts) -> Answer {
    let [commitment, proof] = [commitment, proof].map(|point| Bytes48::from_bytes(point).ok());
    let blob = Blob::from_bytes(blob).ok()?;
    ethereum_kzg_settings(0).verify_blob_kzg_proof(&blob, &commitment?, &proof?).ok()
}

fn cells_with_c_kzg(indices: &[u64], rows: &[Parts]) -> Answer {
    let points = |part: usize| -> Option<Vec<_>> {
        rows.iter().map(|parts| Bytes48::from_bytes(&parts[part]).ok()).collect()
    };
    let cells: Option<Vec<_>> =
        rows.iter().map(|parts| c_kzg::Cell::from_bytes(&parts[0]).ok()).collect();
    let setup = ethereum_kzg_settings(0);
    setup.verify_cell_kzg_proof_batch(&points(1)?, indices, &cells?, &points(2)?).ok()
}

fn cell_parts(index: u64, row: usize) -> [&'static [u8]; 3] {
    let sidecar = &BLOCK.sidecars[index as usize];
    [&sidecar.column[row], &sidecar.commitments[row][..], &sidecar.proofs[row][..]]
}

#[test]
fn each_blob_gets_c_kzgs_answer() {
    let mut rng = Rng::with_seed(2);
    let Block { blobs, commitments, proofs, .. } = &*BLOCK;
    let all: Vec<_> = (0..blobs.len())
        .flat_map(|i| variants([&blobs[i][..], &commitments[i][..], &proofs[i][..]], &mut rng))
        .collect();
    let items: Vec<_> = all.iter().map(|[blob, c, proof]| Item::kzg_blob(blob, c, proof)).collect();
    expect_agreement(&items, &all.iter().map(blob_with_c_kzg).collect::<Vec<_>>());
}

#[test]
fn each_list_of_cells_gets_c_kzgs_answer() {
    let mut rng = Rng::with_seed(3);
    let mut lists: Vec<(Vec<u64>, Vec<Parts>)> = vec![(vec![], vec![])];
    for row in 0..BLOCK.blobs.len() {
        let index = rng.u64(..128);
        let whole = cell_parts(index, row);
        let moved = [index ^ 1, index + 128, index + (1 << 32), u64::MAX]
            .map(|wrong| (wrong, whole.map(<[u8]>::to_vec)));
        let spoiled = variants(whole, &mut rng).into_iter().map(|parts| (index, parts));
        for cell in spoiled.chain(moved) {
            // Among good cells of any blob and column, which may repeat.
            let mut list = vec![cell];
            for _ in 0..rng.usize(..4) {
                let (index, row) = (rng.u64(..128), rng.usize(..BLOCK.blobs.len()));
                list.push((index, cell_parts(index, row).map(<[u8]>::to_vec)));
            }
            rng.shuffle(&mut list);
            lists.push(list.into_iter().unzip());
        }
    }
    let items = lists.iter().map(|(indices, rows)| {
        let part = |i: usize| rows.iter().map(move |parts| &parts[i]);
        Item::kzg_cells(part(1), indices, part(0), part(2))
    });
    let theirs = lists.iter().map(|(indices, rows)| cells_with_c_kzg(indices, rows));
    expect_agreement(&items.collect::<Vec<_>>(), &theirs.collect::<Vec<_>>());
}

#[test]
fn the_blob_adapter_answers_as_c_kzg_does() {
    let verifier = Verifier::new().unwrap();
    let expect = |expected: Answer, change: fn(&mut Block)| {
        let mut block = BLOCK.clone();
        change(&mut block);
        let Block { blobs, commitments, proofs, .. } = &block;
        let theirs =
            ethereum_kzg_settings(0).verify_blob_kzg_proof_batch(blobs, commitments, proofs);
        let ours = verify_blob_kzg_proof_batch(&verifier, blobs, commitments, proofs);
        assert_eq!((ours.ok(), theirs.ok()), (expected, expected));
    };
    expect(Some(true), |_| {});
    expect(Some(true), |block| *block = Block::default());
    expect(Some(false), |block| block.proofs.swap(0, 1));
    expect(None, |block| {
        block.proofs.swap(0, 1);
        block.blobs[2][0] = 0xff;
    });
    expect(None, |block| block.blobs.truncate(1));
    expect(None, |block| block.commitments.truncate(1));
    expect(None, |block| block.proofs.truncate(1));
}

#[test]
fn the_cell_adapter_answers_as_c_kzg_does() {
    let verifier = Verifier::new().unwrap();
    let expect = |expected: Answer, change: fn(&mut Sidecar, &mut Vec<u64>)| {
        let (mut sidecar, mut indices) = (BLOCK.sidecars[127].clone(), vec![127; DENSE + 2]);
        change(&mut sidecar, &mut indices);
        let Sidecar { column, commitments, proofs, .. } = &sidecar;
        let cells: Vec<_> = column.iter().copied().map(c_kzg::Cell::new).collect();
        let setup = ethereum_kzg_settings(0);
        let theirs = setup.verify_cell_kzg_proof_batch(commitments, &indices, &cells, proofs);
        let ours = verify_cell_kzg_proof_batch(&verifier, commitments, &indices, column, proofs);
        assert_eq!((ours.ok(), theirs.ok()), (expected, expected));
    };
    expect(Some(true), |_, _| {});
    expect(Some(false), |sidecar, _| sidecar.proofs.swap(0, 1));
    expect(None, |sidecar, _| sidecar.commitments.truncate(1));
    expect(None, |sidecar, _| sidecar.column.truncate(1));
    expect(None, |sidecar, _| sidecar.proofs.truncate(1));
    expect(None, |_, indices| indices.clear());
}

#[test]
fn only_the_bad_columns_of_a_block_are_blamed() {
    let mut sidecars = BLOCK.sidecars.clone();
    sidecars[3].column[1][31] ^= 1;
    sidecars[64].index = 65;
    sidecars[65].column[3][0] = 0xff;
    sidecars[100].proofs.pop();
    sidecars[127] = Sidecar { index: 127, column: vec![], commitments: vec![], proofs: vec![] };
    let verdicts = verify_columns(&Verifier::new().unwrap(), &sidecars);
    let blamed = verdicts.iter().enumerate().filter(|(_, verdict)| !verdict.is_valid());
    assert_eq!(
        blamed.map(|(peer, verdict)| format!("{peer} {verdict}")).collect::<Vec<_>>(),
        [
            "3 invalid: cell_fails at position 1",
            "64 invalid: cell_fails at position 0",
            "65 malformed: cell_out_of_range at position 3",
            "100 malformed: cell_count_mismatch",
            "127 malformed: cell_count_mismatch",
        ]
    );
}
