"""Whether a god that is given some chance of winning wins that often.

The estimates are the review's, at every fourth decision. Every other seed has the Rat. Run from
the repository's root: python -m benchmarks.calibration strong --games 1000
"""

from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.matches import ENTRANT, Entrant, entrant, for_each_seed, parser_for
from citow.analysis.chances import win_chances
from citow.content.ids import BASE_GODS, GODS
from citow.engine.view import View
from citow.game import Game, state_of


def estimates(player: Entrant, seed: int, _: Path) -> list[tuple[float, bool]]:
    game, bot, states = Game.new(GODS if seed % 2 else BASE_GODS, seed), player.bot(seed), []
    while (god := game.to_move) is not None:
        states.append(state_of(game).copy())
        game.play(bot.choose(View.of(states[-1], god)))
    chances = win_chances(states[seed % 4 :: 4])
    return [(chance, god in game.result.winners) for row in chances for god, chance in row.items()]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("player", type=entrant, metavar=ENTRANT, help="in every seat")
    given = parser.parse_args()
    pairs = [one for game in for_each_seed(given, partial(estimates, given.player)) for one in game]
    print("| Estimate | Cases | Mean estimate | Wins |\n|---|---|---|---|")
    for tenth in range(10):
        if cases := [one for one in pairs if min(9, int(10 * one[0])) == tenth]:
            said, won = map(mean, zip(*cases, strict=True))
            print(
                f"| {10 * tenth} to {10 * tenth + 10}% | {len(cases):,} | {said:.1%} | {won:.1%} |"
            )


if __name__ == "__main__":
    main()
