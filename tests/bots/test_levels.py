import tomllib
from collections import Counter
from importlib.resources import files

import pytest

from citow import Game
from citow.bots import make_bot
from citow.bots.forecast import Forecaster
from citow.bots.hard import ALIKE
from citow.bots.value import INPUTS, fitted_value
from citow.bots.weights import GROUPS
from citow.content.ids import GODS, REGIONS
from citow.engine.state import PLACED
from tests.bots.tables import view_at
from tests.games import view_of


def answers(level, toml, seeds=3, **budget):
    view = view_at(toml)
    return {str(make_bot(level, seed, **budget).choose(view)) for seed in range(seeds)}


def play(level, god, decisions=10_000, **budget):
    """The moves of one god among random bots, and the game."""
    game = Game.new(GODS, seed=3, cards="morrslieb", old_world="mixed")
    bot, others, moves = make_bot(level, 3, **budget), make_bot("random", 3), []
    while game.result is None and len(moves) < decisions:
        view = view_of(game, game.to_move)
        if game.to_move == god:
            moves.append(bot.choose(view))
            game.play(moves[-1])
        else:
            game.play(others.choose(view))
    return moves, game


@pytest.mark.parametrize(("level", "god"), [("easy", "nurgle"), ("hard", "horned-rat")])
def test_a_level_beats_random_bots(level, god):
    assert play(level, god, iterations=2)[1].result.winners == [god]


def test_an_iteration_budget_makes_hard_repeat_itself():
    first, second = (play("hard", "slaanesh", 4, iterations=4)[0] for _ in range(2))
    assert first == second


def test_hard_has_a_move_when_its_time_is_up_before_the_first_playout():
    assert len(play("hard", "tzeentch", 3, think_ms=1)[0]) == 3


def test_hard_stops_a_rival_about_to_win_on_the_dial():
    position = """
        khorne = { power = 1, hand = ["battle-cry"] }
        slaanesh.dial = 6
        badlands = { noble = 1, slaanesh.cultist = 2 }
        empire = { khorne.cultist = 1, nurgle.cultist = 2 }
    """
    assert answers("hard", position, iterations=8) == {"play battle-cry badlands"}


def test_easy_overlooks_moves_but_never_gives_up_power_that_has_a_use():
    position = "nurgle.power = 1\nestalia.nurgle.cultist = 1"
    moves = answers("easy", position, seeds=20)
    assert answers("normal", position) < moves
    assert all(move.startswith("summon") for move in moves)


def test_the_value_function_was_fitted_on_the_inputs_that_it_is_given():
    fitted = tomllib.loads(files("citow.bots").joinpath("value.toml").read_text("utf-8"))
    assert tuple(fitted["weights"]) == INPUTS
    assert tuple(fitted["factors"]) == GROUPS


@pytest.mark.parametrize("god", range(len(GODS)))
@pytest.mark.parametrize("track", ["vp", "dial"])
def test_the_value_function_finds_a_lead_good_for_its_god_and_bad_for_a_rival(god, track):
    level = Game.new(GODS, seed=0)._state
    level.round, level.old_world_deck = 5, level.old_world_deck[:2]
    level.vp, level.dial = [25] * len(GODS), [3] * len(GODS)
    ahead = level.copy()
    getattr(ahead, track)[god] = 42 if track == "vp" else len(level.rules.sheets[god].dial) - 2

    def change(one):
        before, after = (fitted_value().value(state, one, Forecaster()) for state in (level, ahead))
        return after - before

    assert change(god) > 0 > change((god + 1) % len(GODS))


def test_one_figure_in_many_regions_does_not_crowd_out_hards_other_moves():
    ranking = make_bot("hard", 0, iterations=1).rank(view_at("nurgle.power = 3"))
    kinds = Counter(one.move.piece.kind for one in ranking)
    assert len(kinds) == 3
    assert max(kinds.values()) <= ALIKE + 1  # and the habitual move


def test_a_forecaster_notices_what_has_happened_in_a_region_that_looks_the_same():
    state = view_at("nurgle.power = 1\nestalia.nurgle.cultist = 1").sample(0)
    forecaster, estalia = Forecaster(), REGIONS.index("estalia")
    before = forecaster.forecasts(state)[estalia]
    assert forecaster.forecasts(state.copy())[estalia] is before
    state.this_round[PLACED, GODS.index("nurgle"), estalia] = 2
    assert forecaster.forecasts(state)[estalia].shares[0].claim > before.shares[0].claim
