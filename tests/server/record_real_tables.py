"""Records games at a real table in tests/server/saved, one at each of the table's questions.

    python -m tests.server.record_real_tables NAME

As with record_saved_games.py, never change or delete what is there already.
"""

import json
import lzma
import random
import sys

from citow import Game
from citow.content.ids import GODS
from tests.engine.real_tables import WITH_A_DIE, random_entry
from tests.server.record_saved_games import SAVED

QUESTIONS = {"tell-tokens", "tell-card", "tell-dice", "tell-die"}


def one_game_at_each_question():
    wanted = set(QUESTIONS)
    for seed in range(20):
        game, rng = (
            Game.at_table(GODS, seed, dealt=GODS[:1], content=WITH_A_DIE),
            random.Random(seed),
        )
        while game.result is None:
            view = game.view(game.gods[0])
            kind = view["prompt"]["kind"]
            if kind in wanted and (kind == "tell-tokens" or view["round"] > 2):
                wanted.remove(kind)
                yield {"view": view, "game": game.to_json()}
            game.play(random_entry(rng, game))
    assert not wanted


def recorded_tables():
    files = SAVED.glob("*.real-tables.xz")
    return [one for file in files for one in json.loads(lzma.decompress(file.read_bytes()))]


if __name__ == "__main__":
    with lzma.open(SAVED / f"{sys.argv[1]}.real-tables.xz", "xt") as file:
        json.dump(list(one_game_at_each_question()), file)
