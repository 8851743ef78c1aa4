"""Following a game on a real table. It has one key, the host's, with which any phone enters."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from citow.engine import run
from citow.engine.constants import TABLE
from citow.engine.save import save
from citow.engine.shortcuts import SKIP_SUMMONING
from citow.engine.state import State
from citow.formats.moves import legal_move
from citow.formats.positions.corrections import correct
from citow.server.errors import Conflict, Forbidden
from citow.server.model import HOST, Entry, NewTable, Player, Reader, Table
from citow.server.tables.instructions import CORRECT, BotsPart, latest_bot_moves, standing
from citow.server.tables.seating import HUMAN, bot_level
from citow.server.tables.service import Tables
from citow.server.tables.starting import synced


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
    """Ends the wait for a bot's move to be carried out."""
    table = _entering(reader, version)
    if not instruction(table, _standing(tables, table)):
        raise Conflict("no-instruction")
    game = tables.versions.game(table)
    after = synced(table.advanced(), game)
    with tables.store.changing(table.id) as change:
        change.advance(after, Entry.of(after, "carried-out"), save(game))
    tables.announce(table, after)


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
    first = entry or open_to_it[-1]
    game = tables.versions.game(table, first - 1)  # with the same cards to come
    [before] = tables.versions.entries(table, first - 1, first - 1)
    after = replace(synced(table.advanced(), game), to_move=before.to_move)
    tables.store_undo(table, after, game, first, None)


def move_taken_back(tables: Tables, table: Table) -> str | None:
    """What the bot that is to move chose in this very position, before an undo."""
    here = table.to_move, table.round
    before = pairwise(tables.versions.entries(table, 1, table.version))
    undone = [e for at, e in before if e.undone and e.bot and (at.to_move, at.round) == here]
    state = tables.store.state(table.id, table.version)
    same = (e.move for e in undone if tables.store.state(table.id, e.version - 1) == state)
    return next(same, None)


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
