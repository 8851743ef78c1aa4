"""The hard bot's best moves, each with its reasons. A view is all that goes in."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from citow.analysis.forecast import outlook, outlook_after
from citow.analysis.reasons import LAST_RESORT, Reason, chances, gains, particulars, reason, sequels
from citow.bots.hard import best_moves
from citow.content.ids import GODS
from citow.engine.moves import Move
from citow.engine.view import View
from citow.text import Speaker

MOST_HINTS: Final = 3


class Hint(NamedTuple):
    move: str
    reasons: tuple[Reason, ...]


def hints_for(view: View, iterations: int | None = None) -> list[Hint]:
    """Best first. Without `iterations`, the bot thinks as long as it does for a move of its own."""
    best = best_moves(view, iterations=iterations)[:MOST_HINTS]
    return explained(view, [advice.move for advice in best])


def explained(view: View, moves: Sequence[Move]) -> list[Hint]:
    """Each move's best reason, then what sets it apart, then the worst that speaks against it."""
    found = [_reasons(view, move) for move in moves]
    hints = []
    for move, reasons in zip(moves, found, strict=True):
        best, *others = [one for one in reasons if one.weight > LAST_RESORT] or reasons[:1]
        others.sort(key=lambda one: all(one in theirs for theirs in found))
        drawback = [one for one in reasons[-1:] if one.weight < 0]
        hints.append(Hint(move.text, (best, *others[:1], *drawback)))
    return hints


def _reasons(view: View, move: Move) -> list[Reason]:
    """The weightiest first."""
    before, after = outlook(view), outlook_after(view, move)
    found = list(particulars(view, move, after))
    if before and after:
        god = GODS[view.god]
        found += [*gains(god, before, after), *chances(god, before, after)]
        later = [gain for sequel in sequels(view, move) for gain in gains(god, after, sequel)]
        if later and (best := max(later, key=_weight)).weight > 0:
            found.append(reason("then", best.weight, sequel=best))
    return sorted(found, key=_weight, reverse=True)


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
