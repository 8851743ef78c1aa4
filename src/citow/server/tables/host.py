"""What the host can do to a table as a whole."""

from dataclasses import replace

from citow.server.errors import Forbidden
from citow.server.model import CALLED_OFF, Outcome, Reader, Table, hashed, new_token
from citow.server.store.removal import delete_game
from citow.server.tables.seating import require_host, require_no_club, require_running
from citow.server.tables.service import Tables


def call_off(tables: Tables, reader: Reader) -> None:
    """Ends the game where it stands, with no winner."""

    def called_off(reader: Reader) -> Table:
        _require_owner(reader)
        require_running(reader.table)
        result = Outcome(CALLED_OFF, ())
        return replace(reader.table.advanced(), to_move=None, paused=False, result=result)

    tables.seats.act(reader, "called-off", None, called_off)


def delete(tables: Tables, reader: Reader) -> None:
    _require_owner(reader)
    delete_game(tables.store.database, reader.table.id)


def name_table(tables: Tables, reader: Reader, name: str) -> None:
    _require_owner(reader)
    tables.seats.change_keys(reader.table, lambda table: replace(table, name=name))


def renew_invitation(tables: Tables, reader: Reader) -> str:
    """Only its hash is stored, so a device that did not start the game needs a new one."""
    _require_owner(reader)
    token = new_token()
    tables.seats.change_keys(
        reader.table, lambda table: replace(table, invitation_hash=hashed(token))
    )
    return token


def renew_host_token(tables: Tables, reader: Reader) -> str:
    """Only by a device's key, or one who was lent the token could shut its lender out."""
    _require_owner(reader)
    if reader.player is None:
        raise Forbidden("needs-key")
    token = new_token()
    tables.seats.change_keys(reader.table, lambda table: replace(table, host_hash=hashed(token)))
    return token


def _require_owner(reader: Reader) -> None:
    """At a club's real table everybody acts as the host, but only to make entries."""
    require_host(reader)
    require_no_club(reader.table)
