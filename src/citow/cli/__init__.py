"""The `citow` command; see docs/cli.md. Commands import what is slow to load only when run."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from citow.analysis.odds import THOROUGH, all_odds
from citow.analysis.odds_report import odds_data, odds_report
from citow.cli import backup, common, serve, simulate
from citow.cli.common import ContentOption, JsonOption, PositionArgument
from citow.content import builtin
from citow.engine import run
from citow.engine.errors import IllegalMoveError, PositionError
from citow.formats.mistakes import Mistake
from citow.formats.parsing import read_data
from citow.formats.positions import before_battle, play_out, read_position
from citow.formats.positions.answer import answer, report

app = typer.Typer(
    help="Play, learn and study the board game Chaos in the Old World. "
    "With no command, it runs the server and opens the game in your browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(backup.backup)
app.command()(backup.restore)


@app.command()
def resolve(
    file: PositionArgument, content: ContentOption = None, as_json: JsonOption = False
) -> None:
    """Play a position and say what happens."""
    components = common.read_content(common.one_file("--content", content))
    try:
        state = play_out(read_data(file), components)
    except (Mistake, PositionError, IllegalMoveError) as error:
        common.fail(f"{file}: {error}")
    if as_json:
        common.print_json(answer(state))
    else:
        common.print_text(report(state))


@app.command()
def odds(
    file: PositionArgument, content: ContentOption = None, as_json: JsonOption = False
) -> None:
    """Give the odds of each battle in a position."""
    components = common.read_content(common.one_file("--content", content))
    try:
        position = read_position(read_data(file), components, phases=["battle"])
        state = before_battle(position, components)
    except (Mistake, IllegalMoveError) as error:
        common.fail(f"{file}: {error}")
    battles = all_odds(state, THOROUGH, position.seed)
    if as_json:
        common.print_json(odds_data(state, battles))
    else:
        common.print_text(odds_report(state, battles))


app.command()(simulate.simulate)
content_app = typer.Typer(
    help="Correct the cards to match your copy of the game.", no_args_is_help=True
)
app.add_typer(content_app, name="content")


@content_app.command()
def export() -> None:
    """Print the built-in content as commented TOML."""
    from citow.formats.content.export import exported

    common.print_text(exported(builtin()).rstrip())


@content_app.command()
def check(file: Annotated[Path, typer.Argument(help="A content file.")]) -> None:
    """Check a content file and show what it changes."""
    from citow.formats.content.report import changes

    found = changes(builtin(), common.read_content(file))
    for table, lines in found.items():
        common.print_text("\n  ".join([f"[{table}]", *lines]) + "\n")
    tables = "1 table" if len(found) == 1 else f"{len(found)} tables"
    common.print_text(f"{file} is valid and changes {tables if found else 'nothing'}.")


def _print_version(wanted: bool) -> None:
    if wanted:
        build = "plain Python" if run.__file__.endswith(".py") else "compiled with mypyc"
        typer.echo(f"citow {version('citow')} ({build})")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    app(None if sys.argv[1:] else ["serve"], prog_name="citow")
