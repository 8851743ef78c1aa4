import pytest

from citow import Game, IllegalMoveError
from citow.bots import LEVELS
from citow.content.ids import BASE_GODS


@pytest.mark.parametrize("level", LEVELS)
def test_a_suggestion_is_legal_and_leaves_the_game_as_it_was(level):
    game = Game.new(BASE_GODS, seed=1)
    before = game.to_json()
    assert game.suggest(level, think_ms=5) in game.legal_moves()
    assert game.to_json() == before


@pytest.mark.parametrize("level", ["strong", "hard"])
def test_suggestions_carry_a_real_table_through_a_round(level):
    game = Game.at_table(BASE_GODS[:3], seed=1, dealt=["nurgle"])
    assert game.suggest(level).text == "auto"
    while game.view(None)["round"] < 2:
        move = game.suggest(level, iterations=2, seed=0)
        assert move in game.legal_moves()
        game.play(move)


@pytest.mark.parametrize("limit", ["think_ms", "iterations"])
@pytest.mark.parametrize("given", [-1, 2.5, float("nan"), "100"])
def test_a_negative_or_broken_budget_is_refused_by_name(limit, given):
    with pytest.raises(ValueError, match=f"{limit} must be a whole number"):
        Game.new(BASE_GODS, seed=1).suggest(**{limit: given})


@pytest.mark.parametrize("limit", ["think_ms", "iterations"])
def test_a_budget_of_nothing_still_gives_a_move(limit):
    game = Game.new(BASE_GODS, seed=1)
    assert game.suggest(**{limit: 0}) in game.legal_moves()


def test_a_game_that_is_over_has_no_suggestion():
    game = Game.new(BASE_GODS, seed=1)
    while game.result is None:
        game.play(game.legal_moves()[-1])
    with pytest.raises(IllegalMoveError, match="over"):
        game.suggest()
