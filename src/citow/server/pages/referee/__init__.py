"""The referee's page. The browser keeps the position and sends it with every click."""

import json
from collections.abc import Callable
from typing import Annotated, Final, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel, Field

from citow.analysis.edits import Edit, edited, mistake_in, new_position
from citow.content import Content
from citow.content.ids import REGIONS
from citow.formats.mistakes import Mistake
from citow.formats.parsing import LARGEST_FILE, parse_data
from citow.formats.positions import read_position
from citow.formats.positions.model import Position, as_data, as_toml
from citow.server.http.dependencies import CurrentSpeaker, CurrentTables, Slow
from citow.server.pages.referee.form import Fault, Focus, Form
from citow.server.pages.referee.result import Result
from citow.server.pages.rendering import render, respond
from citow.text import Speaker

router = APIRouter()

# An edit may play the position through a few times, so this bounds a request's work.
MOST_EDITS: Final = 6

T = TypeVar("T")
Work = Callable[[T, Content, Speaker], Response]


class EditRequest(BaseModel):
    # JSON within JSON, since a browser would round a long seed. Null for a new position.
    position: str | None = None
    focus: Focus = Focus()
    edits: Annotated[list[Edit], Field(max_length=MOST_EDITS)] = []

    def read(self, content: Content) -> Position:
        if self.position is None:
            return new_position()
        return read_position(parse_data(self.position.encode(errors="replace"), ".json"), content)


class SaveRequest(EditRequest):
    focus: Focus = Focus(typed_dice=False)


@router.get("/referee")
def page(speaker: CurrentSpeaker) -> Response:
    return respond("referee/referee", speaker, most_edits=MOST_EDITS, largest_file=LARGEST_FILE)


@router.post("/parts/referee")
async def edit(
    body: EditRequest, tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    return await slow.run(_answered, _edited, body, tables.content.to_json(), speaker.language)


@router.post("/parts/referee/file")
async def open_file(
    request: Request, name: str, tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    file = await request.body(), name
    return await slow.run(_answered, _opened, file, tables.content.to_json(), speaker.language)


@router.post("/parts/referee/saved")
async def save(
    body: SaveRequest, tables: CurrentTables, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    return await slow.run(_answered, _saved, body, tables.content.to_json(), speaker.language)


# The rest runs in a worker process.


def _answered(work: Work[T], given: T, content_json: str, language: str) -> Response:
    content, speaker = Content.from_json(content_json), Speaker(language)
    try:
        return work(given, content, speaker)
    except Mistake as mistake:
        detail = Fault.of(mistake, speaker, content).in_full
        return JSONResponse({"detail": detail, "code": "bad-position"}, 422)


def _edited(body: EditRequest, content: Content, speaker: Speaker) -> Response:
    position, refused = body.read(content), None
    for edit in body.edits:
        try:
            position = edited(position, edit, content, body.focus.typed_dice)
        except Mistake as mistake:
            refused = Fault.of_edit(mistake, edit, speaker, content)
    return _shown(Form(position, content, body.focus, speaker.language, refused))


def _opened(file: tuple[bytes, str], content: Content, speaker: Speaker) -> Response:
    """An impossible position opens at its mistake. While it is open, the focus has its mode."""
    position = read_position(parse_data(*file), content, phases=["battle"])
    focus = Focus(pane="result", typed_dice=position.typed_dice)
    position = read_position(as_data(position) | {"typed_dice": False}, content)
    if regions := list(position.regions()):
        focus = focus.but(region=REGIONS[regions[0]])
    if impossible := mistake_in(position, content):
        focus = focus.on(impossible.place)
    return _shown(Form(position, content, focus, speaker.language))


def _saved(body: SaveRequest, content: Content, _speaker: Speaker) -> Response:
    position = body.read(content).model_copy(update={"typed_dice": body.focus.typed_dice})
    return PlainTextResponse(as_toml(position))


def _shown(form: Form) -> Response:
    result = form.playthrough and Result(form.playthrough, form.position, form.speaker)
    html = render("referee/form", form.speaker, form=form, focus=form.focus, result=result)
    position = json.dumps(as_data(form.position), separators=(",", ":"))
    return JSONResponse({"position": position, "focus": form.focus.model_dump(), "html": html})
