"""Verifies BLS signatures and computes pairings, in batches across SIMD lanes.

Bytes from strangers, however wrong, get a `Verdict`, which is true only if they are valid.
The code is unaudited and runs in variable time: give it public inputs only.

The functions are methods of a default `Verifier`. Make your own to choose a kernel, a mode or a
`KeyTable`, or use a `Scheduler` to gather single requests into batches. Any buffer will do for
bytes, such as a `memoryview` or a row of a NumPy array; one that can change is copied.

`TypeError` is a wrong type, such as hex text for bytes, or a misuse that could pass for success,
such as taking the truth of a batch. `ValueError` is an unknown name, a number out of range, a wrong
length of a fixed field such as a root, or a bad curve file, key table or snarkjs file. It is also
an empty iterator in place of a list that is valid when empty, since it may have been used up.
`NotValidError` is a `ValueError` with a `verdict`: a bad point was to be decoded or summed, or a
refused pair's value was used. `OSError` is a key table's file that cannot be used, and
`RuntimeError` a scheduler that is closed or is the parent process's.
"""

from . import _native
from ._blobs import KzgBlob, KzgCells, KzgColumn
from ._curve import Curve, curve_names, eta_curve_names
from ._decoded import Decoded, PublicKey, RunningSum, Signature
from ._elements import Pairing, Point
from ._groth16 import Groth16Key, Groth16Proof
from ._groups import Group
from ._items import (
    Aggregate,
    Beacon,
    BlsChange,
    Deposit,
    Eip197,
    Eip2537,
    FastAggregate,
    Item,
    KzgOpening,
    Single,
    fork_version,
)
from ._key_table import KeyTable
from ._precompiles import CallResult, Precompile
from ._request import Request
from ._scheduler import Scheduler
from ._verdict import NotValidError, Verdict, Verdicts
from ._verifier import Verifier

__version__: str = _native.version()

_default = Verifier()
verify = _default.verify
verify_batch = _default.verify_batch
pair = _default.pair
check_products = _default.check_products
call_precompile = _default.call_precompile
call_precompiles = _default.call_precompiles
validate_keys = _default.validate_keys
validate_signatures = _default.validate_signatures
aggregate_keys = _default.aggregate_keys
aggregate_signatures = _default.aggregate_signatures
append_keys = _default.append_keys

__all__ = [
    "Aggregate",
    "Beacon",
    "BlsChange",
    "CallResult",
    "Curve",
    "Decoded",
    "Deposit",
    "Eip197",
    "Eip2537",
    "FastAggregate",
    "Groth16Key",
    "Groth16Proof",
    "Group",
    "Item",
    "KeyTable",
    "KzgBlob",
    "KzgCells",
    "KzgColumn",
    "KzgOpening",
    "NotValidError",
    "Pairing",
    "Point",
    "Precompile",
    "PublicKey",
    "Request",
    "RunningSum",
    "Scheduler",
    "Signature",
    "Single",
    "Verdict",
    "Verdicts",
    "Verifier",
    "aggregate_keys",
    "aggregate_signatures",
    "append_keys",
    "call_precompile",
    "call_precompiles",
    "check_products",
    "curve_names",
    "eta_curve_names",
    "fork_version",
    "pair",
    "validate_keys",
    "validate_signatures",
    "verify",
    "verify_batch",
]
