"""Play random games with randomly composed cards, looking for loops, dead ends and leaks.

Run from the repository's root: python -m benchmarks.composed_games [--games N] [--first-seed S]
"""

import argparse
import sys
import time
import traceback
from collections import Counter

from tests.formats.content.random_content import play_through, random_content

# Making and checking a set of decks takes longer than a game with it.
GAMES_A_SET = 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()

    endings: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for played, seed in enumerate(range(given.first_seed, given.first_seed + given.games)):
        if not played or seed % GAMES_A_SET == 0:
            content = random_content(seed // GAMES_A_SET)
        try:
            endings[play_through(content, seed, worded=seed % GAMES_A_SET < 2).result.reason] += 1
        except Exception as error:
            faults[type(error).__name__] += 1
            print(f"Seed {seed}:\n{traceback.format_exc()}", file=sys.stderr)
    print(f"games: {given.games}")
    print(f"CPU seconds: {time.process_time():.0f}")
    print(f"endings: {dict(endings.most_common())}")
    print(f"faults: {dict(faults)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
