import pytest

from citow.content.ids import GODS
from citow.server.clubs.model import Score
from citow.server.clubs.spreadsheet import as_text
from citow.server.clubs.standings import by_god, by_member, forfeit, placings


def game(*vp, winners=(0,), forfeits=(), members="abcde"):
    return [
        Score(god, member, points, at in winners, "resigned" if at in forfeits else None)
        for at, (god, member, points) in enumerate(zip(GODS, members, vp, strict=False))
    ]


def points(scores):
    found = {one.score.god: one.points for one in placings(scores)}
    return [found[score.god] for score in scores]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (game(50, 30, 10), [12, 6, 0]),
        (game(50, 10, 30, 40), [12, 0, 4, 8]),
        (game(50, 40, 30, 20, 10), [12, 9, 6, 3, 0]),
        (game(10, 45, 30), [12, 6, 0]),  # a win by the dial
        (game(20, 20, 45, winners=(0, 1)), [12, 12, 0]),
        (game(50, 30, 30, 10), [12, 8, 8, 0]),
        (game(40, 30, 10, winners=()), [0, 0, 0]),
        (game(50, 30, 10, forfeits=(0,)), [0, 12, 6]),
        (game(50, 40, 30, 10, forfeits=(1, 2)), [12, 0, 0, 8]),
    ],
)
def test_points_are_as_the_page_says(scores, expected):
    assert points(scores) == expected


def test_a_seat_is_forfeited_by_resigning_or_by_leaving_most_moves_to_a_bot():
    assert forfeit(True, 40, 1) == "resigned"
    assert [forfeit(False, 40, bots) for bots in (0, 20, 21)] == [None, None, "bot-played"]


def test_a_forfeited_win_is_the_gods_but_not_the_members():
    games = [game(50, 30, 10, forfeits=(0,))]
    assert [(r.who, r.wins, r.forfeits) for r in by_member(games)] == [
        ("b", 0, 0), ("c", 0, 0), ("a", 0, 1),
    ]  # fmt: skip
    assert [(r.who, r.wins) for r in by_god(games)] == [
        ("khorne", 1),
        ("nurgle", 0),
        ("tzeentch", 0),
    ]


def test_beating_the_strong_raises_a_rating_more_than_beating_the_weak():
    earlier = [game(50, 30, 10, members=["a", None, "c"])] * 3
    later = [game(50, 30, 10, members=[one, other, None]) for one, other in ("xa", "yc")]
    rating = {row.who: row.rating for row in by_member(earlier + later)}
    assert rating["x"] > rating["y"] > 1000 > rating["c"]
    assert None not in rating


def test_no_rating_moves_when_nobody_wins():
    assert {row.rating for row in by_member([game(40, 30, 10, winners=())])} == {1000}


@pytest.mark.parametrize("name", ["=1+1", "+36", "-x", "@SUM(A1)", "007", "1/2", "TRUE", "Márc 3"])
def test_a_name_that_a_spreadsheet_would_read_as_a_value_stays_text(name):
    assert as_text(name) == f"'{name}"


def test_other_names_are_kept_and_no_formula_can_follow_either_separator():
    assert [as_text(name) for name in ("Anna 2", "Márk", "Győző")] == ["Anna 2", "Márk", "Győző"]
    assert as_text('a;=1,"@b') == "a;'=1,\"'@b"
