from citow import Game
from citow.analysis.chances import Choice, costliest_moves, win_chances
from citow.content.ids import BASE_GODS, GODS
from citow.engine.constants import NOBODY
from tests.bots.tables import view_at, with_other_secrets

NURGLE = GODS.index("nurgle")
# One more in Estalia dominates it, and only that overtakes Khorne.
LAST_MOVE = "nurgle = { power = 1, vp = 49 }\nkhorne.vp = 54\nestalia.nurgle.cultist = 4"


def test_the_chances_are_a_spectators():
    state = Game.new(BASE_GODS, seed=1)._state
    first, second = win_chances([state, with_other_secrets(state, NOBODY)])
    assert first == second
    assert set(first) == set(BASE_GODS)


def test_only_a_move_that_lost_something_is_costly():
    state = view_at(LAST_MOVE).sample(0)
    choices = [Choice(1, state, "summon cultist estalia"), Choice(2, state, "pass")]
    [found] = costliest_moves(choices, NURGLE)
    assert (found.choice.version, found.with_made, found.with_better) == (2, 0, 1)
    assert found.better.text.endswith("estalia")


def test_no_card_is_advised_to_a_god_whose_real_hand_is_unknown():
    game = Game.at_table(BASE_GODS[:3], seed=1)
    while game.to_move != "khorne" or "pass" not in map(str, game.legal_moves()):
        game.play(game.legal_moves()[-1])
    assert any(move.card for move in game.legal_moves())
    [found] = costliest_moves([Choice(1, game._state, "pass")], GODS.index("khorne"))
    assert found.better.verb == "summon"


def test_a_game_whose_last_choices_cannot_change_its_end_is_decided():
    position = """
        khorne = { dial = 8, counters = 1 }
        nurgle = { vp = 58, dial = 1, counters = 1 }
        empire = { nurgle.corruption = 1, tzeentch.corruption = 1 }
    """
    [chances] = win_chances([view_at(position, phases=["end"]).sample(0)])
    assert chances == {"khorne": 1, "nurgle": 0, "tzeentch": 0, "slaanesh": 0}
