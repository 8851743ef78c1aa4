import json
import random
import tomllib

import pytest
from pydantic import TypeAdapter

import citow
from citow.analysis.edits import Edit, edited
from citow.analysis.referee import play_through
from citow.content import builtin
from citow.content.ids import PHASES
from citow.formats.mistakes import Mistake
from citow.formats.positions import read_position
from citow.formats.positions.answer import answer
from citow.formats.positions.model import as_data, as_toml

EDIT = TypeAdapter(Edit)
FOUR = {"gods": ["khorne", "nurgle", "tzeentch", "slaanesh"], "phases": ["battle"]}
TWO_BATTLES = """
    kislev = { khorne.warrior = 1, nurgle = { cultist = 2, warrior = 1 } }
    tilea = { tzeentch.warrior = 1, peasant = 1 }
"""
PLAYED = TWO_BATTLES + "dice = [4, 1, 2, 3]\nmoves = ['kill nurgle cultist']"
HELD = """
    [kislev]
    nurgle.cultist = 2
    cards = ["Blood Frenzy", "Soporific Musk"]
    special = [{ god = "nurgle", figure = "cultist", target_of = 2 }]
"""


def position(text):
    return read_position(FOUR | tomllib.loads(text), builtin())


def after(text, *edits):
    changed = position(text)
    for edit in edits:
        changed = edited(changed, EDIT.validate_python(edit), builtin(), typed_dice=True)
    return changed


def one_more(path):
    return {"do": "count", "path": path.split("."), "value": 1}


def dice(*faces):
    return [{"do": "die", "value": face} for face in faces]


@pytest.mark.parametrize(
    ("faces", "god", "given", "missing"),
    [((), "khorne", (), 2), ((6,), "khorne", (6,), 2), ((1, 2), "nurgle", (), 1)],
)
def test_typed_dice_are_asked_of_one_god_at_a_time(faces, god, given, missing):
    wanted = play_through(after(TWO_BATTLES, *dice(*faces)), builtin(), typed_dice=True).wanted
    assert (wanted.roll.god, wanted.given, wanted.missing) == (god, given, missing)


def test_a_die_pressed_while_a_question_waits_is_not_kept():
    assert after(TWO_BATTLES, *dice(4, 1, 5)).dice == (4, 1)


@pytest.mark.parametrize(
    ("path", "kept_dice", "kept_moves"),
    [
        ("khorne.vp", (4, 1, 2, 3), 1),
        ("tilea.tzeentch.warrior", (4, 1, 2), 1),
        ("kislev.khorne.warrior", (), 0),
    ],
)
def test_dice_and_answers_stay_up_to_the_first_roll_that_changes(path, kept_dice, kept_moves):
    changed = after(PLAYED, one_more(path))
    assert (changed.dice, len(changed.moves)) == (kept_dice, kept_moves)


def test_an_edit_that_would_make_the_position_impossible_is_refused():
    with pytest.raises(Mistake, match="makes 7 warriors"):
        after("tilea.khorne.warrior = 6", one_more("kislev.khorne.warrior"))


def test_an_impossible_position_can_be_mended_step_by_step():
    fewer = one_more("tilea.khorne.warrior") | {"value": -1}
    assert after("tilea.khorne.warrior = 8", fewer, fewer).tilea.khorne.warrior == 6


@pytest.mark.parametrize(("card", "controlled"), [(0, 1), (1, 0)])
def test_a_held_figure_is_freed_only_with_its_own_card(card, controlled):
    changed = after(HELD, {"do": "remove", "path": ["kislev", "cards"], "value": card})
    assert len(citow.resolve(as_data(changed))["kislev"]["special"]) == controlled


def test_a_god_who_leaves_takes_his_cards_and_his_hold_on_figures():
    changed = after(HELD + "[slaanesh]\nvp = 3", {"do": "seat", "god": "slaanesh", "value": False})
    kislev = {"nurgle": {"cultist": 2}, "cards": ["Blood Frenzy"]}
    assert as_data(changed) == FOUR | {"gods": FOUR["gods"][:3], "kislev": kislev}


def test_going_on_starts_the_next_phase_from_the_table_afterwards():
    changed = after(PLAYED, {"do": "go-on"})
    assert (changed.phases, changed.dice, changed.moves) == (("corruption",), (), ())
    assert (changed.kislev.nurgle.cultist, changed.khorne.counters) == (1, 1)
    assert (changed.khorne.deck, changed.old_world_deck) == (None, None)


@pytest.mark.parametrize("seed", range(3))
def test_a_saved_round_resolves_to_what_the_referee_played(seed):
    luck = random.Random(seed)
    current = position(f"seed = {seed}\nphases = {json.dumps(PHASES)}\n{TWO_BATTLES}")
    while not (playthrough := play_through(current, builtin(), typed_dice=True)).is_over:
        edit = dice(luck.randint(1, 6))[0]
        if not playthrough.wanted:
            edit = {"do": "answer", "value": luck.choice(playthrough.state.moves).text}
        current = edited(current, EDIT.validate_python(edit), builtin(), typed_dice=True)
    assert current.dice and current.moves
    assert citow.resolve(tomllib.loads(as_toml(current))) == answer(playthrough.state)
