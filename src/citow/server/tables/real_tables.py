"""Following a game on a real table. It has one key, the host's, with which any phone enters."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from citow.engine import run
from citow.engine.constants import TABLE
from citow.engine.shortcuts import SKIP_SUMMONING
from citow.engine.state import State
from citow.formats.moves import legal_move
from citow.formats.positions.corrections import correct
from citow.server.errors import Conflict, Forbidden
from citow.server.model import HOST, Entry, NewTable, Player, Reader, Table
from citow.server.tables.instructions import CORRECT, BotsPart, latest_bot_moves, standing
from citow.server.tables.seating import HUMAN, bot_level
from citow.server.tables.service import Tables


def bots_among(seats: Mapping[str, str]) -> list[str]:
    """A real table has no open seats."""
    return [god for god, player in seats.items() if player != HUMAN and bot_level(player, HUMAN)]


def begin(
    tables: Tables,
    seats: Mapping[str, str],
    names: Mapping[str, str],
    game: State,
    name: str = "",
    host: Player | None = None,
) -> NewTable:
    """The seats' tokens go to nobody."""
    players = {HOST: host.id} if host else {}
    new = tables.create(seats, names=names, game=game, hints=False, name=name, players=players)
    return replace(new, tokens={})


def instruction(table: Table, entries: list[Entry]) -> BotsPart | None:
    """The one that the table waits for, given its standing entries."""
    part = BotsPart.of(latest_bot_moves(entries))
    return part if part.instruction and table.to_move == TABLE else None


def enter(tables: Tables, reader: Reader, version: int, move: str) -> None:
    """What a person did, or what chance brought."""
    table = _entering(reader, version)
    if table.result:
        raise Forbidden("over")
    # The engine must not be asked on a bot's turn: its refusal would tell of the bot's hand.
    if table.bot_to_move or instruction(table, _standing(tables, table)):
        raise Forbidden("bots-turn")
    tables.play_for(table, " ".join(move.lower().split()))


def carry_out(tables: Tables, reader: Reader, version: int) -> None:
    table = _entering(reader, version)
    if not instruction(table, _standing(tables, table)):
        raise Conflict("no-instruction")
    tables.go_on(table)


def correct_table(
    tables: Tables, reader: Reader, version: int, data: Mapping[str, Any], ends_summoning: bool
) -> None:
    """Raises a Mistake for a table that cannot be."""
    table = _changeable(_entering(reader, version))
    if ends_summoning and any(seat.bot for seat in table.seats.values()):
        raise Conflict("bots-need-turns")

    def act(game: State) -> None:
        if ends_summoning:  # first, since a correction of power can end the turn by itself
            run.answer(game, legal_move(game, SKIP_SUMMONING))
        correct(game, data, is_public=True)

    tables.enact(table, act, SKIP_SUMMONING.text if ends_summoning else CORRECT)


def take_back(tables: Tables, reader: Reader, version: int, entry: int | None = None) -> None:
    """One of people's entries, by default the last, and with it every later one."""
    table = _changeable(_entering(reader, version))
    open_to_it = [one.version for one in _standing(tables, table)[1:] if not one.bot]
    if not open_to_it or entry not in (None, *open_to_it):
        raise Conflict("nothing-to-undo")
    tables.go_back(table, entry or open_to_it[-1])


def _changeable(table: Table) -> Table:
    if table.club and table.result:
        raise Conflict("result-stands")
    return table


def _standing(tables: Tables, table: Table) -> list[Entry]:
    return standing(tables.history(Reader(table)))


def _entering(reader: Reader, version: int) -> Table:
    if not reader.table.at_table:
        raise Conflict("not-at-table")
    if not reader.is_host:
        raise Forbidden("no-key")
    if version != reader.table.version:
        raise Conflict("entered-meanwhile")
    return reader.table
