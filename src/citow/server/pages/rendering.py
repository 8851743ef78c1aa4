"""The templates, and what all of them may use."""

import time
import zlib
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, PrefixLoader, StrictUndefined, Template
from jinja2.runtime import Macro
from markupsafe import Markup

from citow.bots import LEVELS
from citow.content.ids import GODS
from citow.server.clock import PRESETS
from citow.server.errors import TableError
from citow.server.http.dependencies import language_of
from citow.server.http.errors import STATUS, explain, refusal
from citow.server.model import NAME_LENGTH, Seat, Table
from citow.text import Speaker, percent
from citow.text.phrasebook import keys_under

ROOT = Path(__file__).parent
PAGES = (
    "table",
    "board",
    "lobby",
    "learn",
    "replay",
    "review",
    "reference",
    "referee",
    "workshop",
    "trial",
    "companion",
    "clubs",
    "phones",
    "players",
    "holiday",
)
# Every redrawn piece names these files. Their addresses change when they do, so that a browser
# may keep them for good.
_DRAWINGS = sorted((ROOT / "common/static/art").glob("*.svg"))
ART_VERSION = f"v={zlib.crc32(b''.join(file.read_bytes() for file in _DRAWINGS)):x}"
ART = {file.stem: f"/static/art/{file.name}?{ART_VERSION}" for file in _DRAWINGS}

# One object for each language and rules, so that what it has said can be kept by it.
speaker_of = lru_cache(maxsize=256)(Speaker)

# Each language under its own name, so that a reader lost in the other one can find it.
LANGUAGE_NAMES = {"en": "English", "hu": "Magyar"}


def script_words(speaker: Speaker) -> dict[str, object]:
    """The few sentences that scripts say by themselves."""
    words = {key: speaker.say(f"script.{key}") for key in keys_under(speaker.language, "script")}
    return {**words, "gods": {god: speaker.name(god) for god in GODS}}


def player_of(seat: Seat, speaker: Speaker) -> str:
    """Who sits in a seat."""
    if seat.bot:
        bot = speaker.say(f"player.bot.{seat.bot}")
        key = "player.resigned" if seat.resigned else "player.stand-in"
        return speaker.say(key, bot=bot) if seat.human else bot
    if seat.is_open:
        return speaker.say("player.open")
    return seat.name or speaker.say("player.human")


def level_choices(speaker: Speaker) -> dict[str, str]:
    """The weakest first. Each has its rank, since the names alone do not put them in order."""
    return {
        level: speaker.say(
            "player.level", bot=speaker.say(f"player.bot.{level}"), rank=rank, ranks=len(LEVELS)
        )
        for rank, level in enumerate(LEVELS, 1)
    }


def is_on_holiday(table: Table, seat: Seat) -> bool:
    """Whether a holiday stops that seat's clock now."""
    is_by_the_day = table.clock is not None and not table.clock.is_live
    return is_by_the_day and seat.holiday.starts <= time.time() < seat.holiday.ends


def cached_macros(templates: Environment, name: str) -> dict[str, Callable[..., str]]:
    """A template's macros, each run once for the same arguments, since Jinja's calls are slow."""
    exported = vars(templates.get_template(name).module).items()
    return {
        key: lru_cache(maxsize=4096, typed=True)(partial(macro))
        for key, macro in exported
        if isinstance(macro, Macro)
    }


_templates = Environment(
    loader=PrefixLoader(
        {folder: FileSystemLoader(ROOT / folder / "templates") for folder in (*PAGES, "common")}
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters["percent"] = percent
_templates.globals["art"] = ART
_templates.globals.update(
    cached_macros(_templates, "common/marks.html"),
    clock_presets=PRESETS,
    languages=LANGUAGE_NAMES,
    level_choices=level_choices,
    name_length=NAME_LENGTH,
    player_of=player_of,
    script_words=script_words,
)


@cache
def loaded(templates: Environment, name: str) -> Template:
    """Every rendering copies the globals, and from Jinja's own chain of maps that is slow."""
    template = templates.get_template(name)
    template.globals = dict(template.globals)
    return template


def render(template: str, speaker: Speaker, **values: Any) -> Markup:
    found = loaded(_templates, f"{template}.html")
    return Markup(found.render(speaker=speaker, t=speaker.say, **values).strip())


def respond(template: str, speaker: Speaker, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(template, speaker, **values))


async def error_page(request: Request, error: TableError) -> Response:
    """A whole page in place of one that cannot be shown. Scripts are refused in JSON."""
    if not request.scope["path"].startswith(
        ("/games/", "/join/", "/companion", "/rules", "/workshop")
    ):
        return refusal(request, error)
    speaker = Speaker(language_of(request))
    page = render("common/missing", speaker, reason=explain(error, speaker))
    return HTMLResponse(page, STATUS[type(error)])
