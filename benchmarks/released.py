"""Today's bot in one seat, among three `hard` bots of an earlier release.

The release is installed apart, and holds the game. At each of the seat's decisions it hands over
the saved game. The seeds take the four base gods in turn. Run from the repository's root:

    python -m benchmarks.released hard:100 --python OLD/bin/python --keep build/strength
"""

from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen
from time import thread_time

from benchmarks.matches import (
    ENTRANT,
    Entrant,
    entrant,
    for_each_seed,
    kept_result,
    parser_for,
    rate,
)
from citow.content.ids import BASE_GODS
from citow.engine.view import View
from citow.game import Game, state_of

# In the words of the release at commit b078702.
RELEASE = """
import sys, time
from citow.bots import make_bot
from citow.game import Game, view_of

seat, seed, ms, *gods = sys.argv[1:]
game, times = Game.new(gods, int(seed)), []
bots = {god: make_bot("hard", at, think_ms=int(ms)) for at, god in enumerate(gods)}
while god := game.to_move:
    if god == seat:
        game.play(input(game.to_json() + "\\n"))
    else:
        began = time.thread_time()
        game.play(bots[god].choose(view_of(game, god)))
        times.append(time.thread_time() - began)
print(int(seat in game.result.winners), sum(times) / len(times))
"""


def play(new: Entrant, python: str, think_ms: int, seed: int) -> tuple[str, int, float, float]:
    """The god, whether it won, and the mean seconds of a move for it and for its rivals."""
    god, bot, times = BASE_GODS[seed % len(BASE_GODS)], new.bot(seed), []
    command = [python, "-I", "-X", "utf8", "-c", RELEASE, god, str(seed), str(think_ms), *BASE_GODS]
    with Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8", bufsize=1) as release:
        while (line := release.stdout.readline()).startswith("{"):
            view = View.of(state_of(Game.from_json(line)), god)
            began = thread_time()
            print(bot.choose(view), file=release.stdin)
            times.append(thread_time() - began)
    won, rivals_time = line.split()
    return god, int(won), sum(times) / len(times), float(rivals_time)


def play_seed(new: Entrant, python: str, think_ms: int, seed: int, kept: Path) -> list:
    return kept_result(kept, partial(play, new, python, think_ms, seed))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("entrant", type=entrant, metavar=ENTRANT)
    parser.add_argument("--python", required=True, help="the interpreter that has the release")
    parser.add_argument("--think-ms", type=int, default=100, help="for the release's bots")
    given = parser.parse_args()
    games = for_each_seed(given, partial(play_seed, given.entrant, given.python, given.think_ms))
    for name, gods in [*[(god, [god]) for god in BASE_GODS], ("the four", BASE_GODS)]:
        if wins := [won for god, won, _, _ in games if god in gods]:
            print(f"{name}: {rate(sum(wins), len(wins))} of {len(wins)} games")
    own, rivals = (1000 * sum(game[at] for game in games) / len(games) for at in (2, 3))
    print(f"CPU time a move: {own:.0f} ms, and {rivals:.0f} ms for the release")


if __name__ == "__main__":
    main()
