"""The hard bot's best moves, each with its reasons. A view is all that goes in."""

from typing import Final, NamedTuple

from citow.bots.advice import best_moves
from citow.coach.gains import gains
from citow.coach.particulars import particulars
from citow.coach.reason import Reason
from citow.content.ids import GODS
from citow.engine.moves import Move
from citow.engine.view import View
from citow.outlook import outlook, outlook_after
from citow.text import Speaker

MOST_HINTS: Final = 3
MOST_REASONS: Final = 2


class Hint(NamedTuple):
    move: str
    reasons: tuple[Reason, ...]


def hints_for(view: View, iterations: int | None = None) -> list[Hint]:
    """Best first. Without `iterations`, the bot thinks as long as it does for a move of its own."""
    best = best_moves(view, iterations=iterations)[:MOST_HINTS]
    return [Hint(advice.move.text, reasons_for(view, advice.move)) for advice in best]


def reasons_for(view: View, move: Move) -> tuple[Reason, ...]:
    """The most telling things that speak for the move, and then the worst that speaks against."""
    before, after = outlook(view), outlook_after(view, move)
    found = list(particulars(view, move, after))
    if before and after:
        found += gains(GODS[view.god], before, after)
    found.sort(key=lambda reason: -reason.weight)
    merits = [reason for reason in found if reason.weight > 0][:MOST_REASONS]
    return (*merits, *[reason for reason in found[-1:] if reason.weight < 0])


def in_words(reason: Reason, speaker: Speaker) -> str:
    values = dict(reason.values)
    if isinstance(card := values.get("text"), str):
        values["text"] = speaker.card_text(card)
    if isinstance(cards := values.get("titles"), tuple):
        values["titles"] = [speaker.title(card) for card in dict.fromkeys(cards)]
    return speaker.say(f"hint.reason.{reason.key}", **values)
