"""The workloads on which pairlane is set against its peers."""

from dataclasses import dataclass

FULL_BATCH = 1024


@dataclass(frozen=True)
class Process:
    """A whole process, from a file of `count` records of `sample` to its JSON results."""

    command: str
    pin: str  # For both `sample` and the command.
    count: int
    sample: str = ""
    items_per_record: int = 1


@dataclass(frozen=True)
class Call:
    """One call of the library on `batch` items, which `pairlane bench` times."""

    operation: str
    batch: int
    curve: str = "bls12-381"


@dataclass(frozen=True)
class Rivals:
    """A workload of bench/peers/run, and those of its peers that can be the fastest at it."""

    workload: str
    peers: str
    batch: int = FULL_BATCH
    threads: int = 1


@dataclass(frozen=True)
class Row:
    """The data files know a row by its `key`, so a title can change without a new measurement."""

    key: str
    title: str
    ours: Process | Call
    rivals: Rivals


MIN_PK = "--scheme min-pk-pop"
BLS_BATCH = Rivals("verify-batch/min-pk", "blst mcl")
BLS_EACH = Rivals("verify-each/min-pk", "blst mcl")
BLS_PAIRING = Rivals("pair/bls12-381", "blst mcl gnark")
PAIR = "pair --trusted"
KZG_PEERS = "c-kzg rust-eth-kzg go-eth-kzg"
ALL_COLUMNS = Rivals("kzg/cell-batch", KZG_PEERS)
ONE_COLUMN = Rivals("kzg/column", KZG_PEERS)

# The plot's. Its two ends are rows of the table.
BATCH_SIZES = [1, 2, 3, 4, 6, 8, 16, 64, 256, FULL_BATCH]


def batch_key(size: int) -> str:
    return f"batch-{size}"


def partial_batch(size: int) -> Row:
    ours = Process(f"verify --max-batch {size}", MIN_PK, 2048 if size > 8 else 480)
    return Row(batch_key(size), "", ours, Rivals(BLS_BATCH.workload, BLS_BATCH.peers, size))


# Neighbours with the same rivals share their timings. A row without a title is only plotted.
ROWS = {
    "signatures": [
        Row(
            batch_key(FULL_BATCH),
            "BLS signatures, in a batch",
            Process("verify", MIN_PK, 4096),
            BLS_BATCH,
        ),
        Row(
            "one-percent-bad",
            "BLS signatures, 1% bad",
            Process("verify", MIN_PK, 4096, "--invalid 0.01"),
            BLS_BATCH,
        ),
        Row(
            "all-bad",
            "BLS signatures, all bad",
            Process("verify", MIN_PK, 2048, "--invalid 1"),
            BLS_EACH,
        ),
        Row(
            "each",
            "BLS signatures, one check each",
            Process("verify --each", MIN_PK, 1024),
            BLS_EACH,
        ),
        Row(
            batch_key(1),
            "One BLS signature alone",
            Process("verify --max-batch 1", MIN_PK, 480),
            BLS_EACH,
        ),
        *map(partial_batch, BATCH_SIZES[1:-1]),
        Row(
            "two-threads",
            "BLS signatures, on two threads",
            Process("verify", MIN_PK, 4096),
            Rivals(BLS_BATCH.workload, "blst", threads=2),
        ),
        Row(
            "min-sig",
            "min-sig signatures, in a batch",
            Process("verify", "--scheme min-sig-pop", 4096),
            Rivals("verify-batch/min-sig", "blst mcl gnark"),
        ),
    ],
    "pairings": [
        Row(
            "pair-bls12-381",
            "Pairings on BLS12-381",
            Process(PAIR, "--curve bls12-381", 2048),
            BLS_PAIRING,
        ),
        Row(
            "pair-alone",
            "One such pairing alone",
            Process(f"{PAIR} --max-batch 1", "--curve bls12-381", 512),
            BLS_PAIRING,
        ),
        Row(
            "pair-bn254",
            "Pairings on bn254",
            Process(PAIR, "--curve bn254", 2048),
            Rivals("pair/bn254", "mcl gnark"),
        ),
        Row(
            "pair-bn254n",
            "Pairings on bn254n",
            Process(PAIR, "--curve bn254n", 2048),
            Rivals("pair/bn254n", "mcl"),
        ),
    ],
    "proofs": [
        Row(
            "groth16",
            "Groth16 proofs, in a batch",
            Process("verify", "--scheme groth16", 4096),
            Rivals("verify/groth16-bn254-batch", "gnark"),
        ),
        Row(
            "eip197",
            "EIP-197 calls, in a batch",
            Process("verify", "--scheme eip197", 2048),
            Rivals("check/eip197-batch", "gnark"),
        ),
        Row(
            "kzg",
            "KZG openings, in a batch",
            Process("verify", "--scheme kzg", 4096),
            Rivals("verify/kzg-batch", "gnark"),
        ),
    ],
    "blobs": [
        Row("blobs", "64 blobs", Call("verify-blobs", 64), Rivals("kzg/blob-batch", KZG_PEERS)),
        Row("blob", "One blob alone", Call("verify-blobs", 1), Rivals("kzg/blob", KZG_PEERS)),
        Row("cells", "128 columns of 6 cells", Call("verify-cells", 768), ALL_COLUMNS),
        Row(
            "cells-one-bad",
            "The same, one column bad",
            Call("verify-cells-one-bad", 768),
            ALL_COLUMNS,
        ),
        Row("column", "One column of 21 cells", Call("verify-column", 21), ONE_COLUMN),
        Row(
            "column-one-bad",
            "The same, one cell bad",
            Process("verify --max-batch 1", "--scheme kzg-cells", 42, "--blobs 21 --invalid 1", 21),
            ONE_COLUMN,
        ),
        Row("cell", "One cell alone", Call("verify-column", 1), Rivals("kzg/cell", KZG_PEERS)),
    ],
    "products": [
        Row(
            "msm-g1-4096",
            "Multi-scalar product, 4,096 in G1",
            Call("msm-g1", 4096),
            Rivals("msm/bls12-381/g1/4096", "blst mcl gnark"),
        ),
        Row(
            "msm-g1-65536",
            "The same, 65,536 in G1",
            Call("msm-g1", 65536),
            Rivals("msm/bls12-381/g1/65536", "blst mcl gnark"),
        ),
        Row(
            "msm-g2-4096",
            "The same, 4,096 in G2",
            Call("msm-g2", 4096),
            Rivals("msm/bls12-381/g2/4096", "blst mcl gnark"),
        ),
        Row(
            "msm-bn254",
            "The same, 65,536 on bn254",
            Call("msm-g1", 65536, "bn254"),
            Rivals("msm/bn254/g1/65536", "mcl gnark"),
        ),
    ],
}
