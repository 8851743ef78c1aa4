"""Play random games at every possible table, looking for faults and for cards that never act.

Run from the repository's root: python -m benchmarks.random_games [--games N] [--first-seed S]
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator

from citow import Game
from citow.content import builtin
from citow.engine.events import Event
from citow.game import state_of
from tests.engine.whole_games import (
    TABLES,
    DeadEndError,
    EndlessGameError,
    check_conservation,
    decisions,
    new_game,
)
from tests.games import events_of

FAULTS = ("exceptions", "dead ends", "endless games", "conservation failures")


class Findings:
    def __init__(self) -> None:
        self.faults = dict.fromkeys(FAULTS, 0)
        self.endings: Counter[str] = Counter()
        self.lengths: list[int] = []
        # Games in which a card caused an event, and those in which it at least changed a price,
        # a follower's numbers or the legal moves.
        self.caused: Counter[str] = Counter()
        self.acted: Counter[str] = Counter()

    def play(self, seed: int) -> None:
        try:
            game = self._play_out(seed)
        except DeadEndError:
            return self._fault("dead ends", seed)
        except EndlessGameError:
            return self._fault("endless games", seed)
        except Exception:
            return self._fault("exceptions", seed)
        try:
            check_conservation(game)
        except AssertionError:
            self._fault("conservation failures", seed)

    def _play_out(self, seed: int) -> Game:
        game, length = new_game(seed), 0
        state = state_of(game)
        state.acted, caused = set(), set()
        for _ in decisions(game, seed):
            caused.update(causes(events_of(game)))
            length += 1
        caused.update(causes(events_of(game)))
        # The engine counts an Old World card as acting once it is revealed, which is not enough.
        acted = caused | (state.acted - set(state.rules.old_world))
        self.caused.update(caused)
        self.acted.update(acted)
        self.endings[game.result.reason] += 1
        self.lengths.append(length)
        return game

    def _fault(self, kind: str, seed: int) -> None:
        self.faults[kind] += 1
        print(f"Seed {seed}:\n{traceback.format_exc()}", file=sys.stderr)


def causes(events: Iterable[Event]) -> Iterator[str]:
    """The cards that did something. Being revealed, or clearing Events as a comet, is nothing."""
    before = None
    for event in events:
        if event.kind == "old-world":
            if before is not None and before.kind == "old-world":
                yield before.source  # it brought out this card
        elif event.source and not (event.kind == "remove-token" and event.token == "event"):
            yield event.source
        before = event


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()

    found = Findings()
    for seed in range(given.first_seed, given.first_seed + given.games):
        found.play(seed)

    cards = sorted(builtin().every_card, key=lambda card: found.acted[card])
    idle = [card for card in cards if not found.acted[card]]
    silent = [card for card in cards if found.acted[card] and not found.caused[card]]
    print(f"games: {given.games} at {min(given.games, len(TABLES))} of {len(TABLES)} tables")
    print(f"decisions: {sum(found.lengths)}, at most {max(found.lengths, default=0)} in a game")
    print(f"CPU seconds: {time.process_time():.0f}")
    print(f"endings: {dict(found.endings.most_common())}")
    for kind, count in found.faults.items():
        print(f"{kind}: {count}")
    print(f"cards that never took effect: {len(idle)} of {len(cards)}", *idle)
    print("cards that only ever changed numbers or legal moves:", *silent)
    print("rarest, in games:", *[f"{card}={found.acted[card]}" for card in cards[:5]])
    return 1 if idle or any(found.faults.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
