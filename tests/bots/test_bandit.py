from random import Random

import pytest

from citow.bots.bandit import Bandit, Candidate
from citow.engine.moves import choose_region


def candidates(*worths):
    return [Candidate(choose_region(at), worth, 0.2) for at, worth in enumerate(worths)]


def test_a_move_far_ahead_needs_no_playout():
    assert Bandit(candidates(1.0, 0.0, -1.0), 0.3).next_batch() == []


def test_a_worlds_luck_changes_no_worth():
    first, second = candidates(0.1, 0.0)
    Bandit([first, second], 0.3).record({first: 5.1, second: 5.0})
    assert [first.worth, second.worth] == pytest.approx([0.1, 0.0])


def test_a_lone_result_teaches_nothing():
    first, second = candidates(0.1, 0.0)
    Bandit([first, second], 0.3).record({second: 5.0})
    assert (second.worth, second.variance) == pytest.approx((0.0, 0.04))


def test_more_batches_find_the_best_move_more_often():
    def finds_it(batches, random):
        field = candidates(*[0.0] * 8)
        truth = {one: random.gauss(0, 0.2) for one in field}
        bandit = Bandit(field, 0.3)
        for _ in range(batches):
            luck, batch = random.gauss(0, 2), bandit.next_batch()
            bandit.record({one: random.gauss(truth[one] + luck, 0.3) for one in batch})
        return bandit.leader() is max(field, key=truth.get)

    few, many = (sum(finds_it(batches, Random(seed)) for seed in range(100)) for batches in (2, 20))
    assert many > few + 20


def test_a_handicap_outlasts_any_number_of_playouts():
    plain, odd = candidates(0.0, 0.0)
    bandit = Bandit([plain, odd], 0.05)
    odd.penalise(0.3)
    for _ in range(20):
        bandit.record({plain: 1.0, odd: 1.2})
    assert odd.worth - plain.worth == pytest.approx(-0.1, abs=0.01)


def test_a_settled_contest_goes_on_when_it_is_reopened():
    field = candidates(1.0, 0.0)
    bandit = Bandit(field, 0.3)
    assert bandit.next_batch() == []
    bandit.reopen(1.0, 0.5)
    assert bandit.next_batch() == field
