import pytest

from tests.server.sitting import Sitting, refused

SEATS = {"khorne": "human", "nurgle": "open", "tzeentch": "random"}


@pytest.fixture
def sitting(tables):
    return Sitting(tables, SEATS)


def acts(sitting):
    return [(entry.kind, entry.god) for entry in sitting.history()[1:]]


def test_the_host_gets_no_token_for_an_open_seat(sitting):
    assert set(sitting.tokens) == {"khorne", "host", "invitation"}
    assert [seat.is_open for seat in sitting.table.seats.values()] == [False, True, False]


def test_neither_the_hosts_token_nor_the_invitation_shows_a_hand(tables, sitting):
    assert [tables.view(sitting.reader(who)).hand for who in ("host", "invitation")] == [(), ()]


def test_a_friend_takes_an_open_seat_with_the_invitation(tables, sitting):
    token = tables.claim(sitting.reader("invitation"), "nurgle", "Bea")
    assert tables.reader(sitting.id, token).god == "nurgle"
    assert sitting.table.seats["nurgle"].name == "Bea"
    assert acts(sitting) == [("joined", "nurgle")]


def test_of_two_friends_who_reach_for_one_seat_the_second_is_told(tables, sitting):
    guest = sitting.reader("invitation")
    tables.claim(guest, "nurgle", "First")
    with refused("seat-taken"):
        tables.claim(guest, "nurgle", "Second")


def test_a_move_made_meanwhile_does_not_keep_a_friend_from_a_seat(tables, sitting):
    guest = sitting.reader("invitation")
    sitting.play("summon")
    board = sitting.view()
    tables.claim(guest, "nurgle", "Bea")
    assert (sitting.table.version, sitting.view()) == (3, board)


@pytest.mark.parametrize(
    ("who", "god", "reason"),
    [
        (None, "nurgle", "not-invited"),
        ("khorne", "nurgle", "not-invited"),
        ("invitation", "khorne", "seat-taken"),
        ("invitation", "tzeentch", "bots-seat"),
        ("invitation", "slaanesh", "no-such-seat"),
    ],
)
def test_only_an_open_seat_can_be_taken_and_only_by_invitation(tables, sitting, who, god, reason):
    with refused(reason):
        tables.claim(sitting.reader(who), god, "Bea")


def test_a_reissued_link_replaces_the_old_one(tables, sitting):
    token = tables.reissue(sitting.reader("host"), "khorne")
    assert tables.reader(sitting.id, token).god == "khorne"
    with refused("bad-token"):
        sitting.reader("khorne")
    assert acts(sitting) == [("reissued", "khorne")]


def test_the_host_cannot_get_a_link_to_a_bots_hand(tables, sitting):
    with refused("bots-seat"):
        tables.reissue(sitting.reader("host"), "tzeentch")
    with refused("bots-seat"):
        tables.hand_over(sitting.reader("host"), "tzeentch", "human")


@pytest.mark.parametrize("who", [None, "khorne", "invitation"])
def test_only_the_host_changes_a_seat(tables, sitting, who):
    with refused("not-host"):
        tables.reissue(sitting.reader(who), "khorne")
    with refused("not-host"):
        tables.hand_over(sitting.reader(who), "khorne", "random")


def test_a_seat_goes_to_a_bot_and_back(tables, sitting):
    tables.hand_over(sitting.reader("host"), "khorne", "normal")
    assert sitting.table.bot_to_move == "normal"
    with refused("handed-to-bot"):
        tables.play(sitting.reader("khorne"), 2, "pass")
    tables.hand_over(sitting.reader("host"), "khorne", "human")
    tables.play(sitting.reader("khorne"), 3, "pass")
    assert acts(sitting) == [("to-bot", "khorne"), ("to-human", "khorne"), ("move", "khorne")]


def test_a_bot_that_was_still_thinking_does_not_move_in_a_seat_taken_back(tables, sitting):
    tables.hand_over(sitting.reader("host"), "khorne", "normal")
    thought_about = sitting.table
    tables.hand_over(sitting.reader("host"), "khorne", "human")
    with refused("stale"):
        tables.play_for(thought_about, "pass")
