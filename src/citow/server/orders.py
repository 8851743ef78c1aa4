"""What a player decides ahead, in secret: queued turns, and standing orders."""

from dataclasses import dataclass, replace
from typing import Literal

from citow.content.ids import LANGUAGES
from citow.engine.statements import Refusal

MOST_TURNS = 12


@dataclass(frozen=True)
class QueuedMove:
    text: str
    question: str
    # In each language. They are kept, since the engine may since have stopped offering the move.
    labels: tuple[str, ...]

    def label(self, language: str) -> str:
        return self.labels[LANGUAGES.index(language)]


@dataclass(frozen=True)
class QueuedTurn:
    number: int  # never used twice at one seat
    move: QueuedMove
    round: int
    # The version that its player saw. With `unless_touched`, rivals' moves after it count.
    seen: int
    unless_touched: bool
    regions: tuple[str, ...]
    # To the questions that it brings, such as a card's targets.
    answers: tuple[QueuedMove, ...] = ()


@dataclass(frozen=True)
class Cancellation:
    move: QueuedMove
    reason: Literal["illegal", "touched", "no-turn"]
    refusal: Refusal | None = None
    # Who touched which region.
    god: str | None = None
    region: str | None = None


@dataclass(frozen=True)
class Orders:
    revision: int = 0
    turns: tuple[QueuedTurn, ...] = ()
    # What is left of the turn that is being played.
    answers: tuple[QueuedMove, ...] = ()
    # Whom hits kill first: gods, figure classes and "peasant", the weightiest first.
    hits: tuple[str, ...] = ()
    upgrades: tuple[str, ...] = ()
    cancelled: tuple[Cancellation, ...] = ()
    # The version at which a turn was cancelled. That decision is the player's, not the next turn's.
    held: int = 0

    def with_cancelled(self, *more: Cancellation) -> "Orders":
        return replace(self, cancelled=(*self.cancelled, *more)[-MOST_TURNS:])
