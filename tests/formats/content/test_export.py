from pathlib import Path

import pytest

from citow.content import builtin
from citow.formats.content import changed_content, content_from_text
from citow.formats.content.export import as_changes, file_text

EXAMPLES = Path(__file__).parents[3] / "examples"
LEAST = {
    "name": 'A "set"',
    "board": {"supply": {"hero": 9}, "winning_vp": 40},
    "gods": {
        "khorne": {"counter": {"name": "counter-for-populous", "amount": 2}, "daemon": {"cost": 4}},
        "nurgle": {"counter": {"amount": 3}, "second_counter": {"name": "counter-for-kill"}},
    },
    "cards": {
        "terror": {"title": {"hu": "Rémület [1]"}},
        "blank": {"title": {"hu": "Üres"}, "new": True, "god": "horned-rat", "cost": 0},
    },
    "upgrades": {"base": {"bloodthirster": {"text": {"en": "# = '\\"}}}},
}


def test_the_built_in_content_has_no_changes():
    assert as_changes(builtin()) == {}


def test_changes_hold_only_what_differs():
    content = changed_content(LEAST)
    assert as_changes(content) == LEAST
    assert content_from_text(file_text(LEAST)) == content


@pytest.mark.parametrize("name", ["new-cards", "corrections"])
def test_a_written_file_loads_back_unchanged(name):
    content = content_from_text((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    assert content_from_text(file_text(as_changes(content))) == content
