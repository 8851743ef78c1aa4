"""Mirror seeded games at a real table, and play others with random corrections.

Run from the repository's root: python -m benchmarks.real_tables [--games N] [--first-seed S]
"""

import argparse
import sys
import time
import traceback
from collections import Counter

from tests.engine.real_tables import fuzz, mirror


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="of each sort")
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()

    compared = faults = 0
    corrections: Counter[tuple[str, str]] = Counter()
    for seed in range(given.first_seed, given.first_seed + given.games):
        try:
            compared += mirror(seed)
            corrections += fuzz(seed)
        except Exception:
            faults += 1
            print(f"seed {seed}: {traceback.format_exc()}", flush=True)

    print(f"moves after which a mirror agreed: {compared}")
    for fate in ("made", "refused"):
        print(f"corrections {fate}: {sum(n for key, n in corrections.items() if key[1] == fate)}")
    kinds = sorted({kind for kind, _ in corrections})
    print(f"kinds of decision corrected at: {len(kinds)}", *kinds)
    print(f"faults: {faults}")
    print(f"CPU seconds: {time.process_time():.0f}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
