from random import Random

import pytest

from citow.analysis.statistics import Sample, games_needed, rate_interval


def sample(values):
    made = Sample()
    for value in values:
        made.add(value)
    return made


def test_a_rate_has_wilsons_interval():
    assert rate_interval(50, 100) == pytest.approx((0.4038, 0.5962))
    assert rate_interval(0, 10) == pytest.approx((0, 0.2775))


def test_a_mean_has_students_interval_from_five_games_on():
    assert sample(range(1, 11)).mean_interval() == pytest.approx((3.334, 7.666), abs=0.002)
    assert sample(range(1, 6)).mean_interval() == pytest.approx((1.037, 4.963), abs=0.01)
    assert sample(range(4)).mean_interval() is None


def test_pairs_that_never_differ_still_leave_doubt():
    assert sample([0] * 98).paired_rate_interval() == (-0.0277, 0.0277)


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.1), (0.03, 0.01)])
def test_the_paired_interval_holds_the_truth_about_19_times_in_20(gain, loss):
    random, weights = Random(1), (gain, loss, 1 - gain - loss)
    studies = [sample(random.choices((1, -1, 0), weights, k=200)) for _ in range(1000)]
    intervals = [study.paired_rate_interval() for study in studies]
    assert 930 <= sum(low <= gain - loss <= high for low, high in intervals) <= 990


@pytest.mark.parametrize(("gain", "loss"), [(0.3, 0.1), (0.15, 0.05), (0.1, 0)])
def test_the_games_needed_show_a_difference_about_four_times_in_five(gain, loss):
    random, weights = Random(1), (gain, loss, 1 - gain - loss)
    games = games_needed(gain - loss, gain + loss)
    studies = [sample(random.choices((1, -1, 0), weights, k=games)) for _ in range(500)]
    assert 0.75 <= sum(study.paired_rate_interval()[0] > 0 for study in studies) / 500 <= 0.88
