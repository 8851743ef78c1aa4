"""What a move, an undo, a pause and a time-out do to the clock.

Each returns the table as it would leave it. `Table.deadline` follows from that.
"""

import time
from dataclasses import replace

from citow.server.errors import Conflict, Forbidden
from citow.server.model import Entry, Reader, Table

# The level that plays for somebody who has resigned or run out of time.
STAND_IN = "normal"
# For each seat of a season's game, where pausing without end would put off a loss.
MOST_PAUSES = 3


def with_full_time(table: Table) -> Table:
    return replace(table, seconds_left=table.clock.seconds_a_move) if table.clock else table


def after_move(table: Table, god: str | None, bot: str | None, is_late: bool) -> Table:
    if god and table.clock:
        table = table.with_seat(god, time_outs=table.seats[god].time_outs + is_late if bot else 0)
    return with_full_time(table)


def require_in_time(asked: Entry) -> None:
    """Of an undo that would bring this entry's decision back."""
    if asked.deadline is not None and asked.deadline <= time.time():
        raise Conflict("undo-after-deadline")


def after_undo(table: Table, asked: Entry) -> Table:
    """The decision comes back with the deadline that it had, so an undo wins no time."""
    if asked.deadline is None:
        return with_full_time(table)
    return replace(table, seconds_left=table.holiday.charged(table.updated_at, asked.deadline))


def loses_seat(table: Table, god: str) -> bool:
    """Whether its next time-out leaves the seat with a bot.

    The last person keeps theirs, or the bots would end the game before anyone could come back.
    """
    limit = table.clock.time_outs if table.clock else None
    people = sum(seat.bot is None for seat in table.seats.values())
    return people > 1 and limit is not None and table.seats[god].time_outs + 1 >= limit


def left_to_bot(table: Table) -> Table:
    """With new time, in case its player is back before the bot has moved."""
    assert table.to_move
    time_outs = table.seats[table.to_move].time_outs + 1
    return with_full_time(table.advanced()).with_seat(
        table.to_move, bot=STAND_IN, time_outs=time_outs
    )


def set_paused(reader: Reader, is_paused: bool) -> Table:
    table = reader.table
    if not (reader.god or reader.is_host):
        raise Forbidden("no-seat")
    if reader.god and table.seats[reader.god].resigned and not reader.is_host:
        raise Forbidden("resigned")
    if table.result:
        raise Conflict("over")
    if table.clock is None:
        raise Conflict("no-clock")
    if table.paused == is_paused:
        return table
    if is_paused and table.season and reader.god:
        if (pauses := table.seats[reader.god].pauses) >= MOST_PAUSES:
            raise Conflict("no-pauses-left", limit=MOST_PAUSES)
        table = table.with_seat(reader.god, pauses=pauses + 1)
    return replace(table.advanced(), paused=is_paused)
