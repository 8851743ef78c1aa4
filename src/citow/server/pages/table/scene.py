"""Everything that a reader's page needs to get from the version it shows to a later one."""

from dataclasses import dataclass
from typing import NamedTuple

from citow.engine.view import View
from citow.server.model import Reader
from citow.server.pages.rendering import render
from citow.server.pages.table.animation import Beat, beats_of
from citow.server.pages.table.guide import Page, lesson_part, open_page
from citow.server.pages.table.log import write_log
from citow.server.pages.table.parts import Parts, asked_god, position_parts, tray
from citow.server.pages.table.prompt import offered_cards, steps
from citow.server.tables.service import Tables
from citow.text import Speaker

# Bots never wait for an audience, so a page that is far behind is served in helpings.
MOST_VERSIONS_PLAYED_OUT = 6


@dataclass(frozen=True)
class Frame:
    """The `beats` come first; then the page shows `parts` and writes `log`."""

    version: int
    beats: list[Beat]
    parts: Parts
    log: str
    is_whole_log: bool


@dataclass(frozen=True)
class Scene(Frame):
    latest: int
    awaited: str | None  # the god whose player, not a bot, must decide now
    is_over: bool
    has_open_seats: bool
    events: int | None  # how many of the version's have happened, if not all
    lesson: int | None
    is_held: bool  # by a lesson, which the player must read before the page goes on


class Shown(NamedTuple):
    """How far a page has come: the `version`, `events` and `lesson` of its last scene."""

    version: int = 0
    events: int | None = None
    lesson: int = 0


def live_scene(
    tables: Tables, reader: Reader, language: str, shown: Shown, with_beats: bool, held: list[str]
) -> Scene:
    """`held` are the gods whose seats share the reader's screen."""
    table, after = reader.table, shown.version
    page = open_page(tables, reader, shown.lesson)
    if page and page.holds_the_game:
        return _held_scene(tables, reader, language, shown, with_beats, page)
    if after == 0:
        # Only a newcomer to a game that has hardly begun is shown it from the start.
        with_beats = with_beats and table.round == 1 and not (page or tables.last_move(reader))
    version = min(table.version, after + MOST_VERSIONS_PLAYED_OUT) if with_beats else table.version
    is_current = version == table.version
    view = tables.view(reader, version)
    speaker = Speaker(language, view.state.rules)

    # The log outlasts the curtain, so on a shared screen it tells only what all may know.
    onlooker = Reader(table) if len(held) > 1 else reader
    entries = tables.history(onlooker, after - (shown.events is not None), version)
    beats = beats_of(tables, reader, entries, speaker)[shown.events :] if with_beats else []
    # An undo strikes out lines that the page has written already.
    is_undone = any(entry.kind == "undo" for entry in entries)
    is_whole_log = not 0 < after <= version or is_undone or shown.events is not None
    unwritten = tables.history(onlooker, 0, version) if is_whole_log else [] if beats else entries

    awaited = table.to_move if is_current and table.awaits(table.to_move) else None
    parts = position_parts(table, view, speaker, asked_god(view))
    parts |= _player_parts(tables, reader, view, speaker, awaited, held)
    parts["guide"] = lesson_part(page, view, speaker) if page and is_current else ""
    return Scene(
        version=version,
        beats=beats,
        parts=parts,
        log=write_log(unwritten, speaker),
        is_whole_log=is_whole_log,
        latest=table.version,
        awaited=awaited,
        is_over=is_current and table.result is not None,
        has_open_seats=any(seat.is_open for seat in table.seats.values()),
        events=None,
        lesson=page.number if page else None,
        is_held=False,
    )


def _held_scene(
    tables: Tables, reader: Reader, language: str, shown: Shown, with_beats: bool, page: Page
) -> Scene:
    """The game may have gone further, but the page stops where the lesson does."""
    last = page.story[-1]
    view = tables.view(reader, last.version)
    acting = asked_god(view)
    if page.events is not None:
        view, acting = tables.view_during(reader, last), None
    speaker = Speaker(language, view.state.rules)

    first = shown.version + (shown.events is None)
    untold = [entry for entry in page.story if entry.version >= first]
    is_played = with_beats and shown.version > 0
    beats = beats_of(tables, reader, untold, speaker)[shown.events :] if is_played else []
    parts = position_parts(reader.table, view, speaker, acting) | {
        "prompt": render("table/reading", speaker),
        "tray": tray(view, speaker),
        "tools": render("table/tools", speaker, undo=tables.undo_offer(reader), has_news=False),
        "guide": lesson_part(page, view, speaker),
    }
    return Scene(
        version=last.version,
        beats=beats,
        parts=parts,
        log=write_log(page.story, speaker),
        is_whole_log=True,
        latest=reader.table.version,
        awaited=None,
        is_over=False,
        has_open_seats=False,
        events=page.events,
        lesson=page.number,
        is_held=True,
    )


def _player_parts(
    tables: Tables,
    reader: Reader,
    view: View,
    speaker: Speaker,
    awaited: str | None,
    held: list[str],
) -> Parts:
    table, god = reader.table, reader.god
    held = [one for one in table.seats if one in held]
    is_asked = god is not None and awaited == god
    if is_asked:
        prompt = render("table/prompt", speaker, steps=steps(view, speaker), god=god)
    else:
        is_shared = god is not None and awaited in held
        prompt = render("table/waiting", speaker, table=table, view=view, is_shared=is_shared)

    if god:
        below = tray(view, speaker, offered_cards(view) if is_asked else None)
    else:
        below = render("table/curtain", speaker, table=table, held=held, awaited=awaited)

    has_news = 0 < tables.last_move(reader) < table.version and not table.guided
    tools = render("table/tools", speaker, undo=tables.undo_offer(reader), has_news=has_news)
    return {"prompt": prompt, "tray": below, "tools": tools}
