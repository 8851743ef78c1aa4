"""What a reader's page needs to get from the version that it shows to a later one.

An update carries a digest of each of the page's parts. The page sends them back with its next
request and gets only the parts that differ, so no process has to remember what a page shows.
"""

import time
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from pydantic import BaseModel, NonNegativeInt

from citow.content.ids import GodId
from citow.engine.view import View
from citow.server.model import Reader, Seat, Table
from citow.server.orders import Orders
from citow.server.pages.rendering import is_on_holiday, render, speaker_of
from citow.server.pages.table.animation import Frame, frames_of
from citow.server.pages.table.clock import clock_part
from citow.server.pages.table.forecast import NO_MARKS, forecast_parts
from citow.server.pages.table.guide import OpenLesson, lesson_part, open_lesson
from citow.server.pages.table.log import write_log
from citow.server.pages.table.orders import may_plan, notices, planning_prompt
from citow.server.pages.table.parts import Parts, asked_god, position_parts, tray
from citow.server.pages.table.prompt import offered_cards, render_prompt
from citow.server.tables.clocks import loses_seat
from citow.server.tables.history import Undo
from citow.server.tables.service import Tables
from citow.text import Speaker

# Bots never wait for an audience, so a page that is far behind gets a few moves at a time.
MOST_VERSIONS_ANIMATED = 6
DIGEST_LENGTH = 8


@dataclass
class Update:
    """The `frames` come first; then the page shows `parts` and writes `log`."""

    version: int
    frames: list[Frame]
    parts: Parts
    log: str
    is_whole_log: bool
    digests: str = ""

    def drop_unchanged(self, digests: str = "") -> None:
        """Leaves out each part that the page will be showing already when its turn comes."""
        names, starts = sorted(self.parts), range(0, len(digests), DIGEST_LENGTH)
        shown = {
            name: digests[at : at + DIGEST_LENGTH] for name, at in zip(names, starts, strict=False)
        }
        steps: list[Frame | Update] = [*self.frames, self]
        for step in steps:
            fresh = {name: _digest(name, part) for name, part in step.parts.items()}
            step.parts = {n: part for n, part in step.parts.items() if fresh[n] != shown.get(n)}
            shown |= fresh
        self.digests = "".join([shown[name] for name in names])


@lru_cache(maxsize=4096)
def _digest(name: str, part: str) -> str:
    return urlsafe_b64encode(sha256(f"{name} {part}".encode()).digest())[:DIGEST_LENGTH].decode()


@dataclass(kw_only=True)
class LiveUpdate(Update):
    latest: int
    lesson: int | None
    awaited: str | None = None  # the god whose player, not a bot, must decide now
    is_over: bool = False
    has_open_seats: bool = False
    events: int | None = None  # how many of the version's have happened, if not all
    is_held: bool = False  # by a lesson, which the player must read before the page goes on
    plan: int | None = None  # the revision of the reader's orders, if the parts show their plan
    now: float | None = None  # the server's time, for a page that counts down


class Shown(BaseModel):
    """A page's request: how far it has come, as its last update said, and what it wants."""

    after: NonNegativeInt = 0  # the version
    events: NonNegativeInt | None = None
    lesson: int = 0
    digests: str = ""
    animate: bool = False
    planning: bool = False
    held: list[GodId]  # the gods whose seats share the screen


def live_update(tables: Tables, reader: Reader, language: str, shown: Shown) -> LiveUpdate:
    opened = open_lesson(tables, reader, shown.lesson)
    if opened and opened.holds_the_game:
        update = _to_lesson(tables, reader, language, shown, opened)
    else:
        update = _to_latest(tables, reader, language, shown, opened)
    update.drop_unchanged(shown.digests)
    return update


def _to_latest(
    tables: Tables, reader: Reader, language: str, shown: Shown, opened: OpenLesson | None
) -> LiveUpdate:
    table, after, animate = reader.table, shown.after, shown.animate
    held = [god for god in table.seats if god in shown.held]
    if after == 0:
        # Only a newcomer to a game that has hardly begun is shown it from the start.
        animate = animate and table.round == 1 and not (opened or tables.last_move(reader))
    version = min(table.version, after + MOST_VERSIONS_ANIMATED) if animate else table.version
    is_current = version == table.version
    view, public = tables.view(reader, version), tables.view(Reader(table), version)
    speaker = speaker_of(language, view.state.rules)

    # The log outlasts the curtain, so on a shared screen it tells only what all may know.
    onlooker = Reader(table) if len(held) > 1 else reader
    entries = tables.history(onlooker, after - (shown.events is not None), version)
    frames = frames_of(tables, reader, entries, speaker)[shown.events :] if animate else []
    # An undo strikes out lines that the page has written already.
    is_undone = any(entry.kind == "undo" for entry in entries)
    is_whole_log = not 0 < after <= version or is_undone or shown.events is not None
    unwritten = tables.history(onlooker, 0, version) if is_whole_log else [] if frames else entries

    awaited = table.to_move if is_current and table.awaits(table.to_move) else None
    orders = tables.orders.of(reader) if reader.god else Orders()
    can_plan = may_plan(reader, tables.view(reader))
    plan = tables.orders.plan(reader, orders) if can_plan and shown.planning else None
    if plan and is_current:
        public = plan.public
        own = {
            "prompt": planning_prompt(plan, orders, speaker),
            "tray": tray(plan.view, speaker, offered_cards(plan.view)),
        }
    else:
        queued = len(orders.turns) if can_plan else None
        own = _player_parts(reader, view, public, speaker, awaited, held, queued)
    acting = None if table.is_called_off else asked_god(view)
    parts = position_parts(table, public, reader.god, speaker, acting) | own
    controls = _controls(tables, reader, held, speaker)
    parts |= controls | {"orders": notices(tables, reader, orders, bool(plan), speaker)}
    if frames:
        # These cannot wait until the frames have been played.
        frames[0].parts |= controls
        if len(held) > 1 and not reader.god:
            frames[0].parts["tray"] = _curtain(table, held, None, speaker)
            frames[0].parts["orders"] = ""
    parts |= forecast_parts(public, speaker) if is_current else NO_MARKS
    parts["guide"] = lesson_part(opened, view, speaker) if opened and is_current else ""
    return LiveUpdate(
        version=version,
        frames=frames,
        parts=parts,
        log=write_log(unwritten, speaker),
        is_whole_log=is_whole_log,
        latest=table.version,
        lesson=opened.number if opened else None,
        awaited=awaited,
        is_over=is_current and table.result is not None,
        has_open_seats=any(seat.is_open for seat in table.seats.values()),
        plan=orders.revision if plan else None,
        now=time.time() if table.clock else None,
    )


def _to_lesson(
    tables: Tables, reader: Reader, language: str, shown: Shown, opened: OpenLesson
) -> LiveUpdate:
    """The game may have gone further, but the page stops where the lesson does."""
    last, readers = opened.history[-1], (reader, Reader(reader.table))
    is_whole = opened.events is None
    view, public = (
        tables.view(one, last.version) if is_whole else tables.view_during(one, last)
        for one in readers
    )
    speaker = speaker_of(language, view.state.rules)

    first = shown.after + (shown.events is None)
    unseen = [entry for entry in opened.history if entry.version >= first]
    is_played = shown.animate and shown.after > 0
    acting = asked_god(view) if is_whole else None
    return LiveUpdate(
        version=last.version,
        frames=frames_of(tables, reader, unseen, speaker)[shown.events :] if is_played else [],
        parts={
            **position_parts(reader.table, public, reader.god, speaker, acting),
            **(forecast_parts(public, speaker) if is_whole else NO_MARKS),
            "prompt": render("table/lesson-prompt", speaker),
            "tray": tray(view, speaker),
            **_controls(tables, reader, [], speaker),
            "orders": "",
            "guide": lesson_part(opened, view, speaker),
        },
        log=write_log(opened.history, speaker),
        is_whole_log=True,
        latest=reader.table.version,
        lesson=opened.number,
        events=opened.events,
        is_held=True,
    )


def _player_parts(
    reader: Reader,
    view: View,
    public: View,
    speaker: Speaker,
    awaited: str | None,
    held: Sequence[str],
    queued: int | None,
) -> Parts:
    table, god = reader.table, reader.god
    is_asked = god is not None and awaited == god
    if is_asked:
        prompt = render_prompt(view, speaker)
    elif table.is_called_off:
        prompt = render("table/called-off", speaker)
    else:
        is_shared = god is not None and len(held) > 1
        seat = table.seats.get(asked_god(public) or "")
        is_away = seat is not None and is_on_holiday(table, seat)
        prompt = _waiting(public, seat, is_away, is_shared, bool(table.rematch), queued, speaker)

    if is_asked and (offered := offered_cards(view)):
        below = tray(view, speaker, offered)
    elif god:
        below = tray(view, speaker)
    else:
        below = _curtain(table, held, awaited, speaker)
    return {"prompt": prompt, "tray": below}


def _curtain(table: Table, held: Sequence[str], awaited: str | None, speaker: Speaker) -> str:
    return render("table/curtain", speaker, table=table, held=held, awaited=awaited)


def _controls(tables: Tables, reader: Reader, held: Sequence[str], speaker: Speaker) -> Parts:
    """For every seat at the screen, whoever's hand is on show. They tell nothing secret."""
    table, is_shared = reader.table, len(held) > 1
    gods = held if is_shared else [reader.god] if reader.god else []
    undos = tuple((god, undo) for god in gods if (undo := tables.undo_offer(Reader(table, god))))
    has_news = 0 < tables.last_move(reader) < table.version and not table.guided
    seats = {} if table.result else {god: table.seats[god] for god in gods}
    absent = [god for god, seat in seats.items() if seat.has_stand_in or seat.time_outs]
    is_last = {god: loses_seat(table, god) for god in absent}
    stand_ins = render("table/stand-ins", speaker, table=table, gods=is_last) if absent else ""
    return {
        "tools": _tools(undos, is_shared, has_news, speaker),
        "stand-ins": stand_ins,
        "clock": clock_part(table, speaker),
    }


@lru_cache(maxsize=256)
def _waiting(
    public: View,
    seat: Seat | None,
    is_away: bool,
    is_shared: bool,
    has_rematch: bool,
    queued: int | None,
    speaker: Speaker,
) -> str:
    """`queued` counts the reader's turns, if they may plan any."""
    values = {"seat": seat, "is_shared": is_shared, "has_rematch": has_rematch, "queued": queued}
    return render("table/waiting", speaker, view=public, is_away=is_away, **values)


@lru_cache(maxsize=256)
def _tools(
    undos: tuple[tuple[str, Undo], ...], is_shared: bool, has_news: bool, speaker: Speaker
) -> str:
    return render("table/tools", speaker, undos=undos, is_shared=is_shared, has_news=has_news)
