import tomllib

import pytest

from citow.content import builtin
from citow.content.ids import REGIONS
from citow.engine import run
from citow.engine.chance import mean_hits, throws
from citow.formats.positions import read_position
from citow.formats.positions.set_up import set_up

KHORNE, NURGLE = 0, 1
KISLEV = REGIONS.index("kislev")
BATTLE = """
    gods = ["khorne", "nurgle", "tzeentch"]
    phases = ["battle", "corruption", "end"]
    dice = [5, 1, 1]
    kislev = { khorne.warrior = 1, nurgle = { cultist = 1, warrior = 1 } }
    tilea.nurgle.cultist = 3
"""


@pytest.fixture
def state():
    return set_up(read_position(tomllib.loads(BATTLE), builtin()), builtin())


def first(state, asked, moves):
    return moves[0]


def test_a_run_stops_just_before_a_point_and_stays_there(state):
    assert run.until(state, run.DOMINATION | run.DIALS, first) == run.DOMINATION
    assert run.until(state, run.DOMINATION) == run.point(state) == run.DOMINATION
    assert (state.phase, run.region(state), state.vp[NURGLE]) == ("corruption", 0, 0)
    assert run.until(state, run.DIALS) == run.DIALS
    assert state.vp[NURGLE] > 0


def test_without_a_policy_a_real_choice_stops_the_run(state):
    assert run.until(state, run.DIALS) == run.CHOICE
    assert [move.text for move in state.moves] == ["kill nurgle cultist", "kill nurgle warrior"]


@pytest.mark.parametrize(("asking", "stop"), [(KHORNE, run.CHOICE), (NURGLE, run.DIALS)])
def test_a_policy_answers_for_all_but_the_god_that_is_asked(state, asking, stop):
    assert run.until(state, run.DIALS, first, asking) == stop


def test_a_policy_can_leave_a_question_out(state):
    assert run.until(state, run.END, lambda *_: None) == run.END
    assert len(state.figures[KISLEV]) == 3


def test_a_trial_counts_the_dice_that_are_missing_and_changes_nothing(state):
    run.until(state, run.ROLL)
    assert run.next_roll(state) == (KHORNE, 2)
    assert [run.try_step(state, faces).missing for faces in [(), (6,), (6, 1, 1)]] == [2, 2, 0]
    assert run.point(state) == run.ROLL and state.chance.script == (5, 1, 1)


def test_hits_can_be_given_in_place_of_dice(state):
    run.until(state, run.ROLL)
    run.give_hits(state, dice=2, hits=2)
    run.until(state, run.ROLL)
    assert [one.slain for one in state.figures[KISLEV]] == [False, True, True]
    assert state.chance.script == (5, 1, 1)


def test_one_region_alone_leaves_the_others_as_they_are(state):
    run.only_region(state, KISLEV, run.SUMMONING)
    assert run.until(state, run.END, first) == run.END
    assert state.counters[KHORNE] == 1 and not any(state.corruption[REGIONS.index("tilea")])


@pytest.mark.parametrize(("exploding", "mean"), [(False, 0.5), (True, 0.6)])
def test_the_throws_of_some_dice_add_up_to_their_mean(exploding, mean):
    every = throws(3, 30, exploding, True)
    assert sum(one.chance for one in every) == pytest.approx(1)
    assert sum(one.chance * (one.hits + one.fours) for one in every) == pytest.approx(3 * mean)
    assert mean_hits(exploding) == pytest.approx(mean)
