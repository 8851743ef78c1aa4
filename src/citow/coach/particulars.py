"""Reasons from a move itself, for what no forecast shows: a card's worth, a token's place."""

from collections import Counter
from collections.abc import Iterator

from citow.coach.reason import LAST_RESORT, Reason, reason
from citow.coach.sequels import at_once
from citow.content.ids import GODS, REGIONS
from citow.engine import board, hands
from citow.engine.events import Event
from citow.engine.moves import Move
from citow.engine.names import HERO, NOBODY, NOWHERE, RUIN_AT, God, Region
from citow.engine.phases.corruption import pay, resistance
from citow.engine.phases.draw import DrawCards
from citow.engine.phases.end import HeroStrikes
from citow.engine.phases.summoning import reach
from citow.engine.state import State
from citow.engine.steps import Question
from citow.engine.view import View
from citow.outlook import Outlook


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
    DrawCards(view.god).run(state)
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
    if event.kind == "power-change" and is_own == (event.amount > 0):
        key = "power" if is_own else "sap"
        yield reason(key, 1.5, god=event.god, amount=abs(event.amount))
    elif event.kind == "draw" and is_own:
        yield reason("draw", 1, amount=event.amount)
    elif event.kind == "kill-peasant":
        yield reason("peasant", 0.4, amount=state.peasants[god])
    elif event.kind == "remove-corruption" and event.god and event.region:
        left = state.corruption[REGIONS.index(event.region)][GODS.index(event.god)]
        key = "cleanse-own" if is_own else "cleanse"
        yield reason(key, 0.8, god=event.god, region=event.region, amount=left)
    elif event.kind in ("place-token", "move-token", "remove-token") and event.region:
        yield from _of_token(event.token, state, god, REGIONS.index(event.region))


def _struck_by_hero(state: State, region: Region) -> God:
    trial = state.copy()
    trial.stack = []
    HeroStrikes(region).run(trial)
    return next((step.god for step in trial.stack if isinstance(step, Question)), NOBODY)


def _of_token(token: str | None, state: State, god: God, region: Region) -> Iterator[Reason]:
    """How the region stands once it has gained or lost this token."""
    name = REGIONS[region]
    if token == "hero":
        if not state.tokens[region][HERO]:
            yield reason("no-hero", 0.8, region=name)
        elif (struck := _struck_by_hero(state, region)) not in (god, NOBODY):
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
