import pickle
from collections import Counter
from itertools import islice

import pytest

from citow.lab.running import BATCHES_PER_WORKER, play_games
from citow.lab.simulation import Plan, Record, play_game
from citow.lab.statistics import Study, Summary
from tests.lab.commands import SEATS

PLAN = Plan(SEATS, seed=1)


def record(ending="dial", winners=(), rounds=5, vp=10, uses=(), acted=()):
    scores = dict.fromkeys(SEATS, vp)
    return Record(ending, winners, rounds, 100, scores, scores, Counter(uses), frozenset(acted))


def test_another_seed_or_number_is_another_game():
    first = play_game(PLAN, 1)
    assert first == play_game(PLAN, 1) != play_game(PLAN, 2)
    assert play_game(Plan(SEATS, seed=2), 0) != first


def test_a_shared_win_counts_for_each_and_a_card_once_a_game():
    summary, played = Summary(PLAN), {"blood-frenzy": 3}
    summary.add(record("dial", ("khorne", "nurgle"), 5, 10, played, played))
    summary.add(record("old-world", (), 8, 15, played))
    found = summary.to_dict()
    assert found["wins"] == {"khorne": 1, "nurgle": 1, "tzeentch": 0}
    assert found["wins_by_ending"]["nurgle"] == {"dial": 1, "vp": 0, "ruin": 0, "old-world": 0}
    assert found["endings"] == {"dial": 1, "vp": 0, "ruin": 0, "old-world": 1}
    assert (found["mean_rounds"], found["mean_vp"]["khorne"]) == (6.5, 12.5)
    card = found["cards"]["blood-frenzy"]
    assert (card["uses"], card["games"], card["acted"], card["wins"]) == (6, 2, 1, 1)


def test_a_difference_is_the_second_less_the_first_and_pairing_narrows_it():
    study = Study([PLAN, PLAN])
    for number in range(100):
        first = record(winners=("khorne" if number < 50 else "nurgle",), rounds=number)
        second = record(winners=("khorne" if number < 60 else "nurgle",), rounds=number + 1)
        study.add((first, second))
    found = study.to_dict()["differences"]
    assert (found["wins"]["khorne"]["difference"], found["wins"]["nurgle"]["difference"]) == (
        0.1,
        -0.1,
    )
    assert found["wins"]["khorne"]["interval"] == (0.0343, 0.1618)  # unpaired, it would hold 0
    assert found["mean_rounds"] == {"difference": 1, "interval": (1, 1)}


def test_a_study_keeps_totals_and_no_games():
    def weight():
        kept = [vars(one) | {"_plan": 0, "_rules": 0} for one in study._summaries]
        return len(pickle.dumps([kept, vars(study) | {"plans": 0, "_summaries": 0}]))

    study, deal = Study([PLAN, PLAN]), (play_game(PLAN, 0), play_game(PLAN, 1))
    weights = []
    for _ in range(2):
        for _ in range(1000):
            study.add(deal)
        weights.append(weight())
    assert weights[1] - weights[0] < 100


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


@pytest.mark.parametrize(
    ("think_ms", "iterations", "is_timed"), [(None, None, True), (9, 9, True), (None, 9, False)]
)
def test_only_iterations_alone_take_the_clock_out_of_hard(think_ms, iterations, is_timed):
    seats = dict.fromkeys(("khorne", "nurgle", "tzeentch"), "hard")
    assert Plan(seats, 0, think_ms=think_ms, iterations=iterations).is_timed == is_timed
