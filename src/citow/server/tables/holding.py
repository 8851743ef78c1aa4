"""Which player holds a seat, or the host's place, and so can open it on any of their devices."""

from collections.abc import Iterable, Mapping

from citow.server.model import HOST, Player, Table
from citow.server.tables.seating import HUMAN, identify, require_no_club
from citow.server.tables.service import Tables


def held_by(player: Player | None, seats: Mapping[str, str]) -> dict[str, str]:
    """The `players` of a new table whose "human" seats are all at its host's screen."""
    roles = [HOST, *(god for god, who in seats.items() if who == HUMAN)]
    return dict.fromkeys(roles, player.id) if player else {}


def join(tables: Tables, table: Table, player: Player, tokens: Iterable[str]) -> Table:
    """Gives the player each role that a token proves, unless it is another player's already."""
    working = [token for token in tokens if not tables.players.is_revoked(token)]

    def joined(table: Table) -> Table:
        for token in working:
            if (role := role_proved(table, token)) and role not in table.players:
                table = table.with_player(role, player.id)
        return table

    return tables.seats.change_keys(table, joined)


def pass_on(
    tables: Tables, table: Table, player: Player, to: str | None, role: str | None = None
) -> None:
    """Gives a role, or all, to another player or to none. Its token goes on working."""

    def passed(table: Table) -> Table:
        if to is None and not table.result and table.roles_of(player.id):
            require_no_club(table)  # nobody has its seats' tokens
        for held in table.roles_of(player.id):
            if role in (held, None):
                table = table.with_player(held, to)
        return table

    tables.seats.change_keys(table, passed)


def role_proved(table: Table, token: str) -> str | None:
    reader = identify(table, token)
    if reader is None:
        return None
    return HOST if reader.is_host else reader.god


def has_company(table: Table, god: str) -> bool:
    """Whether somebody at another screen plays too, and so may be kept waiting by this seat."""
    own = table.seats[god].player
    others = [seat for other, seat in table.seats.items() if other != god and seat.human]
    return not table.at_table and any(own is None or seat.player != own for seat in others)
