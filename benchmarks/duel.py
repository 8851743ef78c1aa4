"""Which of two bots is stronger, when they share out the seats of one table.

Each seed is played twice, and the bots swap seats in between. Every other seed has the Rat.
Run from the repository's root; Ctrl-C stops and reports.

    python -m benchmarks.duel hard:30 hard:30:network.toml --keep build/strength
"""

from functools import partial
from pathlib import Path
from random import Random

from benchmarks.matches import ENTRANT, Entrant, entrant, for_each_seed, parser_for, play
from citow.analysis.statistics import Sample
from citow.content.ids import BASE_GODS, GODS


def play_deal(pair: list[Entrant], seed: int, kept: Path) -> list[int]:
    """How many of the two games each bot won. A shared win counts for both."""
    table = GODS if seed % 2 else BASE_GODS
    some = Random(seed).sample(table, 2)
    wins = [0, 0]
    for swapped in (False, True):
        sides = {god: int((god in some) != swapped) for god in table}
        scores = play({god: pair[side] for god, side in sides.items()}, seed, kept)
        for side in {sides[god] for god in table if scores[god].won}:
            wins[side] += 1
    return wins


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("pair", nargs=2, type=entrant, metavar=ENTRANT)
    given = parser.parse_args()
    deals = for_each_seed(given, partial(play_deal, given.pair))
    margins = Sample()
    for first, second in deals:
        # A seed's two games are related, so they count as one.
        margins.add(50 * (second - first))
    low, high = margins.mean_interval()
    print(f"{2 * len(deals)} games, from seed {given.first_seed}")
    for one, wins in zip(given.pair, zip(*deals, strict=True), strict=True):
        print(f"{one} wins {sum(wins)}")
    print(f"The second leads by {margins.mean():+.1f} points ({low:+.1f} to {high:+.1f})")


if __name__ == "__main__":
    main()
