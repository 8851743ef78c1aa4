"""Print every move and the final state of a few seeded games, to compare two builds."""

from citow.bots import make_bot
from citow.content.ids import GODS
from citow.game import Game, snapshot, view_of

for seed, cards in enumerate(("base", "morrslieb")):
    game = Game.new(GODS, seed=seed, cards=cards, old_world="mixed")
    bots = {
        god: make_bot("normal" if at % 2 == seed else "random", at) for at, god in enumerate(GODS)
    }
    while (god := game.to_move) is not None:
        move = bots[god].choose(view_of(game, god))
        print(god, move)
        game.play(move)
    print(snapshot(game))
