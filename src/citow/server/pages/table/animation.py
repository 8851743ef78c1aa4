"""Turns what happened into beats, one for each event, which the page plays out in order.

Events that belong together, such as a roll and its kills, are staged at once, by the last of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from citow.engine.chance import LOWEST_HIT
from citow.engine.events import Event, PhaseBegan
from citow.engine.view import View
from citow.server.model import Entry, Reader
from citow.server.pages.faces import Face
from citow.server.pages.rendering import render
from citow.server.pages.table.log import event_line, write_lines, write_log
from citow.server.pages.table.parts import Parts, position_parts, tray
from citow.server.tables.service import Tables
from citow.text import Speaker

# How long each kind of event holds the stage, in milliseconds. What must be read gets longest,
# and what comes in every round and is told by its picture gets least.
USUAL_MS = 900
FOLLOWER_MS = 120
MS = {
    "old-world": 3800,
    "play": 2000,
    "upgrade": 1400,
    "ruin": 1200,
    "roll": 800,
    "pass": 650,
    "dial": 600,
    **dict.fromkeys(("kill", "kill-peasant", "remove-figure", "counter", "score"), 500),
    **dict.fromkeys(("dominate", "ruin-scored", "ban", "free"), 500),
    **dict.fromkeys(("phase", "no-domination", "corruption", "remove-corruption"), 400),
    **dict.fromkeys(("place-token", "remove-token"), 400),
}
# What shares the stage with the event that it follows in the same region.
_KILLS = ("kill", "kill-peasant", "counter", "score")
FOLLOWERS = {
    "roll": _KILLS,
    "kill": _KILLS,
    "kill-peasant": _KILLS,
    "dominate": ("score", "counter"),
    "corruption": ("corruption", "counter", "score"),
    "remove-corruption": ("remove-corruption",),
    "remove-figure": ("remove-figure",),
    "ruin": ("score",),
    "ruin-scored": ("score",),
    "dial": ("score",),
}
# Bookkeeping goes to the log alone.
UNSTAGED = {"draw", "drew", "reshuffle", "power", "clean-up", "modifier", "game-over"}
UNSTAGED_PHASES = {"old-world", "draw"}


@dataclass
class Beat:
    log: str
    ms: int = 0
    parts: Parts = field(default_factory=dict)  # those that differ from the beat before
    caption: str = ""
    stage: str = ""
    region: str | None = None


def beats_of(
    tables: Tables, reader: Reader, entries: Sequence[Entry], speaker: Speaker
) -> list[Beat]:
    beats, shown = [], Parts()
    for entry in entries:
        if not entry.events or entry.undone:
            beats.append(Beat(write_log([entry], speaker)))
            continue
        for beat in _play_through(tables, reader, entry, speaker):
            beat.parts = {k: part for k, part in beat.parts.items() if shown.get(k) != part}
            shown |= beat.parts
            beats.append(beat)
    return beats


def last_caption(entries: Sequence[Entry], speaker: Speaker) -> str:
    """The latest thing that was staged, in words."""
    latest_first = (
        event
        for entry in reversed(entries)
        for event in reversed(entry.events)
        if _is_staged(event, entry)
    )
    event = next(latest_first, None)
    return _caption(event, speaker) if event else ""


def _play_through(tables: Tables, reader: Reader, entry: Entry, speaker: Speaker) -> Iterator[Beat]:
    # Players need not be told what they have just done themselves.
    is_own = entry.kind == "move" and entry.god == reader.god == entry.events[0].god
    known = 1 if is_own and not entry.bot else 0
    staged = _stagings(entry, known)
    for index, event in enumerate(entry.events):
        line = event_line(event, speaker)
        beat = Beat(write_lines([line], speaker))
        if index in staged or index < known:
            view = tables.view_during(reader, replace(entry, events=entry.events[: index + 1]))
            beat.parts = position_parts(reader.table, view, speaker, line.god)
            if reader.god:
                beat.parts["tray"] = tray(view, speaker)
        if together := staged.get(index):
            lead = together[0]
            beat.ms = MS.get(lead.kind, USUAL_MS) + FOLLOWER_MS * (len(together) - 1)
            beat.caption = _caption(lead, speaker)
            beat.stage = _stage(together, view, speaker)
            beat.region = lead.region
        yield beat


def _stagings(entry: Entry, first: int) -> dict[int, list[Event]]:
    """The events that are staged together, by the index of the last of them."""
    staged: dict[int, list[Event]] = {}
    latest = None
    for index, event in enumerate(entry.events[first:], first):
        if _is_staged(event, entry):
            follows = latest is not None and _follows(event, staged[latest][0])
            staged[index] = [*(staged.popitem()[1] if follows else ()), event]
            latest = index
    return staged


def _follows(event: Event, lead: Event) -> bool:
    return event.kind in FOLLOWERS.get(lead.kind, ()) and event.region == lead.region


def _is_staged(event: Event, entry: Entry) -> bool:
    if entry.kind == "start":
        return event.kind in ("round", "old-world")
    if isinstance(event, PhaseBegan):
        return event.phase not in UNSTAGED_PHASES
    return event.kind not in UNSTAGED


def _caption(event: Event, speaker: Speaker) -> str:
    return render("table/caption", speaker, line=event_line(event, speaker), region=event.region)


def _stage(together: list[Event], view: View, speaker: Speaker) -> str:
    lead = together[0]
    card = event_line(lead, speaker).card
    return render(
        "table/stage",
        speaker,
        lead=lead,
        by_god=[(god, list(its)) for god, its in groupby(together, lambda event: event.god)],
        card=Face(card, view.state.rules, speaker) if card else None,
        lowest_hit=LOWEST_HIT,
    )
