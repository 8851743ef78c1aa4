"""Turns what happened into animation frames, one for each event, which the page plays in order.

Events that belong together, such as a roll and its kills, are staged at once, by the last of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby

from citow.engine.chance import LOWEST_HIT
from citow.engine.events import BOOKKEEPING, Event, PhaseBegan
from citow.engine.rules import Rules
from citow.learn.cards import CardFace
from citow.server.model import Entry, Reader
from citow.server.pages.rendering import render
from citow.server.pages.table.log import actor, event_line, write_event, write_log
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
# Taking a card's offer has no event of its own, so these come first, and are news to the taker.
OUTCOMES = {"roll", "score"}
UNSTAGED_PHASES = {"old-world", "draw"}


@dataclass
class Frame:
    log: str
    parts: Parts = field(default_factory=dict)
    ms: int = 0
    caption: str = ""
    stage: str = ""
    region: str | None = None


def frames_of(
    tables: Tables, reader: Reader, entries: Sequence[Entry], speaker: Speaker
) -> list[Frame]:
    frames = []
    for entry in entries:
        if not entry.events or entry.undone:
            frames.append(Frame(write_log([entry], speaker)))
        else:
            if entry.timed_out:
                frames.append(Frame(write_log([replace(entry, events=())], speaker)))
            frames += _play_through(tables, reader, entry, speaker)
    return frames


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


def _play_through(
    tables: Tables, reader: Reader, entry: Entry, speaker: Speaker
) -> Iterator[Frame]:
    # Players need not be told what they have just done themselves.
    is_own = entry.kind == "move" and entry.god == reader.god == entry.events[0].god
    known = 1 if is_own and not entry.bot and entry.events[0].kind not in OUTCOMES else 0
    staged, spectator = _stagings(entry, known), Reader(reader.table)
    for index, event in enumerate(entry.events):
        frame = Frame(write_event(event, speaker, False))
        if index in staged or index < known:
            public = tables.view_during(spectator, entry, index + 1)
            frame.parts = position_parts(reader.table, public, reader.god, speaker, actor(event))
            if reader.god:
                frame.parts["tray"] = tray(tables.view_during(reader, entry, index + 1), speaker)
        if together := staged.get(index):
            lead = together[0]
            frame.ms = MS.get(lead.kind, USUAL_MS) + FOLLOWER_MS * (len(together) - 1)
            frame.caption = _caption(lead, speaker)
            frame.stage = _stage(tuple(together), speaker, public.state.rules)
            frame.region = lead.region
        yield frame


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
    return event.kind not in BOOKKEEPING


@lru_cache(maxsize=2048)
def _caption(event: Event, speaker: Speaker) -> str:
    return render("table/caption", speaker, line=event_line(event, speaker), region=event.region)


@lru_cache(maxsize=2048)
def _stage(together: tuple[Event, ...], speaker: Speaker, rules: Rules) -> str:
    lead = together[0]
    card = event_line(lead, speaker).card
    return render(
        "table/stage",
        speaker,
        lead=lead,
        by_god=[(god, list(its)) for god, its in groupby(together, lambda event: event.god)],
        card=CardFace(card, rules, speaker) if card else None,
        lowest_hit=LOWEST_HIT,
    )
