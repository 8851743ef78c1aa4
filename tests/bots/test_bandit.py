from random import Random

import pytest

from citow.bots.bandit import Bandit, Candidate
from citow.engine.moves import choose_region


def candidates(*worths):
    return [Candidate(choose_region(at), worth, 0.2) for at, worth in enumerate(worths)]


def test_a_move_far_behind_needs_no_more_rollouts():
    first, near, far = candidates(1.0, 0.9, -1.0)
    bandit = Bandit(0.3)
    bandit.record({far: -1.0, near: 0.9, first: 1.0})
    assert bandit.contenders() == [first, near]


def test_a_worlds_luck_changes_no_worth():
    first, second = candidates(0.1, 0.0)
    Bandit(0.3).record({first: 5.1, second: 5.0})
    assert [first.worth, second.worth] == pytest.approx([0.1, 0.0])


def test_a_lone_result_teaches_nothing():
    [only] = candidates(0.0)
    Bandit(0.3).record({only: 5.0})
    assert (only.worth, only.variance) == pytest.approx((0.0, 0.04))


def test_more_batches_find_the_best_move_more_often():
    def finds_it(batches, random):
        field = candidates(*[0.0] * 8)
        truth = {one: random.gauss(0, 0.2) for one in field}
        bandit, batch = Bandit(0.3), field
        for _ in range(batches):
            luck = random.gauss(0, 2)
            bandit.record({one: random.gauss(truth[one] + luck, 0.3) for one in batch})
            batch = bandit.contenders()
        return bandit.ranking()[0] is max(field, key=truth.get)

    few, many = (sum(finds_it(batches, Random(seed)) for seed in range(100)) for batches in (2, 20))
    assert many > few + 20
