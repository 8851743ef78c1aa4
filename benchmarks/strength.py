"""How often one bot wins among others, as each god, on paired seeds.

The four base gods play at a table of four, and the Rat at a table of five. Each entrant is
compared with the first. Run from the repository's root; Ctrl-C stops and reports.

    python -m benchmarks.strength normal hard:100 --keep build/strength
    python -m benchmarks.strength hard:10 hard:100 --gods khorne nurgle
"""

from collections import Counter
from functools import partial
from itertools import product
from math import log10
from pathlib import Path
from statistics import mean

from benchmarks.matches import (
    ENTRANT,
    Entrant,
    Score,
    entrant,
    for_each_seed,
    parser_for,
    play,
    rate,
)
from citow.analysis.statistics import Sample, rate_interval
from citow.content.ids import BASE_GODS, GODS

Deal = dict[str, list[Score]]  # one seed's scores, by god and then by entrant


def play_deal(
    entrants: list[Entrant], others: Entrant, gods: list[str], unseen: bool, seed: int, kept: Path
) -> Deal:
    """A game is played once: an entrant like the rest of the table needs one for all four gods."""
    deal: Deal = {god: [] for god in gods}
    for god, one in product(gods, entrants):
        table = BASE_GODS if god in BASE_GODS else GODS
        seats = {at: one if at == god else others for at in table}
        deal[god].append(play(seats, seed, unseen, kept)[god])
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


def rating(wins: int, games: int) -> str:
    """Above the three others, on Elo's scale: 400 more is ten times as likely to be the winner."""
    if wins in (0, games):
        return ""
    shares = (wins / games, *rate_interval(wins, games))
    return "{:+.0f} ({:+.0f} to {:+.0f})".format(*[400 * log10(3 * p / (1 - p)) for p in shares])


def report(deals: list[Deal], entrants: list[Entrant]) -> None:
    print("| God | Bot | Games | Wins | Gain in wins | Gain in lead | Rating |")
    print("|---|---|---|---|---|---|---|")
    groups = {god: [god] for god in deals[0]}
    if set(BASE_GODS) <= set(groups):
        groups["the four"] = list(BASE_GODS)
    if set(GODS) <= set(groups):
        groups["all five"] = list(GODS)
    for name, gods in groups.items():
        for at, one in enumerate(entrants):
            won = Counter(deal[god][at].won for deal in deals for god in gods)
            cells = [name, str(one), str(won.total()), rate(won[True], won.total())]
            cells += gains(deals, gods, at) if at else ["", ""]
            cells.append(rating(won[True], won.total()) if name == "the four" else "")
            print("|", " | ".join(cells), "|")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("entrants", nargs="+", type=entrant, metavar=ENTRANT)
    parser.add_argument("--others", type=entrant, default="normal", help="the rest of the table")
    parser.add_argument("--gods", nargs="+", choices=GODS, default=GODS)
    parser.add_argument("--unseen", action="store_true", help="a quarter of the cards are new")
    given = parser.parse_args()
    deals = for_each_seed(
        given, partial(play_deal, given.entrants, given.others, given.gods, given.unseen)
    )
    print(f"Among {given.others}, from seed {given.first_seed}\n")
    report(deals, given.entrants)


if __name__ == "__main__":
    main()
