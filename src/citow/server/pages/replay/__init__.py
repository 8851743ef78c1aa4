"""The replay: where it can stop, and what it shows there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypedDict

from citow.engine.events import PhaseBegan, RoundBegan
from citow.server.model import Entry, Reader
from citow.server.pages.rendering import render
from citow.server.pages.table.animation import beats_of, last_caption
from citow.server.pages.table.log import write_log
from citow.server.pages.table.parts import asked_god, pile, position_parts, tray
from citow.server.pages.table.scene import Frame
from citow.server.tables.service import Tables
from citow.text import Speaker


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


def replay_frame(
    tables: Tables,
    reader: Reader,
    language: str,
    version: int,
    events: int | None,
    with_beats: bool,
) -> Frame:
    """The table at one stop. The hands are open only if the game is over."""
    view = tables.view(reader, version)
    speaker = Speaker(language, view.state.rules)
    entries = [entry for entry in tables.history(reader, 0, version) if not entry.undone]
    acting, hands = asked_god(view), tables.hands(reader, version)
    if events is not None and entries[-1].kind == "move":
        entries[-1] = replace(entries[-1], events=entries[-1].events[:events])
        view, acting = tables.view_during(reader, entries[-1]), None

    parts = position_parts(reader.table, view, speaker, acting)
    parts["caption"] = last_caption(entries, speaker)
    if reader.god and not hands:
        parts["tray"] = tray(view, speaker)
    else:
        piles = {god: pile(hand, view.state, speaker) for god, hand in hands.items()}
        parts["tray"] = render("replay/open-hands", speaker, hands=piles)

    beats = beats_of(tables, reader, entries[-1:], speaker) if with_beats else []
    for beat in beats:
        beat.parts.pop("tray", None)
    return Frame(version, beats, parts, write_log(entries, speaker), is_whole_log=True)
