"""`citow simulate`."""

import json
import secrets
from contextlib import closing, suppress
from typing import Annotated, Any, Final

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from citow.bots import LEVELS
from citow.cli.common import ContentOption, JsonOption, fail, print_json, read_content
from citow.content.ids import BASE_GODS
from citow.errors import SetupError
from citow.lab import Plan, Summary, play_games
from citow.lab.printing import as_tables

INTERRUPTED: Final = 130
MOST_JOBS: Final = 256

_SEAT: Final = (
    f"A god and its bot ({', '.join(LEVELS)}); give 3 to 5. By default, the base gods as normal."
)
_BUDGET: Final = "for a bot that searches. Neither random nor normal does, so both ignore it."


def simulate(
    seat: Annotated[list[str] | None, typer.Option(metavar="GOD=BOT", help=_SEAT)] = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games to play.")] = 100,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="S", help="The same seed plays the same games. By default, a new one."
        ),
    ] = None,
    jobs: Annotated[
        int,
        typer.Option(
            metavar="J", min=1, max=MOST_JOBS, help="Processes to use. It changes no result."
        ),
    ] = 1,
    think_ms: Annotated[
        int | None, typer.Option(metavar="MS", min=1, help=f"Time for each move, {_BUDGET}")
    ] = None,
    iterations: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=f"Iterations for each move, {_BUDGET}")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A table option, such as cards=morrslieb."),
    ] = None,
    content: ContentOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play games between bots and sum them up. Ctrl-C stops, and reports the finished ones."""
    seats = _pairs("--seat", seat or [f"{god}=normal" for god in BASE_GODS], "nurgle=normal")
    options = _pairs("--option", option or [], "cards=morrslieb")
    try:
        plan = Plan(
            seats,
            secrets.randbelow(1_000_000) if seed is None else seed,
            {key: _typed(value) for key, value in options.items()},
            read_content(content),
            think_ms,
            iterations,
        )
    except SetupError as error:
        fail(error)

    summary = _run(plan, games, jobs)
    if as_json:
        print_json(summary.to_dict())
    elif summary.games:
        Console(highlight=False).print(as_tables(summary.to_dict()))
    if summary.games < games:
        typer.echo(f"citow: stopped after {summary.games} of {games} games.", err=True)
        raise typer.Exit(INTERRUPTED)


def _run(plan: Plan, games: int, jobs: int) -> Summary:
    summary, console = Summary(plan), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        suppress(KeyboardInterrupt),
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
        closing(play_games(plan, games, jobs)) as records,
    ):
        task = bar.add_task("Playing", total=games)
        for record in records:
            summary.add(record)
            bar.advance(task)
    return summary


def _pairs(flag: str, given: list[str], example: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given:
        key, equals, value = text.partition("=")
        if not equals:
            fail(f"{flag} {text!r} has no '='. Write it as {flag} {example}.")
        if key in pairs:
            fail(f"{flag} names {key!r} twice.")
        pairs[key] = value
    return pairs


def _typed(value: str) -> Any:
    """`true`, `false` and numbers as such, and anything else as text."""
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        return value
