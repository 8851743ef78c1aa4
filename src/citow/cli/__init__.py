"""The `citow` command; see docs/cli.md. Commands import what is slow to load only when run."""

from importlib.metadata import version
from typing import Annotated

import typer

from citow.cli import content, positions, serve, simulate
from citow.engine import run

app = typer.Typer(
    help="Play, learn and study the board game Chaos in the Old World.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(positions.resolve)
app.command()(positions.odds)
app.command()(simulate.simulate)
app.add_typer(content.app, name="content")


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
    app(prog_name="citow")
