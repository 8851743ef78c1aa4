"""Kill servers at random moments while clocks run and turns are queued, and check every game.

Run from the repository's root: python -m benchmarks.kills [--kills N] [--postgres URL]

With the URL of an empty PostgreSQL database a second process shares the games, and is killed too.
"""

import argparse
import random
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.server.kills import PlayUnderKills
from tests.servers import HUMANS, SOLO, Server


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres")
    given = parser.parse_args()
    with ExitStack() as running:

        def start() -> Server:
            folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
            server = Server(folder, ["--bot-workers", 1], given.postgres)
            return running.enter_context(closing(server)).start()

        server, *others = [start() for _ in range(2 if given.postgres else 1)]
        play, down = PlayUnderKills(server), 0.0
        for kill in range(given.kills):
            with play.until_killed():
                play.await_another_move(SOLO if kill % 10 == 9 else HUMANS)
                # Some lives are long enough for a clock to run out.
                time.sleep(random.uniform(0, 3 if kill % 5 == 4 else 0.2))
            if kill % 20 == 19:
                for other in others:
                    other.kill()
                time.sleep(2)
                down += 2
                for other in others:
                    other.start()
            server.start()
        for what, count in play.check().items():
            print(count, what)
        given_back = play.slow.view()["deadline"] - play.first_deadline
        print(f"{given_back:.0f} s given back to a clock; no server ran for at least {down:.0f} s")
        assert given_back >= down
        for one in (server, *others):
            assert "Traceback" not in one.log.read_text(), one.log.read_text()


if __name__ == "__main__":
    main()
