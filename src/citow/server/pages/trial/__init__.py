"""The workshop's "Test it": bot games with and without each set, and what they show."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Annotated, Any, get_args

from babel.dates import format_timedelta
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from citow.analysis.findings import Findings, is_clear
from citow.analysis.plots import PLOTS
from citow.content import Content
from citow.content.ids import BASE_GODS, GODS
from citow.engine.options import Options
from citow.engine.set_up import FEWEST_GODS
from citow.learn.rulebook import OPTION_VALUES, spelt
from citow.server.errors import Invalid, NotFound
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentSpeaker,
    CurrentTables,
    Slow,
    metered,
)
from citow.server.http.limits import client_of
from citow.server.jobs.trials import Trials, plans_of
from citow.server.pages.rendering import render, respond
from citow.server.store.trials import MOST_GAMES, MOST_SETS, Level, SetUp, Trial
from citow.server.tables.service import Tables
from citow.text import Speaker

router = APIRouter()

LENGTHS = (30, 100, 300, MOST_GAMES)
USUAL_LENGTH = 100
MOST_LISTED = 6


async def _trials(request: Request) -> Any:
    return request.app.state.trials


CurrentTrials = Annotated[Trials, Depends(_trials)]


# For all but starting, which has a limit of its own, and stopping, which frees the server.
METERED = [metered("workshop_per_minute")]


def _sets(tables: Tables, set_ids: Sequence[str]) -> list[Content]:
    if len(set_ids) > MOST_SETS:
        raise Invalid("too-many-sets-to-test", limit=MOST_SETS)
    return [tables.content_of(set_id) for set_id in set_ids]


def _packed(sets: Sequence[Content]) -> list[str]:
    return [content.to_json() for content in sets]


def _names(sets: Sequence[Content], speaker: Speaker) -> list[str]:
    """Versions of one set share a name, so those are numbered."""
    names = [content.name or speaker.say("sets.unnamed") for content in sets]
    return [
        f"{names[: at + 1].count(name)}. {name}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


@router.get("/workshop/test", dependencies=METERED)
async def form(
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    slow: Slow,
    given: Annotated[list[str] | None, Query(alias="set")] = None,
) -> Response:
    set_ids = list(dict.fromkeys(given or ()))
    sets = await run_in_threadpool(_sets, tables, set_ids)
    return HTMLResponse(await slow.run(_form, speaker.language, set_ids, _packed(sets)))


def _form(language: str, set_ids: list[str], packed: list[str]) -> Markup:
    speaker, sets = Speaker(language), [Content.from_json(one) for one in packed]
    return render(
        "trial/form",
        speaker,
        sets=dict(zip(set_ids, _names(sets, speaker), strict=True)),
        table=_fitting_table(sets),
        gods=GODS,
        options=OPTION_VALUES,
        levels=get_args(Level),
        lengths=LENGTHS,
        limits={"sets": MOST_SETS, "gods": FEWEST_GODS, "listed": MOST_LISTED},
    )


def _fitting_table(sets: Sequence[Content]) -> SetUp:
    """The most usual of the tables at which the most changes are in play."""
    decks, card_sets = OPTION_VALUES["old_world"], OPTION_VALUES["cards"]
    tables = [
        SetUp.model_construct(
            gods=list(gods),
            options=Options.model_validate({"old_world": old_world, "cards": cards}),
            games=USUAL_LENGTH,
        )
        for old_world, cards, gods in product(decks, card_sets, (BASE_GODS, GODS))
    ]

    def changes(table: SetUp) -> int:
        built_in, *changed = plans_of(table, sets)
        return sum(len(plan.changes_from(built_in)) for plan in changed)

    return max(tables, key=changes)


@router.post("/parts/trials", status_code=201)
def start(
    set_up: SetUp,
    request: Request,
    tables: CurrentTables,
    trials: CurrentTrials,
    meter: CurrentMeter,
    speaker: CurrentSpeaker,
) -> dict[str, str]:
    meter.count(request, "trials_per_hour")
    if len(set(set_up.gods)) < FEWEST_GODS:
        raise Invalid("too-few-gods")
    sets = _sets(tables, set_up.sets)
    built_in, *changed = plans_of(set_up, sets)
    for plan, name in zip(changed, _names(sets, speaker), strict=True):
        if not plan.changes_from(built_in):
            raise Invalid("nothing-to-test", name=name)
    client = client_of(request)
    return {"id": trials.start(set_up, sets, client, meter.limits.trials_at_once.of(client))}


@router.post("/parts/trials/{trial_id}/stop", status_code=204)
def stop(trial_id: str, trials: CurrentTrials) -> None:
    trials.stop(trials.store.get(trial_id).id)


@router.get("/parts/trials", dependencies=METERED)
def listed(
    tables: CurrentTables,
    trials: CurrentTrials,
    speaker: CurrentSpeaker,
    trial: Annotated[list[str], Query(max_length=MOST_LISTED)],
) -> Response:
    """A browser may remember trials that the server no longer has."""

    def known() -> Iterator[tuple[Trial, list[str]]]:
        for trial_id in trial:
            with suppress(NotFound):
                found = trials.store.get(trial_id)
                yield found, _names(_sets(tables, found.set_up.sets), speaker)

    return respond("trial/earlier", speaker, trials=list(known()))


@router.get("/workshop/test/{trial_id}", dependencies=METERED)
async def page(
    trial_id: str, tables: CurrentTables, trials: CurrentTrials, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    trial = await run_in_threadpool(trials.store.get, trial_id)
    return await _drawn("trial/trial", trial, tables, speaker, slow)


@router.get("/parts/trials/{trial_id}", dependencies=METERED)
async def update(
    trial_id: str,
    tables: CurrentTables,
    trials: CurrentTrials,
    speaker: CurrentSpeaker,
    slow: Slow,
    played: int = -1,
) -> Response:
    """Answers 204 while the trial is running and has got no further than `played`."""
    trial = await run_in_threadpool(trials.store.get, trial_id)
    if (trial.status, trial.played) == ("running", played):
        return Response(status_code=204)
    return await _drawn("trial/findings", trial, tables, speaker, slow)


async def _drawn(
    template: str, trial: Trial, tables: Tables, speaker: Speaker, slow: Slow
) -> Response:
    sets = await run_in_threadpool(_sets, tables, trial.set_up.sets)
    return HTMLResponse(await slow.run(_draw, template, trial, speaker.language, _packed(sets)))


def _draw(template: str, trial: Trial, language: str, packed: list[str]) -> Markup:
    speaker, set_up = Speaker(language), trial.set_up
    sets = [Content.from_json(one) for one in packed]
    left = trial.seconds_left and format_timedelta(
        max(60, round(trial.seconds_left)), granularity="minute", threshold=2, locale=language
    )
    # A trial that was cut short goes on to its end, and a finished one to the next length.
    lengths = sorted({set_up.games, *LENGTHS} - set(range(set_up.games)))
    further = next((length for length in lengths if length > trial.played), None)
    return render(
        template,
        speaker,
        trial=trial,
        names=[speaker.say("trial.built-in"), *_names(sets, speaker)],
        options={name: spelt(value) for name, value in set_up.options},
        findings=trial.findings and Findings(trial.findings, plans_of(set_up, sets), language),
        time_left=left,
        longer=further and set_up.model_dump() | {"games": further},
        plots=PLOTS,
        is_clear=is_clear,
    )
