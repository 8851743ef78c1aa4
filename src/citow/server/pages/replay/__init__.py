"""The replay: where it can stop, and what it shows there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypedDict

from citow.engine.events import PhaseBegan, RoundBegan
from citow.server.model import Entry, Reader
from citow.server.pages.rendering import render, speaker_of
from citow.server.pages.table.animation import frames_of, last_caption
from citow.server.pages.table.log import write_log
from citow.server.pages.table.parts import asked_god, pile, position_parts, tray
from citow.server.pages.table.update import Update
from citow.server.tables.service import Tables


class Stop(TypedDict):
    version: int
    events: int | None  # how many of the move's events have happened, if not all
    round: int
    phase: str


def stops(history: Sequence[Entry]) -> Iterator[Stop]:
    """After each move, and at the end of each phase that ran its course within one."""
    round_number = 1
    for entry in history:
        if entry.undone or entry.kind not in ("start", "move"):
            continue
        turns = [
            (at, e) for at, e in enumerate(entry.events) if isinstance(e, RoundBegan | PhaseBegan)
        ]
        for (_, begun), (ended_at, _) in pairwise(turns if entry.kind == "move" else []):
            if isinstance(begun, RoundBegan):
                round_number = begun.number
            else:
                phase = begun.phase
                yield Stop(version=entry.version, events=ended_at, round=round_number, phase=phase)
        round_number = entry.round
        yield Stop(version=entry.version, events=None, round=entry.round, phase=entry.phase)


def replay_update(
    tables: Tables,
    reader: Reader,
    language: str,
    version: int,
    events: int | None,
    animate: bool,
) -> Update:
    """The table at one stop. The hands are open only if the game is over."""
    spectator = Reader(reader.table)
    view, public = tables.view(reader, version), tables.view(spectator, version)
    speaker = speaker_of(language, view.state.rules)
    entries = [entry for entry in tables.history(reader, 0, version) if not entry.undone]
    acting, hands = asked_god(view), tables.hands(reader, version)
    if events is not None and entries[-1].kind == "move":
        entries[-1] = replace(entries[-1], events=entries[-1].events[:events])
        view, acting = tables.view_during(reader, entries[-1]), None
        public = tables.view_during(spectator, entries[-1])

    parts = position_parts(reader.table, public, reader.god, speaker, acting)
    parts["caption"] = last_caption(entries, speaker)
    if reader.god and not hands:
        parts["tray"] = tray(view, speaker)
    else:
        piles = {god: pile(hand, view.state.rules, speaker) for god, hand in hands.items()}
        parts["tray"] = render("replay/open-hands", speaker, hands=piles)

    frames = frames_of(tables, reader, entries[-1:], speaker) if animate else []
    for frame in frames:
        frame.parts.pop("tray", None)
    update = Update(version, frames, parts, write_log(entries, speaker), is_whole_log=True)
    update.drop_unchanged()
    return update
