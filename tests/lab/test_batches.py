from itertools import islice

from citow.analysis.simulation import Plan, play_game
from citow.lab.running import BATCHES_PER_WORKER, play_games
from tests.lab.commands import SEATS

PLAN = Plan(SEATS, seed=1)


def test_only_a_few_batches_are_under_way_however_many_games_are_asked_for():
    class Idlers:
        started = 0

        def count(self):
            return 2

        def start(self, work):
            self.started += 1
            assert self.started <= 2 * BATCHES_PER_WORKER + 2
            return work

    deals = list(islice(play_games([PLAN], 10**12, Idlers()), 3))
    assert deals == [(play_game(PLAN, number),) for number in range(3)]
