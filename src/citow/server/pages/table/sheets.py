"""What a player can pick up and read, as it was at one version of the game."""

from collections import Counter
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from citow.analysis.forecast import Forecast, forecast_round, odds_in
from citow.analysis.review import earnings
from citow.content.ids import GODS, KINDS, REGIONS, TOKENS, GodId, RegionId
from citow.content.model import is_reconstructed
from citow.engine import board
from citow.engine.constants import RUIN_AT
from citow.engine.phases import corruption
from citow.engine.view import View
from citow.learn.cards import CardFace
from citow.learn.differences import head_start, set_name
from citow.server.errors import Conflict
from citow.server.http.dependencies import (
    CurrentReader,
    CurrentSpeaker,
    CurrentTables,
    Slow,
    language_of,
    reader_of,
)
from citow.server.pages.board import marks, render_dial
from citow.server.pages.lobby import USUAL_BOT
from citow.server.pages.rendering import respond, speaker_of
from citow.server.pages.sets import differences_at
from citow.server.pages.table import parts
from citow.server.pages.table.log import write_log
from citow.server.tables.service import Tables
from citow.text import Speaker

router = APIRouter(prefix="/parts/games/{game_id}/{version}")


class SeenVersion(NamedTuple):
    view: View
    speaker: Speaker

    def face(self, card: str) -> CardFace:
        if card not in self.view.state.rules.cards:
            raise HTTPException(404, self.speaker.say("card.not-in-play"))
        return CardFace(card, self.view.state.rules, self.speaker)

    def sheet(self, name: str, **values: Any) -> Response:
        return respond(f"table/sheets/{name}", self.speaker, **values)

    def undecided(self, ahead: Forecast | None) -> list[str]:
        return [self.speaker.title(card) for card in ahead.undecided] if ahead else []


def view_on_show(request: Request, version: int) -> View:
    """A page that shows the reader's plan says so, and its questions are about that."""
    tables: Tables = request.app.state.tables
    reader = reader_of(request)
    if reader.god and "plan" in request.query_params:
        return tables.orders.plan(reader, tables.orders.of(reader)).view
    return tables.view(reader, version)


def _seen(request: Request, game_id: str, version: int) -> SeenVersion:
    view = view_on_show(request, version)
    return SeenVersion(view, speaker_of(language_of(request), view.state.rules))


CurrentSeenVersion = Annotated[SeenVersion, Depends(_seen)]


@router.get("/cards/{card:path}")
def card_sheet(seen: CurrentSeenVersion, game_id: str, card: str) -> Response:
    return seen.sheet("card", card=seen.face(card), game_id=game_id)


@router.get("/faces/{card:path}")
def card_face(seen: CurrentSeenVersion, card: str) -> Response:
    return seen.sheet("face", card=seen.face(card))


@router.get("/gods/{god}")
def god_sheet(seen: CurrentSeenVersion, reader: CurrentReader, god: GodId) -> Response:
    view, speaker = seen
    if god not in reader.table.seats:
        raise HTTPException(404, speaker.say("sheet.not-playing", god=god))
    state, index = view.state, GODS.index(god)
    return seen.sheet(
        "god",
        god=god,
        seat=reader.table.seats[god],
        standing=parts.standing(state, index),
        dial=render_dial(view, god, speaker, large=True),
        coming=state.rules.sheets[index].dial[state.dial[index] + 1 :],
        is_dial_reconstructed=is_reconstructed(state.rules.sheets[index].dial_grade),
        head_start=head_start(speaker, god),
        followers=parts.followers(state, index, speaker),
        upgrades=[seen.face(card) for card in state.rules.upgrade_choices[index]],
        taken=state.upgrades[index],
        discards=parts.pile(state.discards[index], state.rules, speaker),
        stored=parts.pile(state.stored[index], state.rules, speaker),
        deck=parts.pile(state.rules.decks[index], state.rules, speaker),
    )


@router.get("/regions/{region}")
def region_sheet(seen: CurrentSeenVersion, region: RegionId) -> Response:
    state, index = seen.view.state, REGIONS.index(region)
    figures = [one for one in state.figures[index] if not one.slain]
    forecast = forecast_round(seen.view)
    return seen.sheet(
        "region",
        region=region,
        ahead=forecast and forecast.regions[region],
        odds=forecast and odds_in(forecast, region),
        undecided=seen.undecided(forecast),
        wording=marks,
        god_ids=GODS,
        printed=state.rules.regions[index],
        is_populous=board.is_populous(state, index),
        is_ruined=bool(state.ruins[index]),
        resistance=corruption.resistance(state, index),
        pay=corruption.pay(state, index),
        toward_ruin=board.toward_ruin(state, index),
        ruin_at=RUIN_AT,
        tokens={TOKENS[token]: n for token, n in enumerate(state.tokens[index]) if n},
        cards=[seen.face(card) for card in state.spaces[index] if card],
        presence=[
            (
                GODS[god],
                Counter((GODS[f.owner], KINDS[f.kind]) for f in figures if f.god == god),
                state.corruption[index][god],
                weight,
            )
            for god, weight in enumerate(corruption.domination(state, index))
            if god in state.rules.gods
        ],
    )


@router.get("/old-world")
def old_world_sheet(seen: CurrentSeenVersion) -> Response:
    state = seen.view.state
    return seen.sheet(
        "old-world",
        cards=[seen.face(card) for card in reversed(state.old_world_seen)],
        track=state.track,
        cards_left=len(state.old_world_deck),
    )


@router.get("/ruination")
def ruination_sheet(seen: CurrentSeenVersion) -> Response:
    state = seen.view.state
    return seen.sheet(
        "ruination",
        regions=list(zip(REGIONS, state.rules.regions, state.ruins, strict=True)),
        ruiner=state.rules.content.board.ruiner,
        next_ruin=corruption.next_ruination_card(state),
        ruin_at=RUIN_AT,
    )


@router.get("/recap")
def recap_sheet(
    seen: CurrentSeenVersion, tables: CurrentTables, reader: CurrentReader, version: int
) -> Response:
    """From the reader's last move on, since that move may itself have ended the round."""
    entries = tables.history(reader, tables.last_move(reader) - 1, version)
    return seen.sheet("recap", log=write_log(entries, seen.speaker))


@router.get("/practice")
def practice_sheet(seen: CurrentSeenVersion) -> Response:
    return seen.sheet("practice")


@router.get("/set")
async def set_sheet(
    seen: CurrentSeenVersion, reader: CurrentReader, tables: CurrentTables, slow: Slow
) -> Response:
    speaker = seen.speaker
    found = await differences_at(reader.table, tables, slow, speaker.language)
    return seen.sheet("set", set_name=set_name(speaker.content, speaker), differences=found)


@router.get("/seats")
def seats_sheet(reader: CurrentReader, speaker: CurrentSpeaker) -> Response:
    table = reader.table
    clocks = {god: _clock(table.seconds_used(god)) for god in table.seats}
    return respond("table/sheets/seats", speaker, table=table, clocks=clocks, stand_in=USUAL_BOT)


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


@router.get("/result")
def result_sheet(
    seen: CurrentSeenVersion, tables: CurrentTables, reader: CurrentReader
) -> Response:
    table, state = reader.table, seen.view.state
    if table.is_called_off:
        return seen.sheet("called-off", table=table)
    if table.result is None or state.result is None:
        raise Conflict("not-over")
    winners = table.result.winners
    earned = earnings(tables.view(reader, 1).state, tables.history(reader))
    standings = [parts.standing(state, god) for god in state.rules.gods]
    return seen.sheet(
        "result",
        table=table,
        standings=sorted(standings, key=lambda one: (one.god not in winners, -one.vp)),
        sources={
            source: {god: points.total() for god, points in by_god.items()}
            for source, by_god in earned.items()
        },
        reason=seen.speaker.result(state.result, state),
    )
