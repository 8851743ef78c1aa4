import pytest

from citow.server.model import Subscription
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
    token = tables.seats.claim(sitting.reader("invitation"), "nurgle", "Bea")
    assert tables.reader(sitting.id, token).god == "nurgle"
    assert sitting.table.seats["nurgle"].name == "Bea"
    assert acts(sitting) == [("joined", "nurgle")]


def test_of_two_friends_who_reach_for_one_seat_the_second_is_told(tables, sitting):
    guest = sitting.reader("invitation")
    tables.seats.claim(guest, "nurgle", "First")
    with refused("seat-taken"):
        tables.seats.claim(guest, "nurgle", "Second")


def test_a_move_made_meanwhile_does_not_keep_a_friend_from_a_seat(tables, sitting):
    guest = sitting.reader("invitation")
    sitting.play("summon")
    board = sitting.view()
    tables.seats.claim(guest, "nurgle", "Bea")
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
        tables.seats.claim(sitting.reader(who), god, "Bea")


def test_a_reissued_link_replaces_the_old_one(tables, sitting):
    token = tables.seats.reissue(sitting.reader("host"), "khorne")
    assert tables.reader(sitting.id, token).god == "khorne"
    with refused("bad-token"):
        sitting.reader("khorne")
    assert acts(sitting) == [("reissued", "khorne")]


def test_the_host_cannot_get_a_link_to_a_bots_hand(tables, sitting):
    with refused("bots-seat"):
        tables.seats.reissue(sitting.reader("host"), "tzeentch")
    with refused("bots-seat"):
        tables.seats.hand_over(sitting.reader("host"), "tzeentch", "human")


@pytest.mark.parametrize("who", [None, "khorne", "invitation"])
def test_only_the_host_changes_a_seat(tables, sitting, who):
    with refused("not-host"):
        tables.seats.reissue(sitting.reader(who), "khorne")
    with refused("not-host"):
        tables.seats.hand_over(sitting.reader(who), "khorne", "random")


def test_a_seat_goes_to_a_bot_and_back(tables, sitting):
    tables.seats.hand_over(sitting.reader("host"), "khorne", "normal")
    assert sitting.table.bot_to_move == "normal"
    with refused("handed-to-bot"):
        tables.play(sitting.reader("khorne"), 2, "pass")
    tables.seats.hand_over(sitting.reader("host"), "khorne", "human")
    tables.play(sitting.reader("khorne"), 3, "pass")
    assert acts(sitting) == [("to-bot", "khorne"), ("to-human", "khorne"), ("move", "khorne")]


def test_players_take_back_their_own_seats_and_no_other(tables):
    sitting = Sitting(tables)
    tables.seats.hand_over(sitting.reader("host"), "khorne", "normal")
    with refused("not-host"):
        tables.seats.hand_over(sitting.reader("nurgle"), "khorne", "human")
    tables.seats.hand_over(sitting.reader("khorne"), "khorne", "human")
    assert sitting.table.awaits("khorne")


def test_a_rematch_gives_seats_back_to_their_players_but_waits_for_no_stranger(tables, sitting):
    for god in ("khorne", "nurgle"):
        tables.seats.hand_over(sitting.reader("host"), god, "easy")
    rematch = tables.reader(tables.rematch(sitting.finish().reader("khorne"))).table
    assert [seat.bot for seat in rematch.seats.values()] == [None, "easy", "random"]


@pytest.mark.parametrize("who", ["host", "khorne"])
def test_a_seat_is_renamed_and_freed_by_the_host_or_its_player(tables, sitting, who):
    tables.seats.rename(sitting.reader(who), "khorne", "Anna")
    assert sitting.table.seats["khorne"].name == "Anna"
    tables.subscribe(sitting.reader("khorne"), Subscription("endpoint", "key", "auth", "en"))
    tables.seats.hand_over(sitting.reader("host"), "khorne", "easy")

    tables.seats.free(sitting.reader(who), "khorne")
    with refused("bad-token"):
        sitting.reader("khorne")
    assert tables.store.subscription(sitting.id, "khorne") is None
    tables.seats.claim(sitting.reader("invitation"), "khorne", "Bea")
    assert [kind for kind, _ in acts(sitting)] == ["renamed", "to-bot", "freed", "joined"]


@pytest.mark.parametrize(
    ("who", "god", "reason"),
    [
        (None, "khorne", "not-host"),
        ("invitation", "khorne", "not-host"),
        ("khorne", "nurgle", "not-host"),
        ("host", "nurgle", "seat-free"),
        ("host", "tzeentch", "bots-seat"),
        ("host", "slaanesh", "no-such-seat"),
    ],
)
def test_nobody_else_renames_or_frees_and_no_other_seat(tables, sitting, who, god, reason):
    with refused(reason):
        tables.seats.rename(sitting.reader(who), god, "Bea")
    with refused(reason):
        tables.seats.free(sitting.reader(who), god)


def test_a_finished_game_keeps_its_players(tables, sitting):
    host = sitting.finish().reader("host")
    with refused("over"):
        tables.seats.rename(host, "khorne", "Bea")
    with refused("over"):
        tables.seats.free(host, "khorne")


def test_a_link_that_was_reissued_a_moment_ago_cannot_free_the_seat(tables, sitting):
    player = sitting.reader("khorne")
    tables.seats.reissue(sitting.reader("host"), "khorne")
    with refused("bad-token"):
        tables.seats.free(player, "khorne")


def test_a_bot_that_was_still_thinking_does_not_move_in_a_seat_taken_back(tables, sitting):
    tables.seats.hand_over(sitting.reader("host"), "khorne", "normal")
    thought_about = sitting.table
    tables.seats.hand_over(sitting.reader("host"), "khorne", "human")
    with refused("stale"):
        tables.play_for(thought_about, "pass")
