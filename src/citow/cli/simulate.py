"""`citow simulate`."""

import json
import secrets
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer
from rich.console import Console

from citow.bots import LEVELS
from citow.bots.base import THINK_MS
from citow.cli import common
from citow.cli.common import ContentOption, JsonOption, fail
from citow.content.ids import BASE_GODS
from citow.engine.errors import SetupError
from citow.lab import LabError

if TYPE_CHECKING:
    from citow.analysis.study import Study

INTERRUPTED: Final = 130
MOST_JOBS: Final = 256
MOST_COMPARED: Final = 25  # the report gives each content a letter

_SEAT: Final = (
    f"A god and its bot: {', '.join(LEVELS)}, or your own as my_module:MyBot. Give 3 to 5. "
    "By default, the base gods as normal."
)
_COMPARE: Final = "Play each game again with this content file instead. Give it once for each file."
_NO_DIFFERENCE: Final = (
    "{} and {} differ in nothing that is in play. If the change is to another god, card set or "
    "Old World deck, bring that in with --seat or --option."
)
_THINK_MS: Final = f"The hard bot's time for each move. With no budget given, {THINK_MS}."
_ITERATIONS: Final = "The hard bot's rollouts for each move. Unlike time, they make a run repeat."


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
        typer.Option(metavar="J", min=1, max=MOST_JOBS, help="Processes to use."),
    ] = 1,
    think_ms: Annotated[int | None, typer.Option(metavar="MS", min=1, help=_THINK_MS)] = None,
    iterations: Annotated[int | None, typer.Option(metavar="N", min=1, help=_ITERATIONS)] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A table option, such as cards=morrslieb."),
    ] = None,
    content: ContentOption = None,
    compare: Annotated[list[Path] | None, typer.Option(metavar="FILE", help=_COMPARE)] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write an HTML report with plots.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play games between bots and sum them up. Ctrl-C stops, and keeps the finished ones."""
    from citow.analysis.simulation import BUILT_IN
    from citow.analysis.study import Study
    from citow.lab.files import check_outputs
    from citow.lab.plan import UNPAIRED, LabPlan
    from citow.lab.running import Interruption, run

    if scheduler is not None and jobs > 1:
        fail("Give --jobs or --scheduler, not both: a cluster has workers of its own.")
    seats = _pairs("--seat", seat or [f"{god}=normal" for god in BASE_GODS], "nurgle=normal")
    options = _pairs("--option", option or [], "cards=morrslieb")
    first, others = common.one_file("--content", content), compare or []
    if len(others) > MOST_COMPARED:
        fail(f"--compare takes at most {MOST_COMPARED} files, and was given {len(others)}.")
    try:
        plan = LabPlan(
            seats,
            secrets.randbelow(1_000_000) if seed is None else seed,
            {key: _typed(value) for key, value in options.items()},
            common.read_content(first),
            think_ms,
            iterations,
            content_name=str(first or BUILT_IN),
        )
        check_outputs([csv, report], [first, *others])
    except (SetupError, LabError) as error:
        fail(error)
    plans = [plan]
    plans += [replace(plan, content=common.read_content(it), content_name=str(it)) for it in others]
    for other in plans[1:]:
        if not other.changes_from(plan):
            common.remark(_NO_DIFFERENCE.format(plan.content_name, other.content_name))
    if others and plan.is_timed:
        common.remark(UNPAIRED)

    study = Study(plans)
    with Interruption() as interruption:
        try:
            run(study, games, interruption, jobs=jobs, scheduler=scheduler, csv=csv)
        except (LabError, OSError) as error:  # the progress bar fails on a closed terminal
            if study.games:
                _tell(study, games, as_json, report)
            fail(error)
        _tell(study, games, as_json, report)
    if study.games < games:
        common.remark(f"stopped after {study.games} of {games} games.")
        raise typer.Exit(INTERRUPTED)


def _tell(study: "Study", asked_for: int, as_json: bool, report: Path | None) -> None:
    from citow.lab.report import as_tables, write_report

    # The report first: Ctrl-C also ends whatever reads our output, and then printing fails.
    try:
        if report and study.games:
            write_report(report, study, asked_for)
    except LabError as error:
        fail(error)
    finally:
        if as_json:
            common.print_json(study.to_dict())
        elif study.games:
            Console(highlight=False, markup=False, emoji=False).print(as_tables(study))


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
    """`true` and `false`, in any case, and numbers as such, and anything else as text."""
    try:
        return json.loads(value.lower())
    except (ValueError, RecursionError):
        return value
