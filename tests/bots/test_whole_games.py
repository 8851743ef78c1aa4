import pytest

from citow import Game
from citow.bots import LEVELS, make_bot
from citow.content.ids import GODS
from citow.engine.view import View
from tests.bots.tables import with_other_secrets
from tests.games import view_of


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("cards", ["base", "morrslieb"])
def test_hidden_cards_and_future_dice_cannot_change_a_move(cards, level):
    game, others = Game.new(GODS, seed=4, cards=cards, old_world="mixed"), make_bot("random", 4)
    compared = 0
    while game.result is None:
        view = view_of(game, game.to_move)
        if compared % {"hard": 29, "strong": 9, "easy": 9}.get(level, 3) == 0:
            twin = with_other_secrets(game._state, view.god)
            assert twin.decks != game._state.decks
            views = (view, View(twin, view.god))
            moves = [make_bot(level, 1, iterations=3).choose(one) for one in views]
            assert moves[0] == moves[1]
        compared += 1
        game.play(others.choose(view))


@pytest.mark.parametrize("god", GODS)
def test_normal_beats_random_bots_and_its_memory_changes_no_move(god):
    gods = [god, *[other for other in GODS if other != god][:3]]
    game = Game.new(gods, seed=2, cards="morrslieb", old_world="realm-of-chaos")
    normal, others = make_bot("normal", 2), make_bot("random", 2)
    while game.result is None:
        view = view_of(game, game.to_move)
        if game.to_move != god:
            game.play(others.choose(view))
            continue
        fresh = make_bot("normal")
        fresh.random.setstate(normal.random.getstate())
        move = normal.choose(view)
        assert fresh.choose(view) == move
        game.play(move)
    assert game.result.winners == [god]


def test_an_unknown_level_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="normal"):
        make_bot("clever")
