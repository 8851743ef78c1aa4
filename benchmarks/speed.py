"""Random games from a Python loop, in citow and in two other engines; see docs/speed.md.

The engines take short turns on one core, so whatever else slows the machine slows all alike.
"""

import argparse
import os
import platform
import random
import time
from collections.abc import Callable
from itertools import count
from statistics import median

import catanatron
import pyspiel

import citow
from citow.engine import run

GODS = ("khorne", "nurgle", "tzeentch", "slaanesh")
CATAN_TURNS = 1000  # where catanatron's own `Game.play` gives up
HEARTS = pyspiel.load_game("hearts")
MID_GAME_POSITIONS = 10

# Does one piece of work from a seed, and says how many units it was.
Job = Callable[[int], int]


def play_citow(seed: int) -> int:
    """Forced moves are made inside `play`, so every decision is a real choice."""
    rng, game, decisions = random.Random(seed), citow.Game.new(GODS, seed=seed), 0
    while moves := game.legal_moves():
        decisions += 1
        game.play(rng.choice(moves))
    return decisions


def new_catan(seed: int) -> catanatron.Game:
    players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
    return catanatron.Game(players, seed=seed + 1)  # it takes 0 for no seed


def play_catan(seed: int) -> int:
    rng, game, decisions = random.Random(seed), new_catan(seed), 0
    while game.winning_color() is None and game.state.num_turns < CATAN_TURNS:
        actions = game.state.playable_actions
        decisions += len(actions) > 1
        game.execute(rng.choice(actions))
    return decisions


def play_hearts(seed: int) -> int:
    """The deal is a series of chance nodes, all of whose outcomes are equally likely."""
    rng, state, decisions = random.Random(seed), HEARTS.new_initial_state(), 0
    while actions := state.legal_actions():
        decisions += len(actions) > 1 and not state.is_chance_node()
        state.apply_action(rng.choice(actions))
    return decisions


def citow_in_mid_game(seed: int) -> citow.Game:
    rng, game = random.Random(seed), citow.Game.new(GODS, seed=seed)
    for _ in range(play_citow(seed) // 2):
        game.play(rng.choice(game.legal_moves()))
    return game


def catan_in_mid_game(seed: int) -> catanatron.Game:
    """A random game lasts about a thousand actions."""
    rng, game = random.Random(seed), new_catan(seed)
    while len(game.state.actions) < 500 and game.winning_color() is None:
        game.execute(rng.choice(game.state.playable_actions))
    return game


def copying(games: list[citow.Game] | list[catanatron.Game]) -> Job:
    def job(seed: int) -> int:
        game = games[seed % len(games)]
        for _ in range(100):
            game.copy()
        return 100

    return job


def rates(jobs: dict[str, Job], turns: int, seconds: float) -> dict[str, list[float]]:
    """Units a second of process CPU time, in each turn but a first one that warms up."""
    found: dict[str, list[float]] = {name: [] for name in jobs}
    seeds = {name: count() for name in jobs}
    for _ in range(turns + 1):
        for name, job in jobs.items():
            units, start = 0, time.process_time()
            while (spent := time.process_time() - start) < seconds:
                units += job(next(seeds[name]))
            found[name].append(units / spent)
    return {name: each[1:] for name, each in found.items()}


def report(title: str, found: dict[str, list[float]], shown: Callable[[float], str]) -> None:
    print(f"\n{title}")
    for name, each in found.items():
        line = f"  {name:<18}{shown(median(each)):>10}"
        if name != "citow":
            ratios = [ours / theirs for ours, theirs in zip(found["citow"], each, strict=True)]
            line += f"   citow: {median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15, help="turns for each engine")
    turns = parser.parse_args().turns
    if turns < 1:
        parser.error("--turns must be at least 1")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    build = "plain Python" if run.__file__.endswith(".py") else "compiled"
    print(f"citow ({build}), Python {platform.python_version()}; medians of {turns} turns")
    games = {"citow": play_citow, "catanatron": play_catan, "OpenSpiel hearts": play_hearts}
    report("Decisions a second", rates(games, turns, 1.0), lambda rate: f"{rate:,.0f}")

    seeds = range(MID_GAME_POSITIONS)
    copies = {
        "citow": copying([citow_in_mid_game(seed) for seed in seeds]),
        "catanatron": copying([catan_in_mid_game(seed) for seed in seeds]),
    }
    report("Copying a position", rates(copies, turns, 0.1), lambda rate: f"{1e6 / rate:.1f} µs")


if __name__ == "__main__":
    main()
