"""The fields of a curve file, which docs/reference/curves.md defines."""

import ast
import json
import operator
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

from ._types import Buffer, Path, fixed_width

Number: TypeAlias = SupportsIndex | str

_FORMAT = 1
_REQUIRED = ("format", "name", "family", "u", "b", "beta", "xi", "twist", "g1", "g2")
_LARGEST_FILE_BYTES = 1 << 20
_LONGEST_NUMBER = 2048
_LARGEST_POWER_BITS = 1 << 14
_LITERAL = r"0[xX][0-9a-fA-F]+|[0-9]+"
# Text that is pasted from a paper has TeX's braces, and U+2212 for its minus.
_AS_PYTHON = str.maketrans({"^": "**", "{": "(", "}": ")", "\u2212": "-"})


def _refusal(field: str, problem: str) -> ValueError:
    return ValueError(f'the field "{field}" {problem}')


def _evaluate(node: ast.expr) -> int:
    match node:
        case ast.Constant(value=int(value)):
            return value
        case ast.UnaryOp(ast.UAdd(), operand):
            return _evaluate(operand)
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand)
        case ast.BinOp(left, ast.Add(), right):
            return _evaluate(left) + _evaluate(right)
        case ast.BinOp(left, ast.Sub(), right):
            return _evaluate(left) - _evaluate(right)
        case ast.BinOp(left, ast.Pow(), right):
            base, exponent = _evaluate(left), _evaluate(right)
            if 0 <= exponent * max(base.bit_length(), 1) <= _LARGEST_POWER_BITS:
                return int(base**exponent)
    raise ValueError


def _parse(text: str) -> int:
    """Sums and differences of decimal numbers, hex numbers with 0x, powers and parentheses."""
    if len(text) > _LONGEST_NUMBER or re.search(r"[^-+*()\s]", re.sub(_LITERAL, "", text)):
        raise ValueError
    # Python's own decimals may not start with a zero.
    source = re.sub(r"\b0+(?=[0-9])", "", " ".join(text.split()))
    return _evaluate(ast.parse(source, mode="eval").body)


def number(value: Number, field: str) -> int:
    try:
        if isinstance(value, str):
            return _parse(value.translate(_AS_PYTHON))
        if not isinstance(value, bool):
            return operator.index(value)
    except (TypeError, ValueError, SyntaxError, RecursionError, MemoryError):
        pass
    raise _refusal(field, 'takes whole numbers, such as 17, "-0x11" or "2^4+1"')


def small_number(value: Number, field: str) -> int:
    small = number(value, field)
    if not -(2**31) <= small < 2**31:
        raise _refusal(field, "takes numbers that fit a signed 32-bit integer")
    return small


def halves(value: object, field: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        shape = "[[x0, x1], [y0, y1]]" if field == "g2" else "an array of two"
        raise _refusal(field, f"must be {shape}")
    return value


def generator(point: Buffer | Sequence[Any], field: str, u: int) -> bytes:
    """The affine form of `g1` or `g2`, which may already be in it."""
    try:
        return bytes(memoryview(point))  # type: ignore[arg-type]
    except TypeError:
        residues = halves(point, field)
    if field == "g2":
        residues = [part for coordinate in residues for part in halves(coordinate, field)]
    p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    return b"".join(fixed_width(number(x, field), (p.bit_length() + 7) // 8) for x in residues)


def check_kind(fields: Mapping[str, Any]) -> None:
    stated = small_number(fields.get("format", _FORMAT), "format")
    if stated != _FORMAT:
        raise ValueError(f"the file has format {stated}, and this release reads format {_FORMAT}")
    if fields.get("family", "bn") != "bn":
        raise _refusal("family", 'must be "bn"')


def check_stated(
    fields: Mapping[str, Any], p: int, r: int, b: int, beta: int, xi: Sequence[int], twist: str
) -> None:
    """A file need not state what follows from the rest of it, but may not misstate it."""
    # The twist's coefficient is b xi, or b / xi: b times xi's conjugate, over its norm.
    factor = b if twist == "M" else b * pow(xi[0] ** 2 - beta * xi[1] ** 2, -1, p)
    twist_b = [factor * xi[0] % p, factor * (xi[1] if twist == "M" else -xi[1]) % p]
    for field, derived in (("p", [p]), ("r", [r]), ("twist_b", twist_b)):
        if (stated := fields.get(field)) is not None:
            parts = halves(stated, field) if field == "twist_b" else [stated]
            if [number(part, field) for part in parts] != derived:
                raise _refusal(field, "is not the value that follows from the other fields")


def read(path: Path) -> dict[str, Any]:
    with open(os.fspath(path), "rb") as file:
        text = file.read(_LARGEST_FILE_BYTES + 1)
    if len(text) > _LARGEST_FILE_BYTES:
        raise ValueError("it is longer than 1 MiB, which no curve file is")
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"a curve file is one JSON object, but: {error}") from None
    if not isinstance(fields, dict):
        raise ValueError("a curve file is one JSON object")
    check_kind(fields)
    for field in _REQUIRED:
        if fields.get(field) is None:
            raise _refusal(field, "is missing")
    if not isinstance(fields["name"], str):
        raise _refusal("name", "must be a string")
    return fields
