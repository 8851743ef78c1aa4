"""The log: a line for every event, and for every act at the table."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from citow.engine.events import CardEvent, CleanedUp, Corrected, Event, SawDrawnCards
from citow.engine.shortcuts import SKIP_SUMMONING
from citow.learn.links import rule_of_event
from citow.learn.rulebook import rule_title
from citow.server.model import Entry
from citow.server.pages.rendering import render
from citow.text import Speaker


def describe_act(entry: Entry, speaker: Speaker) -> str | None:
    """None for set-up and moves, which their events describe, and for what needs no line."""
    if entry.timed_out:
        return speaker.say("server.act.late", god=entry.god)
    if entry.kind in ("start", "move", "carried-out", "keys"):
        return None
    if entry.kind == "undo" and entry.god is None:
        return speaker.say("server.act.taken-back")
    if entry.kind in ("paused", "resumed") and entry.god is None:
        return speaker.say(f"server.act.host-{entry.kind}")
    if entry.kind in ("rematch", "called-off"):
        return speaker.say(f"server.act.{entry.kind}")
    name = entry.name or speaker.say("player.erased")
    return speaker.say(f"server.act.{entry.kind}", god=entry.god, name=name)


class Line(NamedTuple):
    kind: str
    text: str
    god: str | None = None
    card: str | None = None
    is_undone: bool = False
    rule: str | None = None


def actor(event: Event) -> str | None:
    """An Old World card's `god` only makes its choices."""
    return None if event.kind == "old-world" else event.god


def event_line(event: Event, speaker: Speaker, is_undone: bool = False) -> Line:
    card = event.card if isinstance(event, CardEvent) else event.source
    if isinstance(event, SawDrawnCards | CleanedUp) and len(event.cards) == 1:
        card = event.cards[0]
    text = speaker.event(event)
    return Line(event.kind, text, actor(event), card, is_undone, rule_of_event(event))


def write_log(entries: Iterable[Entry], speaker: Speaker) -> Markup:
    lines = []
    for entry in entries:
        if act := describe_act(entry, speaker):
            lines.append(_written(Line("act", act, entry.god), speaker))
        if entry.move == SKIP_SUMMONING.text:
            lines += _board_as_set(entry, speaker)
        else:
            lines += [write_event(event, speaker, entry.undone) for event in entry.events]
    return Markup("\n".join(lines))


def _board_as_set(entry: Entry, speaker: Speaker) -> Iterator[str]:
    """What only copies a real table's board when summoning ends is folded into one line."""
    for is_copied, events in groupby(entry.events, lambda event: isinstance(event, Corrected)):
        lines = [Markup(write_event(event, speaker, entry.undone)) for event in events]
        if is_copied:
            yield render("table/board-set", speaker, lines=lines, is_undone=entry.undone)
        else:
            yield from lines


@lru_cache(maxsize=4096)
def write_event(event: Event, speaker: Speaker, is_undone: bool) -> str:
    return _written(event_line(event, speaker, is_undone), speaker)


def _written(line: Line, speaker: Speaker) -> str:
    rule = line.rule
    label = rule and speaker.say("reference.rule", id=rule, title=rule_title(speaker, rule))
    return render("table/log", speaker, line=line, label=label)
