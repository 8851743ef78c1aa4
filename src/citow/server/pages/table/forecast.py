"""The forecast's marks and sheet, and previews of what a move would make of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from citow.analysis.forecast import (
    Domination,
    Forecast,
    RegionForecast,
    forecast_round,
    gains_of,
    kill_chances,
)
from citow.content.ids import REGIONS
from citow.engine.moves import Move
from citow.engine.run import find_move
from citow.engine.view import View
from citow.server.pages.board.marks import render_gains, render_legend, render_marks
from citow.server.pages.rendering import render
from citow.server.pages.table import parts
from citow.server.pages.table.prompt import reasons
from citow.server.pages.table.sheets import CurrentSeenVersion, view_on_show
from citow.text import Speaker, percent


class Change(NamedTuple):
    label: str
    before: object
    after: object
    god: str | None = None


def changes(before: Forecast, after: Forecast, speaker: Speaker) -> dict[str | None, list[Change]]:
    """By region, and under None for the round's totals. What stays the same is left out."""
    rows: dict[str | None, list[Change]] = {
        region: [
            *_domination(before.regions[region].domination, ahead.domination, speaker),
            *_ruin(before.regions[region], ahead, speaker),
            *_battle(kill_chances(before, region), kill_chances(after, region), speaker),
        ]
        for region, ahead in after.regions.items()
    }
    rows[None] = list(_totals(before, after, speaker))
    differing = {at: [row for row in all if row.before != row.after] for at, all in rows.items()}
    return {at: found for at, found in differing.items() if found}


def _domination(
    old: Domination | None, new: Domination | None, speaker: Speaker
) -> Iterator[Change]:
    if old is None or new is None:
        return
    say = speaker.say
    rulers = (speaker.name(one.god) if one.god else say("preview.nobody") for one in (old, new))
    yield Change(say("preview.dominates"), next(rulers), next(rulers))
    yield Change(say("preview.resistance"), old.resistance.total, new.resistance.total)
    for god in old.sums | new.sums:
        yield Change(say("preview.sum", god=god), old.total_of(god), new.total_of(god), god)


def _ruin(old: RegionForecast, new: RegionForecast, speaker: Speaker) -> Iterator[Change]:
    say = speaker.say
    yield Change(say("preview.toward-ruin"), old.toward_ruin, new.toward_ruin)
    fates = [say("preview.falls" if one.ruination_card else "preview.stands") for one in (old, new)]
    yield Change(say("preview.ruin"), fates[0], fates[1])


def _battle(old: dict[str, float], new: dict[str, float], speaker: Speaker) -> Iterator[Change]:
    for god in old | new:
        label = speaker.say("preview.kills", god=god)
        yield Change(label, percent(old.get(god, 0)), percent(new.get(god, 0)), god)


def _totals(old: Forecast, new: Forecast, speaker: Speaker) -> Iterator[Change]:
    for god in new.vp:
        yield Change(speaker.say("preview.vp", god=god), old.vp[god], new.vp[god], god)
        label = speaker.say("preview.counters", god=god)
        yield Change(label, old.counters[god], new.counters[god], god)
        label = speaker.say("preview.dial-vp", god=god)
        yield Change(label, old.dial_vp[god], new.dial_vp[god], god)


router = APIRouter(prefix="/parts/games/{game_id}/{version}")

Marks = dict[str, str]  # SVG, by region


@dataclass(frozen=True)
class Preview:
    """Empty when there is no forecast, or the move is not the reader's to make."""

    marks: Marks  # of the regions that would change
    note: str


NO_MARKS = {f"marks-{region}": "" for region in REGIONS}


@lru_cache(maxsize=256)
def forecast_parts(public: View, speaker: Speaker) -> parts.Parts:
    """No hand changes the forecast, so a spectator's serves every reader."""
    if (ahead := forecast_round(public)) is None:
        return NO_MARKS
    return {f"marks-{at}": render_marks(public.state, ahead, at, speaker) for at in REGIONS}


class Offered(BaseModel):
    version: int
    move: list[str] = Field(max_length=len(REGIONS))


def gains(request: Request, offered: Offered) -> dict[str, str]:
    """By move, a badge of the VP and counters that it would add to its maker's forecast."""
    view = view_on_show(request, offered.version)
    moves = [move for move in _own_moves(view) if move.text in offered.move]
    found = gains_of(view, moves) if moves else {}
    return {text: render_gains(*gain) for text, gain in found.items()}


@router.get("/preview")
def preview(seen: CurrentSeenVersion, move: str) -> Preview:
    view, speaker = seen
    before, after = forecast_round(view), _after(view, move)
    if before is None or after is None:
        return Preview({}, "")
    changed = changes(before, after, speaker)
    follows = [speaker.title(card) for card in after.undecided if card not in before.undecided]
    return Preview(
        {at: render_marks(view.state, after, at, speaker) for at in changed if at},
        render("table/preview", speaker, changes=changed, after=after, follows=follows),
    )


def _own_moves(view: View) -> tuple[Move, ...]:
    """At a real table a spectator sees moves too, but has no prospects that they could change."""
    return () if view.is_at_table else view.moves


def _after(view: View, text: str) -> Forecast | None:
    move = find_move(view.state, text) if _own_moves(view) else None
    return None if move is None else forecast_round(view, move)


@router.get("/unavailable")
def unavailable(seen: CurrentSeenVersion, step: str = "") -> dict[str, str]:
    return reasons(seen.view, step, seen.speaker) if _own_moves(seen.view) else {}


@router.get("/forecast")
def forecast_sheet(seen: CurrentSeenVersion) -> Response:
    state = seen.view.state
    standings = [parts.standing(state, god) for god in state.rules.gods]
    ahead = forecast_round(seen.view)
    return seen.sheet(
        "forecast",
        forecast=ahead,
        undecided=seen.undecided(ahead),
        standings=standings,
        legend=render_legend(standings[1].god, standings[0].god),
    )
