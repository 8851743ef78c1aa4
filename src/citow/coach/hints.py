"""The hard bot's best moves, each with its reasons. A view is all that goes in."""

from typing import Final, NamedTuple

from citow.bots.advice import best_moves
from citow.coach.gains import chances, gains
from citow.coach.particulars import particulars
from citow.coach.reason import LAST_RESORT, Reason, reason
from citow.coach.sequels import sequels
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
        god = GODS[view.god]
        found += [*gains(god, before, after), *chances(god, before, after)]
        later = [gain for sequel in sequels(view, move) for gain in gains(god, after, sequel)]
        if later and (best := max(later, key=_weight)).weight > 0:
            found.append(reason("then", best.weight, sequel=best))
    found.sort(key=_weight, reverse=True)
    merits = [one for one in found if one.weight > LAST_RESORT] or found[:1]
    return (*merits[:MOST_REASONS], *[one for one in found[-1:] if one.weight < 0])


def _weight(one: Reason) -> float:
    return one.weight


def in_words(one: Reason, speaker: Speaker) -> str:
    values = dict(one.values)
    if isinstance(card := values.get("text"), str):
        values["text"] = speaker.card_text(card)
    if isinstance(cards := values.get("titles"), tuple):
        values["titles"] = [speaker.title(card) for card in dict.fromkeys(cards)]
    if isinstance(sequel := values.get("sequel"), Reason):
        values["sequel"] = in_words(sequel, speaker)
    return speaker.say_fitting(f"hint.reason.{one.key}", values)
