"""The hard bot's best moves, each with what speaks for it and against it.

The reasons come from the round's forecast and from the move itself. A view is all that goes in.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from citow.analysis.forecast import Forecast, RegionForecast, by_god, forecast_round, kill_chances
from citow.bots.hard import best_moves
from citow.content.ids import GODS, REGIONS
from citow.engine import board, events, hands, run
from citow.engine.constants import HERO, NOBODY, NOWHERE, RUIN_AT, God, Region
from citow.engine.moves import Move
from citow.engine.phases.corruption import pay, resistance
from citow.engine.phases.draw import draw_for_the_round
from citow.engine.phases.end import struck_by_hero
from citow.engine.phases.summoning import reach
from citow.engine.state import State
from citow.engine.view import View
from citow.text import Speaker

MOST_HINTS: Final = 3

# The weight of a reason that is given only for want of a better one.
FALLBACK_WEIGHT: Final = 0.01

COUNTER_WEIGHT: Final = 4.0
# A rival's loss is shared with the other rivals, so it counts for less than one's own gain.
RIVAL_SHARE: Final = 0.7
# A smaller change in a battle's chances is within the margin of error.
NOTABLE_CHANCE: Final = 0.1


class Reason(NamedTuple):
    """One true thing about a move, in no language yet: a message under `hint.reason`."""

    key: str
    values: dict[str, object]
    # How much it matters, roughly in VP, to put the most important first. A drawback is negative.
    weight: float


class Hint(NamedTuple):
    move: str
    reasons: tuple[Reason, ...]


def hints_for(view: View, iterations: int | None = None) -> list[Hint]:
    """Best first. Without `iterations`, the bot thinks as long as it does for a move of its own."""
    return explained(view, best_moves(view, iterations)[:MOST_HINTS])


def explained(view: View, moves: Sequence[Move]) -> list[Hint]:
    """Each move's best reason, then what sets it apart, then the worst that speaks against it."""
    found = [_reasons(view, move) for move in moves]
    hints = []
    for move, reasons in zip(moves, found, strict=True):
        best, *others = [one for one in reasons if one.weight > FALLBACK_WEIGHT] or reasons[:1]
        others.sort(key=lambda one: all(one in theirs for theirs in found))
        drawback = [one for one in reasons[-1:] if one.weight < 0]
        hints.append(Hint(move.text, (best, *others[:1], *drawback)))
    return hints


def _reasons(view: View, move: Move) -> list[Reason]:
    """The weightiest first."""
    before, after = forecast_round(view), forecast_round(view, move)
    found = list(_move_reasons(view, move, after))
    if before and after:
        god = GODS[view.god]
        found += _forecast_reasons(god, before, after)
        for region in REGIONS:
            found += _battle_reasons(god, region, before, after)
        later = [
            gain
            for follow_up in _follow_up_forecasts(view, move)
            for gain in _forecast_reasons(god, after, follow_up)
        ]
        if later and (best := max(later, key=lambda one: one.weight)).weight > 0:
            found.append(_reason("then", best.weight, follow_up=best))
    return sorted(found, key=lambda one: one.weight, reverse=True)


def in_words(one: Reason, speaker: Speaker) -> str:
    values = dict(one.values)
    if isinstance(card := values.get("text"), str):
        values["text"] = speaker.card_text(card)
    if isinstance(cards := values.get("titles"), tuple):
        values["titles"] = [speaker.title(card) for card in dict.fromkeys(cards)]
    if isinstance(follow_up := values.get("follow_up"), Reason):
        values["follow_up"] = in_words(follow_up, speaker)
    return speaker.say_fitting(f"hint.reason.{one.key}", values)


def _reason(key: str, weight: float, **values: object) -> Reason:
    return Reason(key, values, weight)


def _immediate_result(view: View, move: Move) -> tuple[State, list[events.Event]]:
    """What the move does before the viewer's next choice, another god's, or the next turn."""
    state = run.with_dice(view.state)
    run.follow(state, move)
    return state, state.events or []


def _follow_up_forecasts(view: View, move: Move, choices: int = 2) -> Iterator[Forecast]:
    """The forecast after each way of making the viewer's next choices for the same card."""
    state, _ = _immediate_result(view, move)
    if not (choices and state.moves and view.prompt):
        return
    later = View(state, view.god)
    if not (later.prompt and later.prompt.source) or later.prompt.kind == view.prompt.kind:
        return
    for answer in later.moves:
        if after := forecast_round(later, answer):
            yield after
        yield from _follow_up_forecasts(later, answer, choices - 1)


def _forecast_reasons(god: str, before: Forecast, after: Forecast) -> Iterator[Reason]:
    for region in REGIONS:
        was, will = before.regions[region], after.regions[region]
        yield from _points(god, was, will)
        yield from _counters(god, was, will)
        yield from _progress(god, was, will)
    if after.dial_steps[god] > max(1, before.dial_steps[god]):
        yield _reason("dial-lead", COUNTER_WEIGHT - 0.1, count=after.dial_steps[god])


def _dominator(region: RegionForecast) -> str | None:
    return region.domination and region.domination.god


def _points(god: str, was: RegionForecast, will: RegionForecast) -> Iterator[Reason]:
    region, had, has = will.region, by_god(was.vp), by_god(will.vp)
    gained = has.get(god, 0) - had.get(god, 0)
    if will.ruination_card and not was.ruination_card and has.get(god):
        yield _reason("ruin", has[god], region=region, amount=has[god])
    elif _dominator(will) == god != _dominator(was):
        pay = by_god(gain for gain in will.vp if gain.reason == "domination").get(god, 0)
        yield _reason("dominate", pay, region=region, amount=pay)
    elif gained > 0:
        yield _reason("points", gained, region=region, amount=gained)
    elif gained < 0:
        yield _reason("points-lost", gained, region=region, amount=-gained)

    for rival, amount in had.items():
        lost = amount - has.get(rival, 0)
        if rival != god and lost > 0:
            key = "undominate" if _dominator(was) == rival != _dominator(will) else "deny-points"
            yield _reason(key, RIVAL_SHARE * lost, god=rival, region=region, amount=lost)


def _counters(god: str, was: RegionForecast, will: RegionForecast) -> Iterator[Reason]:
    had, has = by_god(was.counters), by_god(will.counters)
    for one in GODS:
        change = has.get(one, 0) - had.get(one, 0)
        if one == god and change:
            key = "counter" if change > 0 else "counter-lost"
            yield _reason(key, COUNTER_WEIGHT * change, region=will.region, count=abs(change))
        elif change < 0:
            yield _reason("deny-counter", RIVAL_SHARE * COUNTER_WEIGHT, god=one, region=will.region)


def _progress(god: str, was: RegionForecast, will: RegionForecast) -> Iterator[Reason]:
    """What wins nothing yet, but comes closer."""
    region = will.region
    if was.domination and will.domination:
        had, has = was.domination.total_of(god), will.domination.total_of(god)
        rivals = [one.total for rival, one in will.domination.sums.items() if rival != god]
        needed = max([will.domination.resistance.total, *rivals]) + 1
        if had < has < needed:
            yield _reason("toward", has / needed, region=region, total=has, needed=needed)
        elif had < has and _dominator(was) == god == _dominator(will):
            yield _reason("hold", 0.6, region=region, total=has, needed=needed)

    had, has = (one.corruption[god].total if god in one.corruption else 0 for one in (was, will))
    if has > had and will.toward_ruin is not None:
        values = {"region": region, "amount": has, "total": will.toward_ruin, "limit": RUIN_AT}
        yield Reason("corrupt", values, 0.5 + will.toward_ruin / RUIN_AT)


def _battle_reasons(god: str, region: str, before: Forecast, after: Forecast) -> Iterator[Reason]:
    was, will = kill_chances(before, region), kill_chances(after, region)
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


def _move_reasons(view: View, move: Move, after: Forecast | None) -> Iterator[Reason]:
    """At least one, whatever the move. `after` is the round's forecast once it is made."""
    if move.verb in ("pass", "done"):
        yield from _of_passing(view, move, after)
        return
    state, caused = _immediate_result(view, move)
    for event in caused:
        yield from _of_event(event, state, view.god)
    if move.card:
        yield _of_card(view, move)
        if move.verb == "play" and _is_free_while_rivals_act(view, state):
            yield _reason("buys-time", 0.95)
    elif move.verb == "summon":
        yield from _new_reach(view, state)
    elif move.figure is not None:
        yield _of_figure(view, move)
    elif view.prompt and (view.prompt.detail == "offer" or move.option >= 0):
        yield _reason("card", FALLBACK_WEIGHT, text=view.prompt.source)
    elif move.god != NOBODY and move.region == NOWHERE:
        god = move.god
        values = {"vp": state.vp[god], "power": view.state.power[god]}
        yield _reason("rival", 0.2, god=GODS[god], cards=len(view.state.hands[god]), **values)
    if move.region != NOWHERE:
        is_place = move.verb == "choose" and move.figure is None
        yield _presence(state, view.god, move.region, 0.2 if is_place else FALLBACK_WEIGHT)


def _of_passing(view: View, move: Move, after: Forecast | None) -> Iterator[Reason]:
    god = GODS[view.god]
    if view.prompt and view.prompt.kind == "may-discard":
        yield _reason("keep-hand", 1, titles=view.hand)
    elif after is None:
        yield _reason("unchanged", FALLBACK_WEIGHT)
    else:
        points = after.vp[god] - view.state.vp[view.god]
        yield _reason("content", 0.3, amount=points, counters=after.counters[god])
    if move.verb == "pass":
        yield _reason("power-lost", -0.1, amount=view.state.power[view.god])


def _of_card(view: View, move: Move) -> Reason:
    card = move.card
    if move.verb == "discard" and card in view.hand:
        rest = hands.without(view.hand, card)
        is_before_drawing = view.prompt is not None and view.prompt.kind == "may-discard"
        if card in rest:
            return _reason("spare-copy", 1)
        if is_before_drawing and _drawn(view, rest) > _drawn(view, view.hand):
            return _reason("redraw", 1)
        return (
            _reason("keep-rest", 1, titles=rest) if rest else _reason("unchanged", FALLBACK_WEIGHT)
        )
    key = {"upgrade": "upgrade", "replace": "replaced"}.get(move.verb, "card")
    return _reason(key, 0.9, text=card)


def _is_free_while_rivals_act(view: View, after: State) -> bool:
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
        return _reason("cheap-loss", 0.4, amount=cost)
    if move.verb in ("remove", "kill"):
        return _reason("dear-victim", 0.4, god=GODS[figure.owner], amount=cost)
    key = "fighter" if attack else "bystander"
    return _reason(key, 0.4, amount=attack, defence=board.defence(state, figure))


def _new_reach(view: View, state: State) -> Iterator[Reason]:
    known = reach(view.state, view.god)
    if opened := [REGIONS[region] for region in reach(state, view.god) if region not in known]:
        yield _reason("reach", 0.3, regions=opened)


def _presence(state: State, god: God, region: Region, weight: float) -> Reason:
    living = Counter(one.god == god for one in state.figures[region] if not one.slain)
    own, rivals = living[True], living[False]
    key = ("nobody-there", "rivals-there", "alone-there", "both-there")[
        2 * bool(own) + bool(rivals)
    ]
    return _reason(key, weight, region=REGIONS[region], own=own, rivals=rivals)


def _of_event(event: events.Event, state: State, god: God) -> Iterator[Reason]:
    is_own = event.god == GODS[god]
    if isinstance(event, events.PowerChanged) and is_own == (event.amount > 0):
        key = "power" if is_own else "sap"
        yield _reason(key, 1.5, god=event.god, amount=abs(event.amount))
    elif isinstance(event, events.Drew) and is_own:
        yield _reason("draw", 1, amount=event.amount)
    elif isinstance(event, events.PeasantKilled):
        yield _reason("peasant", 0.4, amount=state.peasants[god])
    elif isinstance(event, events.CorruptionRemoved) and event.god and event.region:
        left = state.corruption[REGIONS.index(event.region)][GODS.index(event.god)]
        key = "cleanse-own" if is_own else "cleanse"
        yield _reason(key, 0.8, god=event.god, region=event.region, amount=left)
    elif isinstance(event, events.TokenEvent | events.TokenMoved) and event.region:
        yield from _of_token(event.token, state, god, REGIONS.index(event.region))


def _of_token(token: str | None, state: State, god: God, region: Region) -> Iterator[Reason]:
    """How the region stands once it has gained or lost this token."""
    name = REGIONS[region]
    if token == "hero":
        if not state.tokens[region][HERO]:
            yield _reason("no-hero", 0.8, region=name)
        elif (struck := struck_by_hero(state, region)) not in (god, NOBODY):
            yield _reason("hero", 1, god=GODS[struck], region=name)
    elif state.ruins[region]:
        return
    elif token == "noble":
        yield _reason("pay", 0.5, region=name, amount=pay(state, region))
    elif token == "skaven":
        yield _reason("resistance", 0.5, region=name, amount=resistance(state, region))
    elif token == "warpstone":
        total = board.toward_ruin(state, region)
        yield _reason("toward-ruin", 0.5, region=name, total=total, limit=RUIN_AT)
