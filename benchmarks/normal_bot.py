"""Measure the `normal` bot's strength and speed, on one core and in CPU time.

Run from the repository's root: python -m benchmarks.normal_bot {strength,speed} [--games N]
"""

import argparse
import time

from citow import Game
from citow.analysis.simulation import Plan, play_game
from citow.analysis.statistics import rate_interval
from citow.bots import make_bot
from citow.content.ids import BASE_GODS, GODS
from citow.engine.view import View
from citow.game import state_of

SEED = 1


def share(count: int, games: int) -> str:
    low, high = rate_interval(count, games)
    return f"{count} of {games} ({low:.1%} to {high:.1%})"


def strength(games: int) -> None:
    for god in GODS:
        rivals = [other for other in GODS if other != god][:3]
        plan = Plan({god: "normal"} | dict.fromkeys(rivals, "random"), SEED)
        wins = sum(god in play_game(plan, number).winners for number in range(games))
        print(f"{god} beats three random bots in {share(wins, games)}")
    plan = Plan(dict.fromkeys(BASE_GODS, "normal"), SEED)
    lost = sum(play_game(plan, number).ending == "old-world" for number in range(games))
    print(f"Four normal bots lose to the Old World in {share(lost, games)}")


def speed(games: int) -> None:
    thinking: list[float] = []
    start = time.process_time()
    for seed in range(games):
        game = Game.new(BASE_GODS, seed)
        bots = {god: make_bot("normal", seed) for god in BASE_GODS}
        while (god := game.to_move) is not None:
            asked = time.process_time()
            move = bots[god].choose(View.of(state_of(game), god))
            thinking.append(time.process_time() - asked)
            game.play(move)
    print(f"A game of four takes {(time.process_time() - start) / games:.2f} s")
    print(f"The slowest of {len(thinking)} decisions takes {max(thinking):.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["strength", "speed"])
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    (strength if arguments.what == "strength" else speed)(arguments.games)
