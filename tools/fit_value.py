"""Fit `hard`'s weights and value function from self-play, and write src/citow/bots/value.toml."""

import argparse
from pathlib import Path

import tomlkit
from fitting.evolution import evolve
from fitting.model import Model
from fitting.positions import replay

from citow.bots.weights import GROUPS

FITTED = Path(__file__).parents[1] / "src/citow/bots/value.toml"
HEADER = "# Written by tools/fit_value.py from {games} games. Lists by god are in god order.\n\n"
HELD_OUT = 7  # one deal in so many


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=43, help="of 96 games each")
    parser.add_argument("--units", type=int, default=0, help="of a hidden layer, to try one")
    parser.add_argument("--out", type=Path, default=FITTED)
    parser.add_argument(
        "--keep",
        type=Path,
        default=Path("build/self-play"),
        help="a folder for the games, to resume from; empty it when the rules or bots change",
    )
    arguments = parser.parse_args()
    if arguments.generations < 1 or arguments.units < 0:
        parser.error("--generations must be at least 1, and --units at least 0")
    factors, games = evolve(arguments.generations, arguments.keep)
    data = replay(games)

    seen, unseen = data[data.deal % HELD_OUT > 0], data[data.deal % HELD_OUT == 0]
    trial = Model(seen, arguments.units)
    trial.train(seen)
    print(f"Cross-entropy on held-out games: {trial.loss(unseen):.3f}")

    model = Model(data, arguments.units)
    model.train(data)
    fitted = {"factors": dict(zip(GROUPS, factors.T.round(2).tolist(), strict=True))}
    fitted |= model.as_data()
    arguments.out.write_text(HEADER.format(games=len(games)) + tomlkit.dumps(fitted))


if __name__ == "__main__":
    main()
