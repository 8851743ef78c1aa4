"""`citow backup` and `citow restore`."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Annotated

import typer

from citow.cli.common import DatabaseOption, default_database, fail, remark

PIPE = Path("-")


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, or - for standard output.")],
    database: DatabaseOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
) -> None:
    """Save everything that a server keeps in one file. The server may be running."""
    from citow.server.store.backup import back_up
    from citow.server.store.database import CannotOpenError, connect

    try:
        with closing(connect(database or default_database())) as source:
            if file.resolve() in source.files:
                fail(f"{file} is the database itself. Choose another name for the backup.")
            if file != PIPE and file.exists() and not (replace and file.is_file()):
                fail(f"{file} exists. Choose another name, or overwrite a file with --replace.")
            with nullcontext(sys.stdout.buffer) if file == PIPE else _whole(file) as written:
                games = back_up(source, written)
    except CannotOpenError as error:
        fail(f"Cannot back up the database: {error}")
    except OSError as error:
        fail(f"Cannot write {file}: {error.strerror}")
    remark(f"Saved {_counted(games)} from {source}. Keep the backup from the players.")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - for standard input.")],
    database: DatabaseOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete what the database holds now.")
    ] = False,
) -> None:
    """Fill a database from a backup. Stop the server first."""
    from citow.server.store import backup as backups
    from citow.server.store.database import CannotOpenError, connect

    log = Path(f"{file}-wal")
    if log.is_file() and log.stat().st_size:
        fail(f"{file} is a database whose latest moves are in {log}. Use citow backup on it first.")
    try:
        with (
            nullcontext(sys.stdin.buffer) if file == PIPE else file.open("rb") as given,
            backups.opened(given) as source,
            closing(connect(database or default_database())) as target,
        ):
            games = backups.restore(source, target, replace)
    except backups.BadBackupError as error:
        fail(f"Cannot restore {file}: {error}. Nothing was changed.")
    except backups.NotEmptyError:
        fail(f"{target} is not empty. To delete what it holds, add --replace.")
    except CannotOpenError as error:
        fail(f"Cannot restore into the database: {error}")
    except OSError as error:
        fail(f"Cannot restore {file}: {error.strerror}")
    remark(f"Restored {_counted(games)} into {target}.")


@contextmanager
def _whole(file: Path) -> Iterator[IO[bytes]]:
    """The file appears only once it is complete, and only its owner can read it."""
    with TemporaryDirectory(dir=file.parent, prefix=".citow-") as folder:
        part = Path(folder, file.name)
        part.touch(mode=0o600)
        with part.open("wb") as written:
            yield written
            written.flush()
            os.fsync(written.fileno())
        part.replace(file)


def _counted(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"
