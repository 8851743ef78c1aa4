"""What the commands share: their common arguments and options, and the way they fail."""

import json
from pathlib import Path
from typing import Annotated, Final, NoReturn

import typer
from platformdirs import user_data_path

from citow.content import Content
from citow.engine.errors import ContentError
from citow.formats.content import load_content

BAD_INPUT: Final = 2

ContentOption = Annotated[
    list[Path] | None,  # so that `one_file` can refuse a second, which Typer would let win
    typer.Option(
        "--content", metavar="FILE", help="A content file to lay over the built-in cards."
    ),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="CITOW_DATABASE",
        help="A SQLAlchemy URL. By default, SQLite in your data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
PositionArgument = Annotated[Path, typer.Argument(help="A position, as TOML or as a .json file.")]


def remark(message: object) -> None:
    typer.echo(f"citow: {message}", err=True)


def fail(message: object) -> NoReturn:
    remark(message)
    raise typer.Exit(BAD_INPUT)


def one_file(flag: str, given: list[Path] | None) -> Path | None:
    if given and len(given) > 1:
        fail(f"{flag} takes one file, and was given {len(given)}.")
    return given[0] if given else None


def read_content(path: Path | None) -> Content:
    """The built-in content, with the file of --content laid over it if there is one."""
    try:
        return load_content(path)
    except ContentError as error:
        fail(error)


def data_folder() -> Path:
    return user_data_path("citow", appauthor=False)


def default_database() -> str:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return f"sqlite:///{folder / 'games.db'}"


def print_text(text: str) -> None:
    """As UTF-8 on every system, so that output sent to a file can be read back."""
    typer.echo(text.encode(errors="replace"))


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, indent=2))
