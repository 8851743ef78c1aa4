"""How far a guided game has come. Its moves say that, so nothing else needs storing."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Final

from citow.coach.script import SCRIPT, Cue, Lesson
from citow.engine.events import Event
from citow.engine.moves import Move

MOVES: Final = tuple(line.move for line in SCRIPT if line.move)
LESSONS: Final = tuple(line for line in SCRIPT if isinstance(line, Lesson))
# For each lesson, how many moves come before it.
MOVES_BEFORE: Final = tuple(
    sum(bool(line.move) for line in SCRIPT[: SCRIPT.index(lesson)]) for lesson in LESSONS
)


def is_on_script(made: Sequence[str]) -> bool:
    return all(map(fnmatchcase, made, MOVES))


def scripted_moves(made: Sequence[str], legal: Iterable[Move]) -> list[str]:
    """What the script lets come next: nothing once it has ended or been left."""
    if len(made) >= len(MOVES) or not is_on_script(made):
        return []
    return fitting(MOVES[len(made)], legal)


def fitting(scripted: str, legal: Iterable[Move]) -> list[str]:
    return [move.text for move in legal if fnmatchcase(move.text, scripted)]


def open_lessons(moves_made: int) -> range:
    """Those after the learner's last move, up to and including the next task."""
    tasks = [number for number, lesson in enumerate(LESSONS) if lesson.move]
    first = max((task + 1 for task in tasks if MOVES_BEFORE[task] < moves_made), default=0)
    last = min((task for task in tasks if task >= first), default=len(LESSONS) - 1)
    return range(first, last + 1)


def events_until(cue: Cue, events: Sequence[Event]) -> int | None:
    """How many of a move's events it takes to reach the cue."""
    for count, event in enumerate(events, 1):
        is_there = cue.god in (None, event.god) and cue.region in (None, event.region)
        if event.kind == cue.kind and is_there:
            return count
    return None
