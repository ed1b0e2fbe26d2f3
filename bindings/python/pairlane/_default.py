"""The verifier of the calls that are given none."""

from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    from ._verifier import Verifier

_DEFAULT = _native.make_verifier("auto", None, 0, 0, 0, 0)


def native_verifier(verifier: "Verifier | None") -> _native.Verifier:
    native = _DEFAULT if verifier is None else getattr(verifier, "_native", None)
    if not isinstance(native, _native.Verifier):
        raise TypeError(f"verifier must be a Verifier, not {type(verifier).__name__}")
    return native
