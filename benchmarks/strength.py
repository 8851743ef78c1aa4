"""How often one bot wins among others, as each god, on paired seeds.

The four base gods play at a table of four, and the Rat at a table of five. Each entrant is
compared with the first. Run from the repository's root; Ctrl-C stops and reports.

    python -m benchmarks.strength normal hard:100 --keep build/strength
    python -m benchmarks.strength hard:10 hard:100 --gods khorne nurgle
"""

import argparse
import json
import tomllib
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from joblib import Parallel, delayed

from citow.bots import LEVELS, Bot, make_bot
from citow.bots.hard import HardBot
from citow.bots.judge import Judge
from citow.content.ids import BASE_GODS, GODS
from citow.engine.names import WINNING_VP
from citow.engine.state import State
from citow.game import Game, view_of
from citow.lab.intervals import FEWEST_FOR_A_MEAN, Sample, rate_interval


class Entrant(NamedTuple):
    level: str
    think_ms: int | None = None
    judge: str = ""

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)

    def bot(self, seed: int) -> Bot:
        if self.judge:
            judge = Judge(tomllib.loads(Path(self.judge).read_text()))
            return HardBot(seed, self.think_ms, None, judge)
        return make_bot(self.level, seed, think_ms=self.think_ms)


def entrant(text: str) -> Entrant:
    level, think_ms, judge = [*text.split(":", 2), "", ""][:3]
    if level not in LEVELS or (judge and level != "hard"):
        raise ValueError(text)
    return Entrant(level, int(think_ms) if think_ms else None, judge)


class Score(NamedTuple):
    won: bool
    lead: float  # its share of the way to a victory, less the best rival's


Deal = dict[str, list[Score]]  # one seed's scores, by god and then by entrant


def play(seats: dict[str, Entrant], seed: int) -> dict[str, Score]:
    game, seeds = Game.new(list(seats), seed), Random(seed)
    bots = {god: one.bot(seeds.getrandbits(32)) for god, one in seats.items()}
    while (god := game.to_move) is not None:
        game.play(bots[god].choose(view_of(game, god)))
    return {god: score(view_of(game, None).state, god) for god in seats}


def score(state: State, god: str) -> Score:
    assert state.result is not None
    way = {
        GODS[one]: max(
            state.vp[one] / WINNING_VP, state.dial[one] / (len(state.rules.sheets[one].dial) - 1)
        )
        for one in state.rules.gods
    }
    return Score(god in state.result.winners, way.pop(god) - max(way.values()))


def play_deal(
    entrants: list[Entrant], others: Entrant, gods: list[str], seed: int, kept: Path
) -> Deal:
    """A game is played once: an entrant like the rest of the table needs one for all four gods."""
    deal: Deal = {god: [] for god in gods}
    for god, one in product(gods, entrants):
        table = BASE_GODS if god in BASE_GODS else GODS
        seats = {at: one if at == god else others for at in table}
        path = kept / quote(",".join(map(str, [seed, *seats.values()])) + ".json", safe=",")
        if not path.exists():
            path.write_text(json.dumps(play(seats, seed)))
        deal[god].append(Score(*json.loads(path.read_text())[god]))
    return deal


def gains(deals: list[Deal], gods: list[str], at: int) -> list[str]:
    """Over the first entrant: in wins, then in lead."""
    wins, leads = Sample(), Sample()
    for deal in deals:
        for god in gods:
            wins.add(deal[god][at].won - deal[god][0].won)
        # A seed's games are related, so they count as one.
        leads.add(round(mean(100 * (deal[god][at].lead - deal[god][0].lead) for god in gods)))
    low, high = wins.paired_rate_interval()
    least, most = leads.mean_interval()
    return [
        f"{wins.total / wins.games:+.0%} ({low:+.0%} to {high:+.0%})",
        f"{leads.mean():+.0f} ({least:+.0f} to {most:+.0f})",
    ]


def report(deals: list[Deal], entrants: list[Entrant]) -> None:
    print("| God | Bot | Games | Wins | Gain in wins | Gain in lead |")
    print("|---|---|---|---|---|---|")
    groups = {god: [god] for god in deals[0]}
    if set(BASE_GODS) <= set(groups):
        groups["the four"] = list(BASE_GODS)
    if set(GODS) <= set(groups):
        groups["all five"] = list(GODS)
    for name, gods in groups.items():
        for at, one in enumerate(entrants):
            won = Counter(deal[god][at].won for deal in deals for god in gods)
            low, high = rate_interval(won[True], won.total())
            wins = f"{won[True] / won.total():.0%} ({low:.0%} to {high:.0%})"
            gained = gains(deals, gods, at) if at else ["", ""]
            print("|", " | ".join([name, str(one), str(won.total()), wins, *gained]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("entrants", nargs="+", type=entrant, metavar="LEVEL[:MS[:JUDGE.toml]]")
    parser.add_argument("--others", type=entrant, default="normal", help="the rest of the table")
    parser.add_argument("--gods", nargs="+", choices=GODS, default=GODS)
    parser.add_argument("--games", type=int, default=200, help="for each god and entrant")
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--keep",
        type=Path,
        help="a folder for each game's result, to resume from; empty it when a bot changes",
    )
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.games)
    deals: list[Deal] = []
    with TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        kept = given.keep or Path(scratch)
        kept.mkdir(parents=True, exist_ok=True)
        for deal in Parallel(given.jobs, return_as="generator")(
            delayed(play_deal)(given.entrants, given.others, given.gods, seed, kept)
            for seed in seeds
        ):
            deals.append(deal)
    if len(deals) < FEWEST_FOR_A_MEAN:
        parser.exit(1, f"An interval needs at least {FEWEST_FOR_A_MEAN} games for each god.\n")
    print(f"Among {given.others}, from seed {given.first_seed}\n")
    report(deals, given.entrants)


if __name__ == "__main__":
    main()
