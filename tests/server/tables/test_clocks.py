import time

import pytest

from citow.server.clock import DAY, Clock, Holiday
from citow.server.jobs.timekeeper import Timekeeper
from citow.server.model import Reader
from citow.server.tables.archive import export_game, import_game
from tests.server.sitting import Sitting, refused
from tests.servers import HUMANS


class Process:
    """A server process's timekeeper, whose bot makes the first legal move at once."""

    def __init__(self, tables, now):
        self.now, self.warned = now, []
        tables.warners.append(self.warned.append)
        self.keeper = Timekeeper(tables, lambda table: late_move(tables, table))
        self.keeper.tick()

    def run(self, seconds):
        for _ in range(seconds // 5):
            self.now.skip(5)
            self.keeper.tick()


def late_move(tables, table):
    tables.time_out(table, lambda: "pass")


@pytest.fixture
def sitting(tables, now):
    return Sitting(tables, clock=Clock(60))


def left(sitting):
    return pytest.approx(sitting.table.deadline - time.time())


def test_a_player_is_warned_once_and_then_a_bot_makes_that_one_move(sitting, tables, now):
    process = Process(tables, now)
    process.run(40)
    assert not process.warned
    process.run(15)
    assert [table.to_move for table in process.warned] == ["khorne"]
    assert sitting.table.version == 1
    process.run(5)
    [_, late] = sitting.history()
    assert (late.god, late.bot, late.timed_out) == ("khorne", "normal", True)
    assert (sitting.table.to_move, left(sitting)) == ("nurgle", 60)
    assert sitting.table.seats["khorne"].bot is None


def test_a_time_out_lands_once_and_renaming_does_not_hold_it_off(sitting, tables, now):
    now.skip(60)
    overdue = sitting.table
    tables.seats.rename(sitting.reader("khorne"), "khorne", "Anna")
    late_move(tables, overdue)
    now.skip(60)
    with refused("stale"):
        late_move(tables, overdue)
    assert [entry.kind for entry in sitting.history()] == ["start", "renamed", "move"]


@pytest.mark.parametrize(("limit", "bot"), [(None, None), (2, "normal")])
def test_time_outs_in_a_row_leave_the_seat_with_a_bot_only_if_the_clock_says_so(
    tables, now, limit, bot
):
    sitting = Sitting(tables, clock=Clock(60, limit))

    def go_round(is_late):
        if is_late:
            now.skip(60)
            move = next(m for m in sitting.view("khorne")["moves"] if "cultist" in m)
            tables.time_out(sitting.table, lambda: move)
        while sitting.table.to_move != "khorne" or not is_late:
            sitting.play("summon cultist")
            is_late = True

    for is_late in (True, False, True):
        go_round(is_late)
        assert sitting.table.seats["khorne"].bot is None
    go_round(True)
    assert sitting.table.seats["khorne"].bot == bot
    if bot:
        assert sitting.table.deadline is None
        tables.seats.hand_over(sitting.reader("khorne"), "khorne", "human")
        assert left(sitting) == 60
        go_round(True)
        assert sitting.table.seats["khorne"].bot is None


def test_the_time_that_no_server_ran_is_given_back_without_a_new_version(sitting, tables, now):
    Process(tables, now).run(20)
    now.skip(3)
    restarted = Process(tables, now)
    assert left(sitting) == 40
    now.skip(5000)  # the machine sleeps
    restarted.keeper.tick()
    assert (sitting.table.version, left(sitting)) == (1, 40)
    restarted.run(40)
    assert sitting.history()[-1].timed_out


def test_two_processes_warn_once_and_give_an_outage_back_once(sitting, tables, now):
    first, second = Process(tables, now), Process(tables, now)
    now.skip(1000)
    for _ in range(11):
        first.keeper.tick()
        second.keeper.tick()
        now.skip(5)
    assert (len(first.warned), left(sitting)) == (1, 5)


def test_a_pause_keeps_what_was_left_and_talk_wins_no_time(sitting, tables, now):
    now.skip(10)
    tables.seats.rename(sitting.reader("khorne"), "khorne", "Anna")
    tables.say(sitting.reader("khorne"), "hello")
    tables.seats.set_paused(sitting.reader("nurgle"), True)
    assert sitting.table.deadline is None
    now.skip(1000)
    tables.seats.set_paused(sitting.reader("host"), False)
    assert left(sitting) == 50
    with refused("no-clock"):
        tables.seats.set_paused(Sitting(tables).reader("khorne"), True)


def test_the_time_used_leaves_out_pauses_and_outages(sitting, tables, now):
    Process(tables, now).run(10)
    tables.seats.set_paused(sitting.reader("host"), True)
    now.skip(1000)
    tables.seats.set_paused(sitting.reader("host"), False)
    now.skip(1000)
    Process(tables, now).run(5)
    assert sitting.table.seconds_used("khorne") == pytest.approx(15)
    assert sitting.play().seats["khorne"].seconds == pytest.approx(15)


def test_the_clock_waits_until_every_seat_is_taken(tables, now):
    sitting = Sitting(tables, HUMANS | {"tzeentch": "open"}, clock=Clock(60))
    now.skip(1000)
    assert sitting.table.deadline is None
    tables.seats.claim(sitting.reader("invitation"), "tzeentch", "Anna")
    assert left(sitting) == 60


def test_whoever_takes_a_freed_seat_has_the_whole_time(sitting, tables, now):
    now.skip(59)
    tables.seats.free(sitting.reader("khorne"), "khorne")
    tables.seats.claim(sitting.reader("invitation"), "khorne", "Anna")
    assert left(sitting) == 60


def test_the_end_of_a_live_game_is_not_taken_for_an_outage(sitting, tables, now):
    daily = Sitting(tables, clock=Clock(DAY))
    deadline, process = daily.table.deadline, Process(tables, now)
    process.run(10)
    tables.seats.set_paused(sitting.reader("host"), True)
    process.run(100)
    assert daily.table.deadline == deadline


def test_a_host_who_has_resigned_can_still_pause(sitting, tables):
    tables.seats.resign(sitting.reader("nurgle"))
    with refused("resigned"):
        tables.seats.set_paused(sitting.reader("nurgle"), True)
    tables.seats.set_paused(Reader(sitting.table, "nurgle", is_host=True), True)
    assert sitting.table.paused


def test_an_undo_brings_back_the_old_deadline_and_is_refused_after_it(sitting, now):
    now.skip(30)
    sitting.play("summon")
    now.skip(10)
    sitting.undo("khorne")
    assert left(sitting) == 20
    sitting.play("summon")
    now.skip(20)
    assert sitting.tables.undo_offer(sitting.reader("khorne")) is None
    with refused("undo-after-deadline"):
        sitting.undo("khorne")


def test_a_rematch_and_an_export_keep_the_clock_and_only_the_export_a_resignation(tables, now):
    sitting = Sitting(tables, clock=Clock(60, 3))
    now.skip(60)
    late_move(tables, sitting.table)
    tables.seats.set_paused(sitting.reader("host"), True)
    tables.seats.resign(sitting.reader("khorne"))
    for who in ("khorne", "host"):
        with refused("resigned"):
            tables.seats.hand_over(sitting.reader(who), "khorne", "human")
    with refused("resigned"):
        tables.seats.free(sitting.reader("host"), "khorne")
    sitting.finish()

    imported = import_game(export_game(tables.store.packed(sitting.table)).encode())
    assert (imported.table.clock, imported.table.deadline) == (Clock(60, 3), None)
    assert imported.table.seats["khorne"].resigned
    assert [entry.version for entry, _ in imported.history() if entry.timed_out] == [2]

    again = tables.reader(tables.rematch(sitting.reader("khorne"))).table
    assert (again.clock, again.deadline) == (
        Clock(60, 3),
        pytest.approx(time.time() + 60, abs=0.01),
    )
    assert not (again.seats["khorne"].resigned or again.seats["khorne"].bot)


@pytest.mark.parametrize(("since", "ends"), [(0, 1), (1.5, 5.5), (3, 6), (7, 8)])
def test_a_holiday_is_left_out_of_a_day(since, ends):
    holiday = Holiday(2 * DAY, 5 * DAY)
    assert holiday.after(since * DAY, DAY) == ends * DAY
    assert holiday.charged(since * DAY, ends * DAY) == DAY


def test_the_last_person_keeps_their_seat_so_that_the_game_waits_for_a_return(tables, now):
    sitting = Sitting(tables, clock=Clock(60, 1))
    for _ in HUMANS:
        now.skip(60)
        late_move(tables, sitting.table)
        if sitting.table.bot_to_move:
            sitting.play("summon cultist")
    assert [seat.bot for seat in sitting.table.seats.values()] == ["normal", "normal", None]
    assert [entry.god for entry in sitting.history() if entry.timed_out] == ["tzeentch"]
