import time

from citow.bots.base import Budget


def test_an_iteration_budget_allows_just_so_many():
    budget = Budget(None, 7)
    assert [budget.take(3) for _ in range(4)] == [3, 3, 1, 0]


def test_a_time_budget_is_spent_by_work_and_not_by_waiting():
    budget = Budget(20, 10**9)
    time.sleep(0.04)
    assert budget.take(1)
    until = time.thread_time() + 0.02
    while time.thread_time() < until:
        pass
    assert not budget.take(1)
