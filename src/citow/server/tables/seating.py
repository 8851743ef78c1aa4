"""Who sits where, and who may change it. Each act returns the table as it would leave it."""

from collections.abc import Mapping
from dataclasses import replace

from citow.bots import LEVELS
from citow.content.ids import GODS
from citow.server.errors import Conflict, Forbidden, Invalid, NotFound
from citow.server.model import HOST, Reader, Seat, Table, hashed, new_token
from citow.server.tables.clocks import STAND_IN, with_full_time

HUMAN = "human"
OPEN = "open"


def seat_players(
    players: Mapping[str, str], names: Mapping[str, str]
) -> tuple[dict[str, Seat], dict[str, str]]:
    """The seats of a new table, and the tokens of those that its host holds."""
    seats, tokens = {}, {}
    for god in sorted(players, key=GODS.index):
        if players[god] == HUMAN:
            tokens[god] = new_token()
            seats[god] = Seat(human=True, name=names.get(god, ""), token_hash=hashed(tokens[god]))
        elif players[god] == OPEN:
            seats[god] = Seat(human=True)
        else:
            seats[god] = Seat(human=False, bot=bot_level(players[god], HUMAN, OPEN))
    return seats, tokens


def for_rematch(seat: Seat) -> Seat:
    """A stand-in plays for one game only."""
    bot = None if seat.has_stand_in or seat.resigned else seat.bot
    return replace(seat, seconds=0.0, bot=bot, resigned=False, time_outs=0)


def identify(table: Table, token: str) -> Reader | None:
    """The holder of one of the table's own tokens."""
    proof = hashed(token)
    for god, seat in table.seats.items():
        if proof == seat.token_hash:
            return Reader(table, god)
    if proof == table.host_hash:
        return Reader(table, is_host=True)
    if proof == table.invitation_hash:
        return Reader(table, is_invited=True)
    return None


def roles_opened(table: Table, player_id: str) -> list[str]:
    """What a player's devices may act as. At a real table, all who sit at it make its entries."""
    roles = table.roles_of(player_id)
    return [HOST] if roles and table.at_table else roles


def identify_player(table: Table, player_id: str, role: str = "") -> Reader:
    """In one role, or else as all that the player is. Of several seats, the one to move counts."""
    roles = roles_opened(table, player_id)
    if role and role not in roles:
        raise Forbidden("bad-token")
    roles = [role] if role else roles
    gods = [one for one in roles if one != HOST]
    god = table.to_move if table.to_move in gods else next(iter(gods), None)
    return Reader(table, god, is_host=HOST in roles, player=player_id)


def seated_god(reader: Reader) -> str:
    if reader.god is None:
        raise Forbidden("no-seat")
    return reader.god


def claim(reader: Reader, god: str, name: str, token: str) -> Table:
    if not (reader.is_invited or reader.is_host):
        raise Forbidden("not-invited")
    if not _human_seat(reader.table, god).is_open:
        raise Conflict("seat-taken")
    return reader.table.advanced().with_seat(god, name=name, token_hash=hashed(token))


def reissue(reader: Reader, god: str, token: str) -> Table:
    require_host(reader)
    _require_taken(reader.table, god)
    return reader.table.advanced().with_seat(god, token_hash=hashed(token), player=None)


def rename(reader: Reader, god: str, name: str) -> Table:
    require_host(reader, or_player_of=god)
    _require_taken(reader.table, god)
    require_running(reader.table)
    return reader.table.advanced().with_seat(god, name=name)


def free(reader: Reader, god: str) -> Table:
    require_host(reader, or_player_of=god)
    require_no_club(reader.table)
    _require_taken(reader.table, god)
    require_running(reader.table)
    _require_in_play(reader.table, god)
    after = with_full_time(reader.table.advanced())  # for when the clock runs again
    freed = Seat(human=True, seconds=after.seats[god].seconds)
    return replace(after, seats={**after.seats, god: freed})


def hand_over(reader: Reader, god: str, player: str) -> Table:
    require_host(reader, or_player_of=god if player == HUMAN else None)
    bot = None if player == HUMAN else bot_level(player, HUMAN)
    if _human_seat(reader.table, god).bot == bot:
        raise Conflict("same-player")
    require_running(reader.table)
    _require_in_play(reader.table, god)
    return reader.table.advanced().with_seat(god, bot=bot, time_outs=0)


def resign(reader: Reader) -> Table:
    table, god = reader.table, seated_god(reader)
    require_running(table)
    if table.seats[god].resigned:
        return table
    return table.advanced().with_seat(god, resigned=True, bot=STAND_IN)


def at_later_version(reader: Reader, table: Table) -> Reader:
    """The same reader, unless their seat's token has stopped working meanwhile."""
    god = reader.god
    if reader.player and god and table.seats[god].player != reader.player:
        raise Forbidden("bad-token")
    if god and table.seats[god].token_hash != reader.table.seats[god].token_hash:
        raise Forbidden("bad-token")
    return replace(reader, table=table)


def require_host(reader: Reader, or_player_of: str | None = None) -> None:
    if not (reader.is_host or (reader.god and reader.god == or_player_of)):
        raise Forbidden("not-host")


def _require_taken(table: Table, god: str) -> None:
    if _human_seat(table, god).token_hash is None:
        raise Conflict("seat-free")


def _require_in_play(table: Table, god: str) -> None:
    if table.seats[god].resigned:
        raise Conflict("resigned")


def on_screen(table: Table) -> Table:
    """A real table's seats are fixed, since nobody else could take over a hand of real cards."""
    if table.at_table:
        raise Conflict("at-table")
    return table


def require_no_club(table: Table) -> None:
    """A club's game is not its players' to give away or to end, unless it is only practice."""
    if table.club and not table.practice:
        raise Conflict("club-game")


def require_running(table: Table) -> None:
    if table.result:
        raise Conflict("over")


def require_played_out(table: Table) -> None:
    if table.is_called_off:
        raise Conflict("called-off")
    if not table.result:
        raise Conflict("not-over")


def _human_seat(table: Table, god: str) -> Seat:
    if god not in table.seats:
        raise NotFound("no-such-seat")
    if not table.seats[god].human:
        raise Conflict("bots-seat")
    return table.seats[god]


def bot_level(player: str, *other_choices: str) -> str:
    if player not in LEVELS:
        raise Invalid("no-such-player", player=player, known=", ".join([*other_choices, *LEVELS]))
    return player
