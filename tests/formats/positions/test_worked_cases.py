"""`legal` and `illegal` list moves of the pending decision, and `error` names an exception."""

import tomllib
from pathlib import Path

import pytest

import citow
from citow.content.ids import BASE_GODS

CASES = {
    f"{path.stem}/{name}": case
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def part_like(expected, actual):
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: part_like(value, actual[key]) for key, value in expected.items()}
    return actual


@pytest.mark.parametrize("name", CASES)
def test_a_worked_position_comes_out_as_expected(name):
    position = {"gods": BASE_GODS} | tomllib.loads(CASES[name]["given"])
    expected = {"decision": None} | tomllib.loads(CASES[name]["expect"])
    if "error" in expected:
        with pytest.raises(getattr(citow, expected["error"])):
            citow.resolve(position)
        return
    answer = citow.resolve(position)
    offered = set(answer["decision"]["moves"] if answer["decision"] else ())
    assert offered >= set(expected.pop("legal", ()))
    assert offered.isdisjoint(expected.pop("illegal", ()))
    assert part_like(expected, answer) == expected
