from collections import Counter

import pytest

from citow.lab import Plan, Record, Summary, interval, play_game, play_games

SEATS = {"khorne": "random", "nurgle": "random", "tzeentch": "random"}


def test_the_number_of_jobs_changes_no_result():
    plan = Plan(SEATS, seed=3)
    assert list(play_games(plan, 6, jobs=2)) == list(play_games(plan, 6))


def test_another_seed_or_number_is_another_game():
    first = play_game(Plan(SEATS, seed=1), 1)
    assert first != play_game(Plan(SEATS, seed=1), 2)
    assert play_game(Plan(SEATS, seed=2), 0) != first


def test_a_shared_win_counts_for_each_and_a_card_once_a_game():
    summary = Summary(Plan(SEATS, seed=1))
    played = Counter({"blood-frenzy": 3})
    summary.add(Record("dial", ("khorne", "nurgle"), 5, 100, played, frozenset(played)))
    summary.add(Record("old-world", (), 8, 200, played, frozenset()))
    report = summary.to_dict()
    assert report["wins"] == {"khorne": 1, "nurgle": 1, "tzeentch": 0}
    assert report["endings"] == {"dial": 1, "vp": 0, "ruin": 0, "old-world": 1}
    assert report["mean_rounds"] == 6.5
    card = report["cards"]["blood-frenzy"]
    assert (card["uses"], card["games"], card["acted"], card["wins"]) == (6, 2, 1, 1)


def test_intervals_are_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962))
    assert interval(0, 10) == pytest.approx((0, 0.2775))
