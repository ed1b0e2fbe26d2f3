import pickle
import sys
from dataclasses import replace

import numpy as np
import pairlane
import pytest
from pairlane import KzgBlob, KzgCells, KzgColumn

from records import GOOD, read, unhex

# The polynomial 1 has the generator for its commitment, and infinity for its proofs.
ONES = (1).to_bytes(32, "big") * 4096
GENERATOR = bytes.fromhex(
    "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"
)
INFINITY = b"\xc0" + bytes(47)
BLOB = KzgBlob(ONES, GENERATOR, INFINITY)

COMMITMENTS, CELLS, PROOFS = (
    [unhex(record[name][0]) for record in read("examples/kzg-cells.jsonl")]
    for name in ("commitments", "cells", "proofs")
)
ROW = KzgCells(COMMITMENTS, [0, 1], CELLS, PROOFS)
COLUMN = KzgColumn([GENERATOR, COMMITMENTS[1]], 1, [ONES[:2048], CELLS[1]], [INFINITY, PROOFS[1]])

CASES = [
    (GOOD, "valid", None),
    (BLOB, "valid", None),
    (replace(BLOB, proof=GENERATOR), "equation_fails", None),
    (replace(BLOB, blob=ONES[:-1]), "blob_bad_length", None),
    (replace(BLOB, blob=ONES[:-32] + b"\xff" * 32), "blob_out_of_range", 4095),
    (ROW, "valid", None),
    (replace(ROW, indices=[0, 2]), "cell_fails", 1),
    (replace(ROW, indices=[2**64 - 1, 1]), "cell_index_out_of_range", 0),
    (replace(ROW, indices=[]), "cell_count_mismatch", None),
    (replace(ROW, proofs=[PROOFS[0], b""]), "cell_proof_bad_length", 1),
    (KzgCells([], [], [], []), "valid", None),
    (COLUMN, "valid", None),
    (replace(COLUMN, index=0), "cell_fails", 1),
    (replace(COLUMN, commitments=[GENERATOR]), "cell_count_mismatch", None),
    (KzgColumn([], 0, [], []), "cell_count_mismatch", None),
]


def test_each_item_gets_its_reason_and_position():
    items = pickle.loads(pickle.dumps([case[0] for case in CASES]))
    with pairlane.Scheduler() as scheduler:
        for verdicts in (pairlane.verify_batch(items), scheduler.verify_batch(items).result()):
            assert [(v.reason, v.position) for v in verdicts] == [case[1:] for case in CASES]


def test_any_buffer_will_do():
    spread = bytes(byte for one in ONES for byte in (one, 0xFF))
    blobs = [bytearray(ONES), memoryview(b"\xff" + ONES)[1:], memoryview(spread)[::2]]
    cells = np.frombuffer(b"".join(CELLS), np.uint8).reshape(2, 2048)
    row = replace(ROW, cells=cells, indices=np.arange(2))
    assert pairlane.verify_batch([row, *(replace(BLOB, blob=blob) for blob in blobs)]).all_valid


@pytest.mark.parametrize("wrap", [bytes, memoryview])
def test_bytes_are_held_for_the_call_and_not_copied(wrap):
    blob = bytes(bytearray(ONES))
    item = replace(BLOB, blob=wrap(blob))
    references = [sys.getrefcount(blob)]

    def items():
        yield item
        references.append(sys.getrefcount(blob))

    assert pairlane.verify_batch(items()).all_valid
    after = sys.getrefcount(blob)
    assert references == [after, after + 1]


@pytest.mark.parametrize("wrap", [lambda blob: blob, lambda blob: memoryview(blob).toreadonly()])
def test_a_buffer_that_can_change_is_copied(wrap):
    def items():
        blob = bytearray(ONES)
        yield replace(BLOB, blob=wrap(blob))
        blob[0] = 0xFF

    assert pairlane.verify_batch(items()).all_valid


@pytest.mark.parametrize(
    ("error", "text", "item"),
    [
        (TypeError, "blob must be bytes-like", replace(BLOB, blob=ONES.hex())),
        (TypeError, "each cell must be bytes-like", replace(ROW, cells=CELLS[0])),
        (TypeError, "each index must be an integer", replace(ROW, indices=["0", "1"])),
        (TypeError, "index must be an integer", replace(COLUMN, index=None)),
        (ValueError, "index must be from 0", replace(COLUMN, index=-1)),
        (ValueError, "used up", KzgCells(*(iter([]) for _ in range(4)))),
    ],
)
def test_a_callers_mistakes_are_errors(error, text, item):
    with pytest.raises(error, match=text):
        pairlane.verify_batch([item])
