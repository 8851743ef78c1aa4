"""Everything that a reader's page needs to get from the version it shows to a later one."""

from dataclasses import dataclass

from citow.engine.view import View
from citow.tables.model import Reader
from citow.tables.service import Tables
from citow.text import Speaker
from citow.web.pages.answers import offered_cards, steps
from citow.web.pages.beats import Beat, beats_of
from citow.web.pages.log import write_log
from citow.web.pages.parts import Parts, asked_god, position_parts, tray
from citow.web.pages.rendering import render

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


def live_scene(
    tables: Tables, reader: Reader, language: str, after: int, with_beats: bool, held: list[str]
) -> Scene:
    """`held` are the gods whose seats share the reader's screen."""
    table = reader.table
    if after == 0:
        # Only a newcomer to a game that has hardly begun is shown it from the start.
        with_beats = with_beats and table.round == 1 and not tables.last_move(reader)
    version = min(table.version, after + MOST_VERSIONS_PLAYED_OUT) if with_beats else table.version
    is_current = version == table.version
    view = tables.view(reader, version)
    speaker = Speaker(language, view.state.rules)

    # The log outlasts the curtain, so on a shared screen it tells only what all may know.
    onlooker = Reader(table) if len(held) > 1 else reader
    entries = tables.history(onlooker, after, version)
    beats = beats_of(tables, reader, entries, speaker) if with_beats else []
    # An undo strikes out lines that the page has written already.
    is_whole_log = not 0 < after <= version or any(entry.kind == "undo" for entry in entries)
    unwritten = tables.history(onlooker, 0, version) if is_whole_log else [] if beats else entries

    awaited = table.to_move if is_current and table.awaits(table.to_move) else None
    parts = position_parts(table, view, speaker, asked_god(view))
    parts |= _player_parts(tables, reader, view, speaker, awaited, held)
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
        prompt = render("parts/prompt", speaker, steps=steps(view, speaker), god=god)
    else:
        is_shared = god is not None and awaited in held
        prompt = render("parts/waiting", speaker, table=table, view=view, is_shared=is_shared)

    if god:
        below = tray(view, speaker, offered_cards(view) if is_asked else None)
    else:
        below = render("parts/curtain", speaker, table=table, held=held, awaited=awaited)

    has_news = 0 < tables.last_move(reader) < table.version
    tools = render("parts/tools", speaker, undo=tables.undo_offer(reader), has_news=has_news)
    return {"prompt": prompt, "tray": below, "tools": tools}
