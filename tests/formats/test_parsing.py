import tomllib
from importlib.resources import files

import pytest

from citow.formats.parsing import LARGEST_FILE, strict_toml


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[Troll Country]\nhős = 1", {"Troll Country": {"hős": 1}}),
        ("[ gods.Szarvas Patkány ]\r\nx = 1\r\n", {"gods": {"Szarvas Patkány": {"x": 1}}}),
        ("a = { greater daemon = 1, ho\u030bs=2 }", {"a": {"greater daemon": 1, "ho\u030bs": 2}}),
        ("[cards.The Blood God’s Call]", {"cards": {"The Blood God’s Call": {}}}),
        ("a = True\nb = [FALSE] # True\nTrue = 1", {"a": True, "b": [False], "True": 1}),
        ("a =\xa01", {"a": 1}),
        ("hős\t= 1\nHorned\xa0Rat\xa0= 2\nb\xa0= 3", {"hős": 1, "Horned Rat": 2, "b": 3}),
        ("[cards.Nurgle's Quest]\na = 'b'", {"cards": {"Nurgle's Quest": {"a": "b"}}}),
        ("[old_world.Call to Arms!]", {"old_world": {"Call to Arms!": {}}}),
    ],
)
def test_keys_need_no_quotes_and_flags_may_be_in_any_case(typed, meant):
    assert tomllib.loads(strict_toml(typed)) == meant


@pytest.mark.parametrize(
    "text",
    [
        """a = "Két szó. \\" True =\xa0"  # it's one more = "\nb = 'x y = z'""",
        'a = """\nx y = "1" \\""" ""True""""\nb = "c d.e"',
        "a = '''\n[x y] ''é.''''\nb = 'c d.e'",
        'a = ""\nb = [1e5, inf, 1979-05-27 07:32:00Z]',
        (files("citow.content") / "packs" / "gods.toml").read_text(encoding="utf-8"),
    ],
    ids=["text", "long text", "long literal", "values", "a pack"],
)
def test_valid_toml_is_left_alone(text):
    assert tomllib.loads(text)
    assert strict_toml(text) == text


@pytest.mark.parametrize("part", ["a ", "a'a", '\\"', "'''a", '"""\\'])
def test_the_largest_file_of_unfinished_parts_is_got_through(part):
    text = part * (LARGEST_FILE // len(part))
    assert strict_toml(text) == text
