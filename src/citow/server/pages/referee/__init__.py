"""The referee's page. The browser keeps the position and sends it with every click."""

import json
from collections.abc import Callable
from typing import Annotated, Final, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel, Field

from citow.analysis.card_position import position_for
from citow.analysis.edits import Edit, edited, mistake_in, new_position
from citow.content import Content
from citow.content.ids import REGIONS
from citow.formats.mistakes import Mistake, Problem, quoted
from citow.formats.names import names_in
from citow.formats.parsing import LARGEST_FILE, parse_data
from citow.formats.positions import read_position
from citow.formats.positions.model import Position, as_data, as_toml
from citow.learn.differences import set_name
from citow.server.http.dependencies import CurrentSpeaker, Slow
from citow.server.pages.referee.form import Fault, Focus, Form
from citow.server.pages.referee.result import Result
from citow.server.pages.rendering import render, respond
from citow.server.pages.sets import CurrentSet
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
def page(chosen: CurrentSet, speaker: CurrentSpeaker) -> Response:
    return respond(
        "referee/referee",
        speaker,
        most_edits=MOST_EDITS,
        largest_file=LARGEST_FILE,
        query=chosen.query,
        set_name=set_name(chosen.content, speaker),
    )


@router.post("/parts/referee")
async def edit(
    body: EditRequest, chosen: CurrentSet, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    return await slow.run(_answered, _edited, body, chosen.content.to_json(), speaker.language)


@router.post("/parts/referee/file")
async def open_file(
    request: Request, name: str, chosen: CurrentSet, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    file = await request.body(), name
    return await slow.run(_answered, _opened, file, chosen.content.to_json(), speaker.language)


@router.post("/parts/referee/card")
async def try_card(card: str, chosen: CurrentSet, speaker: CurrentSpeaker, slow: Slow) -> Response:
    return await slow.run(_answered, _tried, card, chosen.content.to_json(), speaker.language)


@router.post("/parts/referee/saved")
async def save(
    body: SaveRequest, chosen: CurrentSet, speaker: CurrentSpeaker, slow: Slow
) -> Response:
    return await slow.run(_answered, _saved, body, chosen.content.to_json(), speaker.language)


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


def _tried(typed: str, content: Content, speaker: Speaker) -> Response:
    cards = content.every_card
    card = typed if typed in cards else next(iter(names_in(content).matches(typed, cards)), None)
    if card is None:
        raise Mistake((), Problem("not-in-set", given=quoted(typed)))
    position, region = position_for(card, content)
    focus = Focus(pane="result", region=region, typed_dice=False, card=card)
    return _shown(Form(position, content, focus, speaker.language))


def _saved(body: SaveRequest, content: Content, _speaker: Speaker) -> Response:
    position = body.read(content).model_copy(update={"typed_dice": body.focus.typed_dice})
    return PlainTextResponse(as_toml(position))


def _shown(form: Form) -> Response:
    result = form.playthrough and Result(form.playthrough, form.position, form.speaker, form.focus)
    html = render("referee/form", form.speaker, form=form, focus=form.focus, result=result)
    position = json.dumps(as_data(form.position), separators=(",", ":"))
    return JSONResponse({"position": position, "focus": form.focus.model_dump(), "html": html})
