import random
from collections import Counter
from itertools import combinations

import pytest

from citow.server.clubs.rotation import gods_of, seat_round, table_sizes


def season(members, largest, rounds):
    names, chance, played = [f"m{n:02}" for n in range(members)], random.Random(1), []
    for _ in range(rounds):
        tables = seat_round(names, largest, played, chance)
        seated = [member for table in tables for member in table.values()]
        assert len(set(seated)) == len(seated) == sum(table_sizes(members, largest))
        played += tables
    return names, played


def spread(counts, keys):
    found = [counts[key] for key in keys]
    return max(found) - min(found)


@pytest.mark.parametrize("largest", [3, 4, 5])
def test_any_number_of_members_is_seated_at_tables_of_three_or_more(largest):
    for members in range(3, 151):
        sizes = table_sizes(members, largest)
        assert 3 <= min(sizes) <= max(sizes) <= min(largest, min(sizes) + 1)
        must_sit_out = {3: members % 3, 4: members == 5, 5: 0}[largest]
        assert members - sum(sizes) == must_sit_out


@pytest.mark.parametrize(("members", "largest"), [(4, 4), (5, 5), (12, 4)])
def test_everybody_plays_each_god_once_before_any_twice(members, largest):
    names, played = season(members, largest, rounds=largest)
    seats = Counter(seat for table in played for seat in table.items())
    assert seats == Counter((god, name) for god in gods_of(largest) for name in names)


@pytest.mark.parametrize(("members", "largest"), [(5, 4), (7, 3), (8, 3)])
def test_nobody_sits_out_twice_before_everybody_has_once(members, largest):
    names, played = season(members, largest, rounds=members)
    games = Counter(member for table in played for member in table.values())
    assert spread(games, names) == 0


def test_everybody_meets_everybody_about_equally_often():
    _, played = season(11, 4, rounds=8)
    met = Counter(pair for table in played for pair in combinations(sorted(table.values()), 2))
    assert len(met) == 55
    assert spread(met, met) <= 2
