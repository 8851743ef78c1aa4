"""Playing a study's games to the end, or until something stops them."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from citow.lab import own_bots
from citow.lab.batches import play_games
from citow.lab.interruption import Interruption
from citow.lab.rows import Rows
from citow.lab.study import Study
from citow.lab.workers import cluster, processes


def run(
    study: Study,
    games: int,
    interruption: Interruption,
    *,
    jobs: int,
    scheduler: str | None,
    csv: Path | None,
) -> None:
    """After an interruption or a LabError, the study and the CSV hold the same first games."""
    plan = study.plans[0]
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with interruption.allowed():
            for bot in plan.own_bots:
                own_bots.load(bot, plan.folder)
            workers = stack.enter_context(
                processes(min(jobs, games))
                if scheduler is None
                else cluster(scheduler, plan.folder)
            )
        rows = csv and stack.enter_context(closing(Rows(csv, study.plans)))
        bar = stack.enter_context(_progress_bar())
        task = bar.add_task("Playing", total=games)
        for deal in interruption.between(play_games(study.plans, games, workers)):
            study.add(deal)
            if rows:
                rows.add(study.games, deal)
            bar.advance(task)


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=600,  # a game of searching bots can take minutes
        disable=not console.is_terminal,
    )
