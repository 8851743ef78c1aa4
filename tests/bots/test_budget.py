import time

from citow.bots.base import Budget


def test_an_iteration_budget_allows_just_so_many():
    budget = Budget(None, 3)
    assert [budget.begin_iteration() for _ in range(5)] == [True, True, True, False, False]


def test_a_time_budget_is_spent_by_work_and_not_by_waiting():
    budget = Budget(20, 10**9)
    time.sleep(0.04)
    assert budget.begin_iteration()
    until = time.thread_time() + 0.02
    while time.thread_time() < until:
        pass
    assert not budget.begin_iteration()
