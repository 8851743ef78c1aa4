"""The forecast and its previews, fetched once a scene is shown so that they never delay it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Response

from citow.content.ids import GODS, REGIONS
from citow.engine.flow import find_move
from citow.engine.view import View
from citow.outlook import Outlook, outlook, outlook_after
from citow.tables.service import Tables
from citow.text import Speaker
from citow.web.board.marks import render_gains, render_legend, render_marks
from citow.web.dependencies import CurrentReader, CurrentSpeaker, CurrentTables
from citow.web.pages import gods
from citow.web.pages.changes import changes
from citow.web.pages.rendering import render
from citow.web.pages.sheets import CurrentReading
from citow.web.pages.unavailable import reasons

router = APIRouter(prefix="/parts/games/{game_id}/{version}")

Marks = dict[str, str]  # SVG, by region


@dataclass(frozen=True)
class Preview:
    """Empty when there is no forecast, or the move is not the reader's to make."""

    marks: Marks  # of the regions that would change
    note: str


@router.get("/marks")
def marks(
    tables: CurrentTables, reader: CurrentReader, speaker: CurrentSpeaker, version: int
) -> Marks:
    return _marks(tables, reader.table.id, version, speaker.language)


@lru_cache(maxsize=256)
def _marks(tables: Tables, game_id: str, version: int, language: str) -> Marks:
    """No hand changes the forecast, so a spectator's serves every reader."""
    view = tables.view(tables.reader(game_id), version)
    ahead, speaker = outlook(view), Speaker(language, view.state.rules)
    return {at: render_marks(view.state, ahead, at, speaker) for at in REGIONS} if ahead else {}


@router.get("/gains")
def gains(
    reading: CurrentReading,
    move: Annotated[list[str], Query(default_factory=list, max_length=len(REGIONS))],
) -> dict[str, str]:
    """By move, a badge of the VP and counters that it would add to its maker's forecast."""
    view, badges = reading.view, {}
    before = outlook(view)
    for text in move:
        if before and (after := _after(view, text)):
            god = GODS[view.god]
            vp, counters = (
                after.vp[god] - before.vp[god],
                after.counters[god] - before.counters[god],
            )
            badges[text] = str(render_gains(vp, counters))
    return badges


@router.get("/preview")
def preview(reading: CurrentReading, move: str) -> Preview:
    view, speaker = reading
    before, after = outlook(view), _after(view, move)
    if before is None or after is None:
        return Preview({}, "")
    changed = changes(before, after, speaker)
    follows = [speaker.title(card) for card in after.undecided if card not in before.undecided]
    return Preview(
        {at: render_marks(view.state, after, at, speaker) for at in changed if at},
        render("parts/preview", speaker, changes=changed, after=after, follows=follows),
    )


def _after(view: View, text: str) -> Outlook | None:
    move = find_move(view.state, text)
    return None if move is None else outlook_after(view, move)


@router.get("/unavailable")
def unavailable(reading: CurrentReading, step: str = "") -> dict[str, str]:
    return reasons(reading.view, step, reading.speaker)


@router.get("/forecast")
def forecast_sheet(reading: CurrentReading) -> Response:
    state = reading.view.state
    standings = [gods.standing(state, god) for god in state.rules.gods]
    ahead = outlook(reading.view)
    return reading.sheet(
        "forecast",
        outlook=ahead,
        undecided=reading.undecided(ahead),
        standings=standings,
        legend=render_legend(standings[1].god, standings[0].god),
    )
