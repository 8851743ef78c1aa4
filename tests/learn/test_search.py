import re
import tomllib
from importlib.resources import files
from string import Formatter

import pytest

from citow import Game
from citow.content import builtin
from citow.content.ids import GODS, LANGUAGES
from citow.engine.save.events import flattened
from citow.engine.set_up import table_rules
from citow.game import state_of
from citow.learn.entries import entries
from citow.learn.links import anchors_of_message, rule_of_event
from citow.learn.search import index_of
from citow.text import Speaker
from citow.text.phrasebook import catalogue
from tests.games import events_of, play_recorded

RULES = table_rules(GODS, {}, builtin())


def found(query, language="en"):
    return [one.entry.anchor for one in index_of(RULES).search(query, language)]


def messages(language, *names):
    """Those in the sections that these catalogue files have."""
    folder = files("citow.text") / "catalogues" / language
    sections = {key for name in names for key in tomllib.loads((folder / name).read_text("utf-8"))}
    return {
        key: " ".join(literal for literal, *_ in Formatter().parse(message))
        for key, message in catalogue(language).items()
        if key.partition(".")[0] in sections - {"phrase"}
    }


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("summons", "U3"),
        ("passes", "U2"),
        ("misses", "B4"),
        ("Rule R2", "R2"),
        ("R2 szabály", "R2"),
        ("Khorne dominates Tilea", "R2"),
        ("dominálja", "R2"),
        ("hand limit", "D1"),
        ("defense", "term-defence"),
        ("Khorne’s counters", "T1"),
        ("Kislevben", "kislev"),
        ("blood gods call", "the-blood-gods-call"),
    ],
)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_first_result_is_what_was_asked_about(query, first, language):
    assert found(query, language)[0] == first


@pytest.mark.parametrize(
    ("forms", "anchor"),
    [
        ("summoned summoning summmon idézni megidézte idézhet megidézték idéztem", "U3"),
        ("passed passzolt passzolni passzolnak passzolás", "U2"),
        ("dominated dominálták dominált dominalni", "R2"),
        ("killing megölték ölte megölni", "B5"),
        ("rolled dobott dobni dobtak", "B3"),
        ("warriors harcosait harcosokkal", "term-warrior"),
        ("Warpstones káoszkövekkel kaoszko", "token-warpstone"),
    ],
)
def test_any_inflection_finds_the_rule(forms, anchor):
    assert [form for form in forms.split() if anchor not in found(form)[:5]] == []


@pytest.mark.parametrize("query", ["", " ", "xyzzy", "<img>(.*", "?" * 5000])
def test_nonsense_finds_nothing(query):
    assert found(query) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_of_the_log_the_prompts_and_the_table_finds_what_explains_it(language):
    names = ("events", "prompts", "moves", "table", "board", "forecast")
    anchors_by_word = {}
    for key, text in messages(language, *(f"{name}.toml" for name in names)).items():
        assert anchors_of_message(key), f"learn/links.py has no place for {key}"
        for word in re.findall(r"[^\W\d_]{3,}", text.lower()):
            anchors_by_word.setdefault(word, set()).update(anchors_of_message(key))
    assert len(anchors_by_word) > 500
    assert [word for word, each in anchors_by_word.items() if each - set(found(word))] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_form_of_every_noun_finds_something(language):
    forms = [form for key, form in catalogue(language).items() if key.startswith("noun.")]
    assert [form for form in forms if not found(form)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_line_copied_from_the_log_finds_the_rule_that_the_log_gives_it(language):
    game, lines = Game.new(GODS, seed=3), {}
    speaker = Speaker(language, state_of(game).rules)
    while not game.result:
        moves = game.legal_moves()
        play_recorded(game, moves[len(moves) // 2])
        for event in events_of(game):
            # A line that names a card or a phase rightly finds that first.
            names_one = event.source or flattened(event).cards or event.kind == "phase"
            if not names_one and (rule := rule_of_event(event)):
                lines[event.kind, rule] = speaker.event(event)
    assert len(lines) > 12
    assert [(rule, line) for (_, rule), line in lines.items() if rule not in found(line)[:5]] == []


def test_every_synonym_leads_to_an_entry():
    anchors = {entry.anchor for entry in entries(RULES, Speaker("en", RULES))}
    assert {key.partition(".")[2] for key in messages("en", "synonyms.toml")} <= anchors
