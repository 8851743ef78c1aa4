from citow import Game
from citow.bots import make_bot
from citow.bots.hard import best_moves
from citow.content.ids import BASE_GODS
from tests.games import view_of


def test_advice_ranks_the_legal_moves_and_begins_with_hards_own():
    game = Game.new(BASE_GODS, seed=1)
    for _ in range(3):
        view = view_of(game, game.to_move)
        moves = best_moves(view, iterations=2)
        assert sorted(moves, key=str) == sorted(view.moves, key=str)
        assert moves[0] == make_bot("hard", 0, iterations=2).choose(view)
        game.play(moves[0])


def test_there_is_no_advice_for_a_reader_who_is_not_to_move():
    assert best_moves(view_of(Game.new(BASE_GODS, seed=1), None)) == []
