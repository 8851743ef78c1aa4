"""Fit `hard`'s evaluation from self-play, and write it to src/citow/bots/judge.toml."""

import argparse
import json
from pathlib import Path

import tomlkit
from fitting.model import Model
from fitting.positions import replay
from fitting.self_play import play_series
from joblib import Parallel, delayed

JUDGE = Path(__file__).parents[1] / "src/citow/bots/judge.toml"
HEADER = "# Written by tools/fit_judge.py from {games} games. Lists by god are in god order.\n\n"
LONGEST_SERIES = 1000
HELD_OUT = 6  # one game in so many


def recorded_games(path: Path, lengths: list[int]) -> dict[int, list[str]]:
    if not path.exists():
        played = Parallel(len(lengths))(
            delayed(play_series)(at * LONGEST_SERIES, games) for at, games in enumerate(lengths)
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([game for series in played for game in series.items()]))
    return dict(json.loads(path.read_text()))


def series_length(text: str) -> int:
    if not HELD_OUT <= int(text) <= LONGEST_SERIES:
        raise argparse.ArgumentTypeError(f"a series has {HELD_OUT} to {LONGEST_SERIES} games")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--series",
        type=series_length,
        nargs="+",
        default=[346, 122],
        help="the games in each; a series is one process",
    )
    parser.add_argument("--units", type=int, default=0, help="of a hidden layer; 0 for none")
    parser.add_argument("--out", type=Path, default=JUDGE)
    parser.add_argument(
        "--record",
        type=Path,
        default=Path("build/self-play.json"),
        help="where the games are kept; they are played only if it does not exist",
    )
    arguments = parser.parse_args()
    games = recorded_games(arguments.record, arguments.series)
    data = replay(games)

    seen, unseen = data[data.game % HELD_OUT > 0], data[data.game % HELD_OUT == 0]
    trial = Model(seen, arguments.units)
    trial.train(seen)
    print(f"Cross-entropy on held-out games: {trial.loss(unseen):.3f}")

    model = Model(data, arguments.units)
    model.train(data)
    arguments.out.write_text(HEADER.format(games=len(games)) + tomlkit.dumps(model.as_data()))


if __name__ == "__main__":
    main()
