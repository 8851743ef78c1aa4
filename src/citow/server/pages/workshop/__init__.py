"""The workshop's page. The browser keeps the owner's sets, and sends one with every request."""

import json
import secrets
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel

from citow.content import Content
from citow.formats.content import changed_content
from citow.formats.content.export import as_changes, file_text
from citow.formats.mistakes import Mistake, Problem
from citow.formats.parsing import LARGEST_FILE, parse_data, validated
from citow.server.errors import Invalid
from citow.server.http.dependencies import CurrentSpeaker, Slow, metered
from citow.server.pages.rendering import render, respond
from citow.server.pages.workshop import items
from citow.server.pages.workshop.box import Box
from citow.server.pages.workshop.editor import Editor, cautions
from citow.server.pages.workshop.items import CardItem, Item, plain
from citow.server.pages.workshop.parts import control_id
from citow.server.tables.sets import worded
from citow.text import Speaker

router = APIRouter()


class View(BaseModel):
    """With neither a deck nor an item, the whole box."""

    deck: str = ""
    item: str = ""
    mode: str = ""  # or "edit", "copy" or "print"


class Asked(BaseModel):
    changes: dict[str, Any]
    checked: list[str] = []
    drafts: dict[str, dict[str, Any]] = {}
    view: View = View()
    action: Literal["match", "take-out", "restore", "save"] | None = None


@router.get("/workshop")
def page(speaker: CurrentSpeaker) -> Response:
    return respond(
        "workshop/workshop", speaker, largest_file=LARGEST_FILE, longest=items.LONGEST_TITLE
    )


@router.post("/parts/workshop/{work}", dependencies=[metered("workshop_per_minute")])
async def work(
    work: Literal["view", "opened", "saved"],
    request: Request,
    speaker: CurrentSpeaker,
    slow: Slow,
    name: str = "",
) -> Response:
    answer = {"view": _viewed, "opened": _opened, "saved": _saved}[work]
    file = await request.body(), name if work == "opened" else ".json"
    return await slow.run(_answered, answer, file, speaker.language)


# The rest runs in a worker process.


def _answered(
    answer: Callable[[Any, str], Response], file: tuple[bytes, str], language: str
) -> Response:
    try:
        return answer(parse_data(*file), language)
    except Mistake as mistake:
        raise Invalid("bad-set", cause=worded(mistake, Speaker(language))) from None


def _json(answer: object) -> Response:
    """In ASCII, since a draft can hold half a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(answer), media_type="application/json")


def _in_plain_words(mistake: Mistake, language: str) -> str:
    """For somebody who has used the editor, and so knows nothing of a file's keys."""
    speaker = Speaker(language)

    def sentence(problem: Problem) -> str:
        key = problem.key.replace("content.", "workshop.")
        plainer = Problem(key, **problem.values) if speaker.has(f"mistake.{key}") else problem
        return plainer.worded(speaker, lambda god: speaker.noun(god, "the"))

    return " ".join(one if isinstance(one, str) else sentence(one) for one in mistake.problems)


def _opened(changes: object, _language: str) -> Response:
    return _json(as_changes(changed_content(changes)))


def _saved(changes: object, _language: str) -> Response:
    """Unchecked, so that a set which this version refuses can still be taken away and mended."""
    table = validated(Asked, {"changes": changes}).changes
    try:
        return PlainTextResponse(file_text(table))
    except ValueError as error:  # a null, or half a surrogate pair
        raise Mistake((), Problem("file.invalid", format="TOML", cause=error)) from None


@lru_cache(maxsize=16)
def _content(changes_json: str) -> Content:
    """Checking a set is slow, and most requests bring the same one as the last."""
    return changed_content(json.loads(changes_json))


def _viewed(body: object, language: str) -> Response:
    asked = validated(Asked, body)
    box = Box(_content(json.dumps(asked.changes)), language, asked.checked)
    refused = None
    if asked.action and (item := box.find(asked.view.item)):
        try:
            box = _act(asked, box, item)
        except Mistake as mistake:
            refused = _in_plain_words(mistake, language)
    kept = asked.model_dump(include={"changes", "checked", "drafts"})
    return _json({"set": kept if asked.action else None, "refused": refused} | _drawn(asked, box))


def _act(asked: Asked, box: Box, item: Item) -> Box:
    """Changes `asked` to what follows the action, unless the set would be unplayable."""
    data, id_ = plain(box.content), item.id
    if asked.action == "save":
        form = item.form(asked.drafts.get(id_) or item.draft(box.data), box.speaker)
        if not form.is_finished:
            return box
        id_ = item.save(form, data)
    elif id_ not in box.items:
        return box
    elif asked.action == "match":
        item.confirm(data)
    elif asked.action == "restore":
        item.restore(data, box.speaker)
    elif isinstance(item, CardItem):
        item.take_out(data)
    changes = as_changes(validated(Content, data))
    content = _content(json.dumps(changes))

    asked.changes = changes
    asked.checked = [one for one in asked.checked if one != id_]
    asked.checked += [] if asked.action == "restore" else [id_]
    if asked.action in ("save", "restore"):
        asked.drafts.pop(item.id, None)
    deck = box.deck_with(item)
    if asked.action in ("match", "take-out"):
        following = box.next_after(item)
        id_ = following.id if following else ""
    asked.view = View(deck=deck.id if deck else "", item=id_)
    return Box(content, box.speaker.language, asked.checked)


def _drawn(asked: Asked, box: Box) -> dict[str, Any]:
    view, speaker = asked.view, box.speaker
    item, deck = box.find(view.item), box.deck(view.deck)
    values: dict[str, Any] = {"box": box, "drafts": asked.drafts, "items": items}
    values |= {"cautions": cautions, "control_id": control_id}
    values["fresh"] = secrets.token_hex(4)  # for the id of a card that may be added
    draft = None
    if view.mode == "print":
        template = "print"
    elif item and view.mode in ("edit", "copy"):
        draft = asked.drafts.get(item.id) or item.draft(box.data)
        if item.id not in (*box.items, *asked.drafts) and deck:
            draft |= {"set": "base" if deck.set == deck.god else deck.set}
            draft |= {"god": deck.god} if deck.god else {}
        values["editor"] = editor = Editor(box, item, draft)
        values["mistake"] = editor.mistake and _in_plain_words(editor.mistake, speaker.language)
        template = view.mode
    elif deck := (item and box.deck_with(item)) or (None if view.item == "house/rules" else deck):
        item = item if item in deck.items else next(iter(box.unchecked(deck)), None)
        view, template = View(deck=deck.id, item=item.id if item else ""), "deck"
    else:
        view, template = View(), "box"
    html = render(f"workshop/{template}", speaker, view=view, item=item, deck=deck, **values)
    return {"view": view.model_dump(), "draft": draft, "html": html}
