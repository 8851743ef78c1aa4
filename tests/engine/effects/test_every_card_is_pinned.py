"""The card tests are tested: each is run again on content in which its card is spoilt."""

from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

from citow import IllegalMoveError, PositionError
from citow.content import Content, builtin
from tests.engine.given import CONTENT

HERE = Path(__file__).parent
CARDS = builtin().every_card
MORE_WOULD_CHANGE_NOTHING = {
    ("base/lord-of-change", "amount"),  # two symbols are all that the dial asks for
    ("degenerate-royalty", "amount"),  # it is free already
    ("lure-of-battle", "amount"),  # there is no fifth opponent
}


def _tagged_tests():
    tests = defaultdict(list)
    for path in sorted(set(HERE.rglob("test_*.py")) - {Path(__file__)}):
        module = ".".join(
            ("tests", "engine", "effects", *path.relative_to(HERE).with_suffix("").parts)
        )
        for test in vars(import_module(module)).values():
            if isinstance(card := getattr(test, "covers", None), str):
                tests[card].append(test)
    return tests


TESTS = _tagged_tests()


def _with_effects(card, effects):
    content, (card_set, _, name) = builtin(), card.rpartition("/")
    spoilt = {name: CARDS[card].model_copy(update={"effect": tuple(effects)})}
    if card_set:
        changed = {"upgrades": content.upgrades | {card_set: content.upgrades[card_set] | spoilt}}
    else:
        section = "cards" if name in content.cards else "old_world"
        changed = {section: getattr(content, section) | spoilt}
    return Content(**{field: getattr(content, field) for field in Content.model_fields} | changed)


def _failing(card, effects):
    """The card's tests that fail when it has these effects."""
    failing, before = [], CONTENT.set(_with_effects(card, effects))
    try:
        for test in TESTS[card]:
            try:
                test()
            except (AssertionError, IllegalMoveError, PositionError):
                failing.append(test)
    finally:
        CONTENT.reset(before)
    return failing


def test_every_card_has_a_test_of_its_own():
    assert set(TESTS) == set(CARDS)
    sections = [builtin().cards, builtin().old_world, *builtin().upgrades.values()]
    assert all(sections)
    assert len(CARDS) == sum(map(len, sections))


@pytest.mark.parametrize("card", CARDS)
def test_a_cards_tests_pass_with_its_effect_and_all_fail_without(card):
    assert _failing(card, CARDS[card].effect) == []
    assert _failing(card, ()) == TESTS[card] != []


@pytest.mark.parametrize("card", [card for card in CARDS if len(CARDS[card].effect) > 1])
def test_no_part_of_a_card_can_go_unnoticed(card):
    effects = CARDS[card].effect
    for at in range(len(effects)):
        assert _failing(card, effects[:at] + effects[at + 1 :]), at


@pytest.mark.parametrize("card", CARDS)
def test_no_number_on_a_card_can_change_by_one_unnoticed(card):
    effects, unnoticed = CARDS[card].effect, []
    for at, effect in enumerate(effects):
        for key, parts in _off_by_one(effect.parts, card):
            changed = type(effect).model_validate(parts)
            if not _failing(card, (*effects[:at], changed, *effects[at + 1 :])):
                unnoticed.append((key, parts))
    assert unnoticed == []


def _off_by_one(parts, card):
    """Each way to change one number by one, at any depth, with that number's key."""
    for key, value in parts.items() if isinstance(parts, dict) else enumerate(parts):
        if isinstance(value, dict | list):
            others = list(_off_by_one(value, card))
        elif type(value) is int:
            more = [] if (card, key) in MORE_WOULD_CHANGE_NOTHING else [value + 1]
            others = [(key, other) for other in more + ([value - 1] if value > 1 else [])]
        else:
            continue
        for name, other in others:
            changed = parts.copy()
            changed[key] = other
            yield name, changed
