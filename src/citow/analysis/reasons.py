"""What speaks for a move or against it: from the round's forecast, and from the move itself."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from citow.analysis.forecast import (
    Outlook,
    RegionOutlook,
    by_god,
    kill_chances,
    outlook_after,
)
from citow.content.ids import GODS, REGIONS
from citow.engine import board, hands, run
from citow.engine.constants import HERO, NOBODY, NOWHERE, RUIN_AT, God, Region
from citow.engine.events import (
    CorruptionRemoved,
    Drew,
    Event,
    PeasantKilled,
    PowerChanged,
    TokenEvent,
    TokenMoved,
)
from citow.engine.moves import Move
from citow.engine.phases.corruption import pay, resistance
from citow.engine.phases.draw import draw_for_the_round
from citow.engine.phases.end import struck_by_hero
from citow.engine.phases.summoning import reach
from citow.engine.state import State
from citow.engine.view import View

# The weight of a reason that is given only for want of a better one.
LAST_RESORT: Final = 0.01


class Reason(NamedTuple):
    """One true thing about a move, in no language yet: a message under `hint.reason`."""

    key: str
    values: dict[str, object]
    # How much it matters, roughly in VP, to put the most telling first. A drawback is negative.
    weight: float


def reason(key: str, weight: float, **values: object) -> Reason:
    return Reason(key, values, weight)


def at_once(view: View, move: Move) -> tuple[State, list[Event]]:
    """What the move does before the viewer's next choice, another god's, or the next turn."""
    state = run.with_dice(view.state)
    run.follow(state, move)
    return state, state.events or []


def sequels(view: View, move: Move, choices: int = 2) -> Iterator[Outlook]:
    """The forecast after each way of making the viewer's next choices for the same card."""
    state, _ = at_once(view, move)
    if not (choices and state.moves and view.prompt):
        return
    later = View(state, view.god)
    if not (later.prompt and later.prompt.source) or later.prompt.kind == view.prompt.kind:
        return
    for answer in later.moves:
        if forecast := outlook_after(later, answer):
            yield forecast
        yield from sequels(later, answer, choices - 1)


COUNTER_WEIGHT: Final = 4.0
# A rival's loss is shared with the other rivals, so it counts for less than one's own gain.
RIVAL_SHARE: Final = 0.7
# A smaller change in a battle's chances is within the margin of their reckoning.
NOTABLE_CHANCE: Final = 0.1


def gains(god: str, before: Outlook, after: Outlook) -> Iterator[Reason]:
    for region in REGIONS:
        was, will = before.regions[region], after.regions[region]
        yield from _points(god, was, will)
        yield from _counters(god, was, will)
        yield from _headway(god, was, will)
    if after.dial_steps[god] > max(1, before.dial_steps[god]):
        yield reason("dial-lead", COUNTER_WEIGHT - 0.1, count=after.dial_steps[god])


def chances(god: str, before: Outlook, after: Outlook) -> Iterator[Reason]:
    for region in REGIONS:
        yield from _chances(god, region, kill_chances(before, region), kill_chances(after, region))


def _dominator(region: RegionOutlook) -> str | None:
    return region.domination and region.domination.god


def _points(god: str, was: RegionOutlook, will: RegionOutlook) -> Iterator[Reason]:
    region, had, has = will.region, by_god(was.vp), by_god(will.vp)
    gained = has.get(god, 0) - had.get(god, 0)
    if will.ruination_card and not was.ruination_card and has.get(god):
        yield reason("ruin", has[god], region=region, amount=has[god])
    elif _dominator(will) == god != _dominator(was):
        pay = by_god(gain for gain in will.vp if gain.reason == "domination").get(god, 0)
        yield reason("dominate", pay, region=region, amount=pay)
    elif gained > 0:
        yield reason("points", gained, region=region, amount=gained)
    elif gained < 0:
        yield reason("points-lost", gained, region=region, amount=-gained)

    for rival, amount in had.items():
        lost = amount - has.get(rival, 0)
        if rival != god and lost > 0:
            key = "undominate" if _dominator(was) == rival != _dominator(will) else "deny-points"
            yield reason(key, RIVAL_SHARE * lost, god=rival, region=region, amount=lost)


def _counters(god: str, was: RegionOutlook, will: RegionOutlook) -> Iterator[Reason]:
    had, has = by_god(was.counters), by_god(will.counters)
    for one in GODS:
        change = has.get(one, 0) - had.get(one, 0)
        if one == god and change:
            key = "counter" if change > 0 else "counter-lost"
            yield reason(key, COUNTER_WEIGHT * change, region=will.region, count=abs(change))
        elif change < 0:
            yield reason("deny-counter", RIVAL_SHARE * COUNTER_WEIGHT, god=one, region=will.region)


def _headway(god: str, was: RegionOutlook, will: RegionOutlook) -> Iterator[Reason]:
    """What wins nothing yet, but comes closer."""
    region = will.region
    if was.domination and will.domination:
        had, has = was.domination.total_of(god), will.domination.total_of(god)
        rivals = [one.total for rival, one in will.domination.sums.items() if rival != god]
        needed = max([will.domination.resistance.total, *rivals]) + 1
        if had < has < needed:
            yield reason("toward", has / needed, region=region, total=has, needed=needed)
        elif had < has and _dominator(was) == god == _dominator(will):
            yield reason("hold", 0.6, region=region, total=has, needed=needed)

    had, has = (one.corruption[god].total if god in one.corruption else 0 for one in (was, will))
    if has > had and will.toward_ruin is not None:
        values = {"region": region, "amount": has, "total": will.toward_ruin, "limit": RUIN_AT}
        yield Reason("corrupt", values, 0.5 + will.toward_ruin / RUIN_AT)


def _chances(
    god: str, region: str, was: dict[str, float], will: dict[str, float]
) -> Iterator[Reason]:
    for one in GODS:
        had, has = was.get(one, 0.0), will.get(one, 0.0)
        values: dict[str, object] = {"region": region, "was": _percent(had), "will": _percent(has)}
        if one == god and has > had + NOTABLE_CHANCE:
            key = "kill-likelier" if values["was"] else "kill"
            yield Reason(key, values, COUNTER_WEIGHT * (has - had))
        elif one != god and has < had - NOTABLE_CHANCE:
            yield Reason("spoil-kill", values | {"god": one}, RIVAL_SHARE * 3 * (had - has))


def _percent(chance: float) -> int:
    """Dice promise nothing, however many they are."""
    return min(99, round(100 * chance))


def particulars(view: View, move: Move, forecast: Outlook | None) -> Iterator[Reason]:
    """At least one, whatever the move. `forecast` is the round's once it is made."""
    if move.verb in ("pass", "done"):
        yield from _standing_pat(view, move, forecast)
        return
    state, events = at_once(view, move)
    for event in events:
        yield from _of_event(event, state, view.god)
    if move.card:
        yield _of_card(view, move)
        if move.verb == "play" and _buys_time(view, state):
            yield reason("buys-time", 0.95)
    elif move.verb == "summon":
        yield from _new_reach(view, state)
    elif move.figure is not None:
        yield _of_figure(view, move)
    elif move.god != NOBODY and move.region == NOWHERE:
        god = move.god
        values = {"vp": state.vp[god], "power": view.state.power[god]}
        yield reason("rival", 0.2, god=GODS[god], cards=len(view.state.hands[god]), **values)
    if move.region != NOWHERE:
        is_place = move.verb == "choose" and move.figure is None
        yield _presence(state, view.god, move.region, 0.2 if is_place else LAST_RESORT)


def _standing_pat(view: View, move: Move, forecast: Outlook | None) -> Iterator[Reason]:
    god = GODS[view.god]
    if view.prompt and view.prompt.kind == "may-discard":
        yield reason("keep-hand", 1, titles=view.hand)
    elif forecast is None:
        yield reason("unchanged", LAST_RESORT)
    else:
        points = forecast.vp[god] - view.state.vp[view.god]
        yield reason("content", 0.3, amount=points, counters=forecast.counters[god])
    if move.verb == "pass":
        yield reason("power-lost", -0.1, amount=view.state.power[view.god])


def _of_card(view: View, move: Move) -> Reason:
    card = move.card
    if move.verb == "discard" and card in view.hand:
        rest = hands.without(view.hand, card)
        is_before_drawing = view.prompt is not None and view.prompt.kind == "may-discard"
        if card in rest:
            return reason("spare-copy", 1)
        if is_before_drawing and _drawn(view, rest) > _drawn(view, view.hand):
            return reason("redraw", 1)
        return reason("keep-rest", 1, titles=rest) if rest else reason("unchanged", LAST_RESORT)
    key = {"upgrade": "upgrade", "replace": "replaced"}.get(move.verb, "card")
    return reason(key, 0.9, text=card)


def _buys_time(view: View, after: State) -> bool:
    is_free = after.power[view.god] >= view.state.power[view.god]
    return is_free and any(after.power[god] for god in after.rules.gods if god != view.god)


def _drawn(view: View, hand: tuple[str, ...]) -> int:
    """How many cards the draw phase would add to this hand."""
    state = view.state.copy()
    state.hands[view.god] = hand
    draw_for_the_round(state, view.god)
    return len(state.hands[view.god]) - len(hand)


def _of_figure(view: View, move: Move) -> Reason:
    state, figure = view.state, move.piece
    cost, attack = board.cost(state, figure), board.attack(state, figure)
    if move.verb == "remove" and figure.owner == view.god:
        return reason("cheap-loss", 0.4, amount=cost)
    if move.verb in ("remove", "kill"):
        return reason("dear-victim", 0.4, god=GODS[figure.owner], amount=cost)
    key = "fighter" if attack else "bystander"
    return reason(key, 0.4, amount=attack, defence=board.defence(state, figure))


def _new_reach(view: View, state: State) -> Iterator[Reason]:
    known = reach(view.state, view.god)
    if opened := [REGIONS[region] for region in reach(state, view.god) if region not in known]:
        yield reason("reach", 0.3, regions=opened)


def _presence(state: State, god: God, region: Region, weight: float) -> Reason:
    living = Counter(one.god == god for one in state.figures[region] if not one.slain)
    own, rivals = living[True], living[False]
    key = ("nobody-there", "rivals-there", "alone-there", "both-there")[
        2 * bool(own) + bool(rivals)
    ]
    return reason(key, weight, region=REGIONS[region], own=own, rivals=rivals)


def _of_event(event: Event, state: State, god: God) -> Iterator[Reason]:
    is_own = event.god == GODS[god]
    if isinstance(event, PowerChanged) and is_own == (event.amount > 0):
        key = "power" if is_own else "sap"
        yield reason(key, 1.5, god=event.god, amount=abs(event.amount))
    elif isinstance(event, Drew) and is_own:
        yield reason("draw", 1, amount=event.amount)
    elif isinstance(event, PeasantKilled):
        yield reason("peasant", 0.4, amount=state.peasants[god])
    elif isinstance(event, CorruptionRemoved) and event.god and event.region:
        left = state.corruption[REGIONS.index(event.region)][GODS.index(event.god)]
        key = "cleanse-own" if is_own else "cleanse"
        yield reason(key, 0.8, god=event.god, region=event.region, amount=left)
    elif isinstance(event, TokenEvent | TokenMoved) and event.region:
        yield from _of_token(event.token, state, god, REGIONS.index(event.region))


def _of_token(token: str | None, state: State, god: God, region: Region) -> Iterator[Reason]:
    """How the region stands once it has gained or lost this token."""
    name = REGIONS[region]
    if token == "hero":
        if not state.tokens[region][HERO]:
            yield reason("no-hero", 0.8, region=name)
        elif (struck := struck_by_hero(state, region)) not in (god, NOBODY):
            yield reason("hero", 1, god=GODS[struck], region=name)
    elif state.ruins[region]:
        return
    elif token == "noble":
        yield reason("pay", 0.5, region=name, amount=pay(state, region))
    elif token == "skaven":
        yield reason("resistance", 0.5, region=name, amount=resistance(state, region))
    elif token == "warpstone":
        total = board.toward_ruin(state, region)
        yield reason("toward-ruin", 0.5, region=name, total=total, limit=RUIN_AT)
