"""The guided round at the table: which lesson is open, and where it holds the game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from citow.engine.events import Rolled
from citow.engine.view import View
from citow.learn import guided_round
from citow.learn.guided_round import LEARNER, Highlight, Lesson, facts
from citow.server.model import Entry, Reader
from citow.server.pages.rendering import render
from citow.server.tables.service import Tables
from citow.text import Speaker

_PLAQUE: Final = f".standing.god-{LEARNER}"
SELECTORS: Final[dict[Highlight, str]] = {
    "plaque": _PLAQUE,
    "points": f"{_PLAQUE} .standing-vp",
    "dial": f"{_PLAQUE} .standing-dial",
    "counters": f"{_PLAQUE} .stat-counter",
    "deck": ".world .pile:not(.ruination)",
    "track": ".world .slot[data-card]",
    "ruins": ".world .ruination",
    "hand": "#tray .hand",
    "power": "#tray .power",
    "region": '[data-region="{region}"]',
    "corruption": '[data-region="{region}"] .b-track',
    "forecast": '.forecast-tools, [data-region="{region}"]',
    "hint": "#ask-hint",
}


@dataclass(frozen=True)
class OpenLesson:
    """The open lesson. `history` is the start and the moves that stand, up to its moment."""

    number: int
    history: Sequence[Entry]
    can_go_back: bool
    is_due: bool  # false while the rivals have yet to make the moves before it
    events: int | None = None  # how many of the last move's have happened, if not all

    @property
    def lesson(self) -> Lesson:
        return guided_round.LESSONS[self.number]

    @property
    def holds_the_game(self) -> bool:
        return self.is_due and not self.lesson.move


def open_lesson(tables: Tables, reader: Reader, bookmark: int) -> OpenLesson | None:
    """The lesson nearest to the browser's bookmark that suits the moves made so far."""
    table = reader.table
    if not table.guided or reader.god != LEARNER or table.seats[LEARNER].bot:
        return None
    made = tables.standing_moves(table)
    if not guided_round.is_on_script(made):
        return None
    entries = tables.history(reader)
    history = [entry for entry in entries if entry.kind in ("start", "move") and not entry.undone]
    lessons = guided_round.open_lessons(len(made))
    number = min(max(bookmark, lessons[0]), lessons[-1])
    before, cue = guided_round.MOVES_BEFORE[number], guided_round.LESSONS[number].cue
    opened = OpenLesson(
        number, history[: before + 1], number > lessons[0], is_due=len(made) >= before
    )
    if not (opened.is_due and cue):
        return opened
    last = opened.history[-1]
    events = guided_round.events_until(cue, last.events)
    cut = replace(last, events=last.events[:events])
    return replace(opened, history=[*opened.history[:-1], cut], events=events)


def lesson_part(opened: OpenLesson, view: View, speaker: Speaker) -> str:
    if not opened.is_due:
        return render("table/lesson-awaited", speaker)
    lesson, events = opened.lesson, opened.history[-1].events
    values = facts(lesson, view.state, events, speaker)
    key = f"guide.lesson.{lesson.id}"
    return render(
        "table/lesson",
        speaker,
        opened=opened,
        total=len(guided_round.LESSONS),
        title=speaker.say(f"{key}.title"),
        text=speaker.say(f"{key}.text", **values),
        task=speaker.say(f"{key}.task", **values) if lesson.move else "",
        moves=guided_round.fitting(lesson.move, view.moves) if lesson.move else [],
        highlight=SELECTORS[lesson.highlight].format(region=lesson.region)
        if lesson.highlight
        else "",
        dice=events[-1].faces if isinstance(events[-1], Rolled) else (),
        lowest_hit=values["lowest_hit"],
    )
