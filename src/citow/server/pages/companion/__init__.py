"""The companion, which follows a game on a real table. docs/real-table.md describes it."""

from typing import Annotated, Any, Final

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from citow.analysis.edits import Add, Count, Remove, Ruin, Set
from citow.content import Content
from citow.content.ids import BASE_GODS, PHASES, REGIONS, THE_RAT, GodId
from citow.engine.options import Options
from citow.engine.set_up import set_up_at_table, table_rules
from citow.engine.state import State
from citow.formats.mistakes import Mistake
from citow.formats.parsing import parse_data
from citow.formats.positions import read_position
from citow.formats.positions.corrections import taken_up
from citow.server.errors import Conflict, Invalid
from citow.server.http.bodies import Body, Word
from citow.server.http.dependencies import (
    CurrentMeter,
    CurrentReader,
    CurrentSpeaker,
    CurrentTables,
    KnownPlayer,
    Slow,
    TokenHolder,
    metered,
)
from citow.server.model import Name, NewTable, Reader
from citow.server.pages.companion import reasons
from citow.server.pages.companion.draft import Changes, Editor, Place, with_placed
from citow.server.pages.companion.screen import render_log, render_screen
from citow.server.pages.lobby import set_up_page
from citow.server.pages.referee.form import Fault
from citow.server.pages.rendering import level_choices, render, respond
from citow.server.pages.sets import CurrentSet
from citow.server.tables import real_tables
from citow.server.tables.seating import HUMAN
from citow.text import Speaker

GAME: Final = "/parts/companion/{game_id}"
MOST_EDITS: Final = 20


def _onlooker(reader: CurrentReader) -> Reader:
    if not reader.table.at_table:
        raise Conflict("not-at-table")
    return Reader(reader.table)


Onlooker = Annotated[Reader, Depends(_onlooker)]

router = APIRouter(dependencies=[metered("companion_per_minute")])


class TakeUp(Body):
    position: str  # as the referee keeps it
    round: Annotated[int, Field(ge=1, le=20)]
    hands: dict[GodId, Annotated[int, Field(ge=0, le=99)]]


class NewGame(Body):
    seats: dict[GodId, Word]
    name: Name = ""
    names: dict[GodId, Name] = Field(default_factory=dict)
    options: Options = Options()
    set: Word | None = None
    take_up: TakeUp | None = None


class Entering(Body):
    version: int


class Entered(Entering):
    move: Word


class TakeBack(Entering):
    entry: int | None = None


class Correction(Entering):
    changes: Changes
    ends_summoning: bool = False


class Drafting(Body):
    changes: Changes = Field(default_factory=dict)
    edits: Annotated[
        list[Annotated[Set | Count | Add | Remove | Ruin, Field(discriminator="do")]],
        Field(max_length=MOST_EDITS, default_factory=list),
    ]
    place: Place = Place()
    is_on_show: bool = False  # the pane, so that only the edited regions' pages are needed


@router.get("/companion")
def set_up(
    tables: CurrentTables,
    speaker: CurrentSpeaker,
    chosen: CurrentSet,
    set_id: Annotated[str, Query(alias="set")] = "",
    take_up: bool = False,
) -> Response:
    players = {
        HUMAN: speaker.say("companion.set-up.person"),
        **level_choices(speaker),
        "": speaker.say("set-up.nobody"),
    }
    return set_up_page(
        "companion/set-up",
        tables,
        speaker,
        set_id,
        seats={**dict.fromkeys(BASE_GODS, HUMAN), THE_RAT: ""},
        players=players,
        is_taken_up=take_up,
        query=chosen.query,
        phases=PHASES,
    )


@router.post("/parts/companion", status_code=201)
def begin(
    body: NewGame,
    request: Request,
    tables: CurrentTables,
    meter: CurrentMeter,
    speaker: CurrentSpeaker,
    host: KnownPlayer,
) -> NewTable:
    meter.count(request, "games_per_hour")
    content = tables.content_of(body.set)
    seats: dict[str, str] = {god: player for god, player in body.seats.items()}  # noqa: C416
    try:
        game = _first_state(body, real_tables.bots_among(seats), content)
    except Mistake as mistake:
        raise _impossible(mistake, speaker, content) from None
    names = {str(god): name for god, name in body.names.items()}
    return real_tables.begin(tables, seats, names, game, body.name, host)


def _first_state(body: NewGame, dealt: list[str], content: Content) -> State:
    if (under_way := body.take_up) is None:
        return set_up_at_table(table_rules(body.seats, body.options.model_dump(), content), dealt)
    data = parse_data(under_way.position.encode(errors="replace"), ".json")
    position = read_position(data, content)
    if set(position.gods) != set(body.seats):
        raise Invalid("other-gods")
    more: dict[str, Any] = {god: {"hand_size": size} for god, size in under_way.hands.items()}
    return taken_up(position, content, dealt, more | {"round": under_way.round})


def _impossible(mistake: Mistake, speaker: Speaker, content: Content) -> Invalid:
    return Invalid("impossible-table", cause=Fault.of(mistake, speaker, content).text)


@router.get("/companion/{game_id}")
def page(game_id: str, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    table = tables.reader(game_id).table
    if not table.at_table:
        return RedirectResponse(f"/games/{table.id}")
    return respond("companion/companion", speaker, table=table, most_edits=MOST_EDITS)


@router.get(GAME)
def screen(onlooker: Onlooker, tables: CurrentTables, speaker: CurrentSpeaker) -> dict[str, object]:
    html = render_screen(tables, onlooker, speaker.language)
    return {"version": onlooker.table.version, "html": html}


@router.get(f"{GAME}/log")
def log(onlooker: Onlooker, tables: CurrentTables, speaker: CurrentSpeaker) -> Response:
    return HTMLResponse(render_log(tables, onlooker, speaker.language))


@router.get(GAME + "/reasons/{version}")
async def bots_reasons(
    version: int, onlooker: Onlooker, tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    move = await run_in_threadpool(reasons.bots_move, tables, onlooker.table, version)
    return HTMLResponse(await slow.run(reasons.explained_html, move, speaker.language))


@router.post(f"{GAME}/moves", status_code=204)
def enter(body: Entered, phone: TokenHolder, tables: CurrentTables) -> None:
    real_tables.enter(tables, phone, body.version, body.move)


@router.post(f"{GAME}/done", status_code=204)
def carry_out(body: Entering, phone: TokenHolder, tables: CurrentTables) -> None:
    real_tables.carry_out(tables, phone, body.version)


@router.post(f"{GAME}/undo", status_code=204)
def take_back(body: TakeBack, phone: TokenHolder, tables: CurrentTables) -> None:
    real_tables.take_back(tables, phone, body.version, body.entry)


@router.post(f"{GAME}/corrections", status_code=204)
def correct(
    body: Correction, phone: TokenHolder, tables: CurrentTables, speaker: CurrentSpeaker
) -> None:
    changes, view = body.changes, tables.view(Reader(phone.table))
    try:
        if body.ends_summoning:
            changes = with_placed(changes, view.state)
        real_tables.correct_table(tables, phone, body.version, changes, body.ends_summoning)
    except Mistake as mistake:
        raise _impossible(mistake, speaker, view.state.rules.content) from None


@router.post(f"{GAME}/draft")
def draft(
    body: Drafting, onlooker: Onlooker, tables: CurrentTables, speaker: CurrentSpeaker
) -> dict[str, object]:
    """Stores nothing: the phone keeps a correction until it is entered."""
    view = tables.view(onlooker)
    try:
        editor = Editor(view, body.changes, body.edits, body.place, speaker.language)
    except Mistake as mistake:
        raise _impossible(mistake, speaker, view.state.rules.content) from None
    pages = editor.edited if body.is_on_show and body.edits else REGIONS
    html = render("companion/editor", editor.speaker, form=editor, focus=editor.focus, pages=pages)
    return {"changes": editor.changes, "html": html}
