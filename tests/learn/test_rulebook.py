"""The rules in words follow the engine, the content and the options."""

import re
from pathlib import Path

import pytest

from citow.content import builtin
from citow.content.ids import GODS
from citow.engine.set_up import table_rules
from citow.formats.content import load_content
from citow.learn import rulebook
from citow.learn.cards import gallery
from citow.learn.rulebook import RULE_IDS, rule
from citow.text import Speaker
from citow.text.phrasebook import catalogue

NUMBER = re.compile(r"\b[SODUBRETCH]\d\b")
OURS = ("rule.", "reference.", "glossary.", "guide-to.", "aid.", "interpretation.")


def speaker(language="en", content=None, **options):
    return Speaker(language, table_rules(GODS, options, content or builtin()))


def test_the_rules_in_words_are_those_that_the_engines_tests_pin():
    tests = [path.read_text("utf-8") for path in Path(__file__).parents[1].glob("engine/*.py")]
    names = re.findall(r"def test_((?:[a-z]\d_)+)", "".join(tests))
    pinned = {number for name in names for number in name.upper().split("_")[:-1]}
    assert pinned | {"C2"} == set(RULE_IDS)  # C2 is about one card, and is tested with it
    written = {key.split(".")[1] for key in catalogue("en") if re.match(r"rule\.\w+\.title", key)}
    assert written == set(RULE_IDS)


def test_both_languages_cite_the_same_rules_and_those_exist():
    english, hungarian = (
        {key: NUMBER.findall(text) for key, text in catalogue(language).items()}
        for language in ("en", "hu")
    )
    cited = {key: numbers for key, numbers in english.items() if key.startswith(OURS) and numbers}
    assert cited == {key: hungarian[key] for key in cited}
    assert {number for numbers in cited.values() for number in numbers} <= set(RULE_IDS)


@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize(
    ("options", "changed"),
    [
        ({"exploding_sixes": False}, "B4"),
        ({"ruiners": "round"}, "R7"),
        ({"starting_warpstones": 2}, "S4"),
    ],
)
def test_an_option_rewords_its_own_rule_and_no_other(language, options, changed):
    usual, other = speaker(language), speaker(language, **options)
    assert [name for name in RULE_IDS if rule(usual, name) != rule(other, name)] == [changed]


def test_corrected_content_changes_the_numbers_in_the_rules(tmp_path):
    corrections = tmp_path / "mine.toml"
    corrections.write_text("""
        board = { ruiner = [1, 2, 3, 4, 9], supply.hero = 7 }
        gods.khorne = { power = 9, counter = { name = "counter-for-populous", amount = 3 } }
    """)
    corrected = speaker(content=load_content(corrections))
    assert "1, 2, 3, 4 and 9 VP" in rule(corrected, "R7").text
    assert "7 Heroes" in rule(corrected, "C6").text
    assert "Khorne 9" in rule(corrected, "D2").text
    counters = rule(corrected, "T1")
    assert "at least 3 corruption" in counters.text
    assert "kill" not in counters.text and counters.example is None


@pytest.mark.parametrize(("cards", "other"), [("base", "morrslieb"), ("morrslieb", "base")])
def test_an_upgrades_id_is_the_anchor_of_the_one_in_play(cards, other):
    rules = speaker(cards=cards).rules
    by_anchor = {one.anchor: one for one in gallery(rules, "en")}
    assert len(by_anchor) == len(rules.content.every_card)
    assert (by_anchor["lepers"].set, by_anchor[f"lepers-{other}"].set) == (cards, other)
    assert {
        rules.card_id(name): one.card for name, one in by_anchor.items() if one.is_in_play
    } == rules.cards


def test_guides_and_rulings_name_real_cards():
    cards = {one.id: one for one in gallery(speaker().rules, "en")}
    assert {key for keys in rulebook.CARDS_RULED_ON.values() for key in keys} <= set(cards)
    for god, sets in rulebook.KEY_CARDS.items():
        for card_set, keys in sets.items():
            assert {(cards[key].god, cards[key].set) for key in keys} <= {
                (god, card_set),
                (god, god),
            }


def test_every_ruling_in_the_catalogue_is_shown():
    keys = [key for key in catalogue("en") if key.startswith("interpretation.")]
    assert {key.split(".")[1] for key in keys} == set(rulebook.CARDS_RULED_ON)


def test_a_dial_takes_at_least_half_its_steps_in_rounds():
    assert [rulebook.pace(builtin().gods[god])["rounds"] for god in GODS] == [5, 5, 4, 4, 4]
