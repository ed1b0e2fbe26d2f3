import json
import pickle

import pytest
from pairlane import Curve

from records import read

FILES = [
    {"format": 1, **fields}
    for fields in read("tests/vectors/curves.jsonl")
    if fields["family"] == "bn"
]


@pytest.fixture
def load(tmp_path):
    def written(fields, encoding="utf-8"):
        (tmp_path / "curve.json").write_text(json.dumps(fields), encoding)
        return Curve.load(tmp_path / "curve.json")

    return written


@pytest.mark.parametrize("fields", FILES, ids=lambda fields: fields["name"])
def test_a_curve_loads_from_its_file(load, fields):
    known, curve = Curve(fields["name"]), load(fields)
    assert (curve.g1, curve.g2) == (known.g1, known.g2)
    assert (curve.p, curve.r) == (int(fields["p"], 16), int(fields["r"], 16))
    assert Curve.define(**{**fields, "u": fields["u_expr"]}) == curve


def test_every_form_of_a_file(load):
    forms = {"name": "mine", "u": "\u2212(2^{38} + 2**28 + 01)", "b": 17, "xi": ["2^2", " 0X1"]}
    curve = load({**FILES[0], **forms, "p": None, "remark": []}, "utf-16")
    assert (curve.name, curve.r) == ("mine", Curve("bn158").r)
    point = curve.G1.generator
    assert pickle.loads(pickle.dumps(point)) + point == 2 * point


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[(field, None) for field in ("format", "name", "family", "u", "g2")],
        *[("b", text) for text in ("", "0b1", "1_7", "2*3", "9^9^9", "2^-1", "(" * 999, "2^40")],
        ("b", 17.0),
        ("b", True),
        ("format", 2),
        ("name", 1),
        ("family", "bls12"),
        ("twist", []),
        ("xi", "41"),
        ("g1", [1, 2, 3]),
        ("g1", [-1, 2]),
        ("g2", [1, 2]),
        ("p", 7),
        ("r", 7),
        ("twist_b", [4, 1]),
    ],
)
def test_a_bad_field_is_named(load, field, value):
    with pytest.raises(ValueError, match=rf"\b{field}\b"):
        load({**FILES[0], field: value})


@pytest.mark.parametrize("text", ["", "[]", "[" * 100_000, " " * 2**20 + "{}"], ids=len)
def test_what_is_no_curve_file(tmp_path, text):
    (tmp_path / "curve.json").write_text(text)
    with pytest.raises(ValueError, match="curve file"):
        Curve.load(tmp_path / "curve.json")
