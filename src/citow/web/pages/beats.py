"""Turns what happened into beats, which the page plays out one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from citow.engine.events import Event
from citow.engine.phases.battle import LOWEST_HIT
from citow.engine.view import View
from citow.tables.model import Entry, Reader
from citow.tables.service import Tables
from citow.text import Speaker
from citow.web.pages.faces import Face
from citow.web.pages.log import event_line, write_lines, write_log
from citow.web.pages.parts import Parts, position_parts, tray
from citow.web.pages.reenactment import reenact
from citow.web.pages.rendering import render

# How long each kind of event holds the stage, in milliseconds.
USUAL_MS = 900
MS = {
    "old-world": 3800,
    "upgrade": 2600,
    "ruin": 2400,
    "play": 2000,
    "roll": 1600,
    "dial": 1500,
    "round": 1100,
    "phase": 650,
    "pass": 650,
    "dominate": 650,
    "no-domination": 650,
    "corruption": 500,
    "place-token": 500,
    "remove-token": 500,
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
        view = tables.view(reader, max(1, entry.version - 1))
        for beat in _play_through(reader, entry, view, speaker):
            beat.parts = {k: part for k, part in beat.parts.items() if shown.get(k) != part}
            shown |= beat.parts
            beats.append(beat)
    return beats


def _play_through(reader: Reader, entry: Entry, view: View, speaker: Speaker) -> Iterator[Beat]:
    for index, event in enumerate(entry.events):
        line = event_line(event, speaker)
        beat = Beat(write_lines([line], speaker))
        # Nothing is stored from before the set-up, so its view has these events in it already.
        if entry.kind != "start":
            reenact(view.state, event)
        if _is_staged(event, entry):
            beat.parts = position_parts(reader.table, view, speaker, line.god)
            if reader.god:
                beat.parts["tray"] = tray(view, speaker)
            # Players need not be told what they have just done themselves.
            is_own_move = index == 0 and entry.god == reader.god and not entry.bot
            if not (is_own_move and entry.kind == "move" and event.god == reader.god):
                beat.ms = MS.get(event.kind, USUAL_MS)
                beat.caption = render("parts/caption", speaker, line=line)
                beat.stage = _stage(event, line.card, view, speaker)
                beat.region = event.region
        yield beat


def _is_staged(event: Event, entry: Entry) -> bool:
    if entry.kind == "start":
        return event.kind in ("round", "old-world")
    if event.kind == "phase":
        return event.detail not in UNSTAGED_PHASES
    return event.kind not in UNSTAGED


def _stage(event: Event, card: str | None, view: View, speaker: Speaker) -> str:
    face = Face(card, view.state.rules, speaker) if card else None
    return render("parts/stage", speaker, event=event, card=face, lowest_hit=LOWEST_HIT)
