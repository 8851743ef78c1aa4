"""The log: a line for every event, and for every act at the table."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from citow.engine.events import CardEvent, CleanedUp, Event, SawDrawnCards
from citow.learn.links import rule_of_event
from citow.learn.rulebook import rule_title
from citow.server.model import Entry
from citow.server.pages.rendering import render
from citow.text import Speaker


def describe_act(entry: Entry, speaker: Speaker) -> str | None:
    """None for set-up and moves, which their events describe."""
    if entry.kind in ("start", "move"):
        return None
    if entry.kind == "rematch":
        return speaker.say("server.act.rematch")
    return speaker.say(f"server.act.{entry.kind}", god=entry.god, name=entry.name)


class Line(NamedTuple):
    kind: str
    text: str
    god: str | None = None
    card: str | None = None
    is_undone: bool = False
    rule: str | None = None


def event_line(event: Event, speaker: Speaker, is_undone: bool = False) -> Line:
    card = event.card if isinstance(event, CardEvent) else event.source
    if isinstance(event, SawDrawnCards | CleanedUp) and len(event.cards) == 1:
        card = event.cards[0]
    # An Old World card's `god` only makes its choices.
    god = None if event.kind == "old-world" else event.god
    return Line(event.kind, speaker.event(event), god, card, is_undone, rule_of_event(event))


def lines_of(entry: Entry, speaker: Speaker) -> list[Line]:
    if act := describe_act(entry, speaker):
        return [Line("act", act, entry.god)]
    return [event_line(event, speaker, entry.undone) for event in entry.events]


def write_log(entries: Iterable[Entry], speaker: Speaker) -> Markup:
    return write_lines([line for entry in entries for line in lines_of(entry, speaker)], speaker)


def write_lines(lines: list[Line], speaker: Speaker) -> Markup:
    labels = {
        rule: speaker.say("reference.rule", id=rule, title=rule_title(speaker, rule))
        for rule in {line.rule for line in lines if line.rule}
    }
    return render("table/log", speaker, lines=lines, labels=labels)
