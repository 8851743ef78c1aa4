import pytest

from citow import Game
from citow.bots import make_bot
from citow.bots.forecast import Forecaster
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


@pytest.mark.parametrize(
    ("level", "god"), [("easy", "nurgle"), ("strong", "slaanesh"), ("hard", "horned-rat")]
)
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
    assert answers("hard", position, iterations=54) == {"play battle-cry badlands"}


def test_easy_overlooks_moves_but_never_gives_up_power_that_has_a_use():
    position = "nurgle.power = 1\nestalia.nurgle.cultist = 1"
    moves = answers("easy", position, seeds=20)
    assert answers("normal", position) < moves
    assert all(move.startswith("summon") for move in moves)


def test_nurgle_spends_a_dial_reward_on_a_rivals_corruption_and_not_on_his_own():
    view = view_at(
        """
        nurgle = { dial = 1, counters = 1 }
        khorne.counters = 1
        empire = { nurgle.corruption = 5, tzeentch.corruption = 5 }
        """,
        phases=["end"],
    )
    for seed in range(3):
        move = make_bot("hard", seed, iterations=48).choose(view)
        assert move.text == "choose tzeentch corruption empire"


def test_tzeentch_does_not_teleport_a_bloodletter_onto_cultists_for_khornes_last_counter():
    game = Game(
        view_at("""
            khorne.dial = 8
            tzeentch = { power = 1, hand = ["teleport"] }
            norsca.khorne.warrior = 1
            empire.nurgle.cultist = 2
            kislev.slaanesh.cultist = 2
            tilea.tzeentch.cultist = 2
        """).sample(0)
    )
    game.play("play teleport norsca")
    assert "choose kislev" in map(str, game.legal_moves())
    for seed in range(3):
        move = game.suggest(iterations=48, seed=seed)
        assert move.text not in ("choose empire", "choose kislev", "choose tilea")


def test_a_forecaster_notices_what_has_happened_in_a_region_that_looks_the_same():
    state = view_at("nurgle.power = 1\nestalia.nurgle.cultist = 1").sample(0)
    forecaster, estalia = Forecaster(), REGIONS.index("estalia")
    before = forecaster.forecasts(state)[estalia]
    assert forecaster.forecasts(state.copy())[estalia] is before
    state.this_round[PLACED, GODS.index("nurgle"), estalia] = 2
    assert forecaster.forecasts(state)[estalia].shares[0].claim > before.shares[0].claim
