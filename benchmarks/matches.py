"""Games between bots named on a command line, kept so that a long run can be resumed."""

import argparse
import hashlib
import json
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import citow
from citow.analysis.statistics import FEWEST_FOR_A_MEAN, rate_interval
from citow.bots import LEVELS, Bot, make_bot
from citow.bots.network import progress
from citow.content.ids import GODS
from citow.engine.constants import GOD_COUNT
from citow.engine.state import State
from citow.engine.view import View
from citow.game import Game, state_of
from citow.lab.workers import processes
from tools import random_cards

ENTRANT = "LEVEL[:MS]"

Result = TypeVar("Result")


class Entrant(NamedTuple):
    level: str
    think_ms: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)

    def bot(self, seed: int) -> Bot:
        return make_bot(self.level, seed, think_ms=self.think_ms)


def entrant(text: str) -> Entrant:
    level, _, think_ms = text.partition(":")
    if level not in LEVELS:
        raise ValueError(text)
    return Entrant(level, int(think_ms) if think_ms else None)


class Score(NamedTuple):
    won: bool
    lead: float  # its share of the way to a victory, less the best rival's


def play(seats: dict[str, Entrant], seed: int, unseen: bool, kept: Path) -> dict[str, Score]:
    scores = kept_result(kept, partial(_play, seats, seed, unseen))
    return {god: Score(*score) for god, score in scores.items()}


def kept_result(kept: Path, game: partial) -> Any:
    """A game whose result is already `kept` is not played again."""
    path = kept / f"{_digest(repr(game.args), [])}.json"
    if not path.exists():
        # An interrupted write must not pass for a result.
        part = path.with_suffix(".part")
        part.write_text(json.dumps(game()))
        part.replace(path)
    return json.loads(path.read_text())


def rate(wins: int, games: int) -> str:
    low, high = rate_interval(wins, games)
    return f"{wins / games:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def _digest(settings: str, files: Iterable[Path]) -> str:
    total = hashlib.sha256(settings.encode())
    for file in files:
        total.update(hashlib.sha256(file.read_bytes()).digest())
    return total.hexdigest()[:16]


def _code_digest() -> str:
    """Of all that decides a game. That includes the build, since a faster bot searches more."""
    package = Path(citow.__file__).parent
    folders = [package / name for name in ("content", "engine", "bots", "formats")]
    found = [*package.iterdir(), *(path for folder in folders for path in folder.rglob("*"))]
    files = sorted(path for path in found if path.is_file() and path.suffix != ".pyc")
    scripts = [*sorted(Path(__file__).parent.glob("*.py")), Path(random_cards.__file__)]
    return _digest(sys.version, [*scripts, *files])


def _play(seats: dict[str, Entrant], seed: int, unseen: bool) -> dict[str, Score]:
    content = random_cards.with_unseen_cards(seed) if unseen else None
    game, seeds = Game.new(list(seats), seed, content=content), Random(seed)
    bots = {god: one.bot(seeds.getrandbits(32)) for god, one in seats.items()}
    while (god := game.to_move) is not None:
        game.play(bots[god].choose(View.of(state_of(game), god)))
    return {god: _score(View.of(state_of(game), None).state, god) for god in seats}


def _score(state: State, god: str) -> Score:
    assert state.result is not None
    ways = progress(state)
    way = {GODS[one]: max(ways[one], ways[GOD_COUNT + one]) for one in state.rules.gods}
    return Score(god in state.result.winners, way.pop(god) - max(way.values()))


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=200, help="how many seeds are played")
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--keep",
        type=Path,
        help="a folder for each game's result, to resume from while the code is the same",
    )
    return parser


def for_each_seed(
    given: argparse.Namespace, play_seed: Callable[[int, Path], Result]
) -> list[Result]:
    """Those that are done by the end, or by Ctrl-C."""
    seeds = range(given.first_seed, given.first_seed + given.games)
    done: list[Result] = []
    with TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        kept = (given.keep or Path(scratch)) / _code_digest()
        kept.mkdir(parents=True, exist_ok=True)
        with processes(given.jobs) as workers:
            for result in [workers.start(partial(play_seed, seed, kept)) for seed in seeds]:
                done.append(result())
    if len(done) < FEWEST_FOR_A_MEAN:
        sys.exit(f"An interval needs at least {FEWEST_FOR_A_MEAN} seeds.")
    return done
