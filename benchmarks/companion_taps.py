"""Enter whole games into the companion on a phone's screen, and count the table's taps.

Run from the repository's root: python -m benchmarks.companion_taps [--games N] [--first-seed S]
"""

import argparse
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.conftest import find_chromium
from tests.browser.real_table import FOUR_PEOPLE, People, begin
from tests.browser.visitor import PHONE, Visitor
from tests.servers import Server


def measure(browser: Browser, server: Server, with_bot: bool, seeds: range) -> None:
    taps: Counter[str] = Counter()
    rounds = swipes = 0
    for seed in seeds:
        bot = list(FOUR_PEOPLE)[seed % len(FOUR_PEOPLE)]
        seats = FOUR_PEOPLE | ({bot: "normal"} if with_bot else {})
        with browser.new_context(reduced_motion="reduce", **PHONE) as context:
            phone = Visitor(context.new_page(), by_touch=True)
            phone.page.goto(begin(server, seats, seed))
            people = People(phone, server.tables.store, seed, sets_board=not with_bot)
            played = people.play()
        assert not phone.errors, phone.errors
        del people.taps["tokens"]  # set-up belongs to no round
        print(f"  seed {seed}: {people.taps.total()} taps in {played} rounds", flush=True)
        taps, rounds, swipes = taps + people.taps, rounds + played, swipes + people.swipes
    print("Three people and a bot" if with_bot else "Four people who set the board once")
    print(f"  {taps.total() / rounds:.1f} taps and {swipes / rounds:.1f} swipes in a mean round")
    print("  " + ", ".join(f"{kind} {count / rounds:.1f}" for kind, count in taps.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="of each sort")
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.games)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(Path(folder)).start()) as server,
        sync_playwright() as playwright,
    ):
        arguments = ["--disable-gpu", "--blink-settings=imagesEnabled=false"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=arguments)
        for with_bot in (False, True):
            measure(browser, server, with_bot, seeds)


if __name__ == "__main__":
    main()
