"""Print every move and the final state of a few seeded games, to compare two builds."""

from citow.bots import make_bot
from citow.content.ids import GODS
from citow.engine.save import save
from citow.engine.view import View
from citow.game import Game, state_of

for seed, cards in enumerate(("base", "morrslieb")):
    game = Game.new(GODS, seed=seed, cards=cards, old_world="mixed")
    bots = {
        god: make_bot("normal" if at % 2 == seed else "random", at) for at, god in enumerate(GODS)
    }
    while (god := game.to_move) is not None:
        view = View.of(state_of(game), god)
        move = bots[god].choose(view)
        # Late in a round `hard`'s rollouts are short.
        if sum(view.state.power) == 3:
            print("hard:", make_bot("hard", seed, iterations=45).choose(view))
        print(god, move)
        game.play(move)
    print(save(state_of(game)))
